import type { TidemarkClient } from '@tidemark/client';
import { PoolName, type Zone, type ZonesQuery } from '@tidemark/contracts';
import { unicodeName } from '@tidemark/dns';
import { collect } from '../collect.ts';
import { connectAsOperator, connectToOrg, connectWidely } from '../connection.ts';
import type { Context } from '../context.ts';
import { usageError } from '../failure.ts';
import { formatPools } from '../terminal/format.ts';
import { formatTable } from '../terminal/table.ts';
import { parseOptional } from '../values.ts';

/** Without an organisation, those of all. */
export function readZones(
  { client, org }: { client: TidemarkClient; org: string | null },
  query: Partial<ZonesQuery> = {},
): Promise<Zone[]> {
  return collect(
    org === null
      ? client.list('listAllZones', { query })
      : client.list('listZones', { params: { org }, query }),
  );
}

/** The punycode comes first, so that a script's first word is still the name. */
function withUnicode(name: string): string {
  const unicode = unicodeName(name);
  return unicode === name ? name : `${name} (${unicode})`;
}

export async function listZones({ flags, output }: Context): Promise<void> {
  const { search, stuck, allOrgs } = flags;
  if (allOrgs && flags.org !== undefined) throw usageError('--all-orgs cannot go with --org.');
  const pool = parseOptional(PoolName, '--pool', flags.pool);
  const connect = stuck ? connectWidely : connectToOrg;
  const connection = allOrgs
    ? { client: await connectAsOperator(), org: null }
    : await connect(flags);
  const items = await readZones(connection, { search, pool, stuck });

  const showsOrg = connection.org === null;
  const headings = ['ZONE', ...(showsOrg ? ['ORG'] : []), 'VERSION', 'POOLS'];
  headings.push(...(stuck ? ['UPDATED', 'WAITING FOR'] : ['WAF', 'RECORDS', 'UPDATED']));
  const toRow = (zone: Zone): string[] => [
    withUnicode(zone.name),
    ...(showsOrg ? [zone.org ?? ''] : []),
    String(zone.version),
    formatPools(zone.pools),
    ...(stuck
      ? [zone.updated_at, zone.propagation?.why ?? '']
      : [zone.settings.waf_level, String(zone.record_count), zone.updated_at]),
  ];
  output.result({ items }, () =>
    stuck && items.length === 0
      ? 'No zone is stuck.'
      : formatTable(output.colors, headings, items.map(toRow)),
  );
}
