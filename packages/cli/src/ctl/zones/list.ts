import { count, PoolName, type Zone, type ZonesQuery } from '@tidemark/contracts';
import { unicodeName } from '@tidemark/dns';
import { collect } from '../collect.ts';
import {
  connectAsOperator,
  connectToOrg,
  connectToZone,
  connectWidely,
  type WideConnection,
} from '../connection.ts';
import type { Context, Flags } from '../context.ts';
import { usageError } from '../failure.ts';
import { formatPools } from '../terminal/format.ts';
import { type Cell, printTable } from '../terminal/table.ts';
import { parseOptional } from '../values.ts';

export async function readZone(flags: Flags, zone: string): Promise<Zone> {
  const { client, org } = await connectToZone(flags, zone);
  return client.call('getZone', { params: { org, zone } });
}

/** Without an organisation, those of all. */
export function readZones(
  { client, org }: WideConnection,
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

function describeContent({ kind, settings, record_count }: Zone): Cell[] {
  return kind === 'files'
    ? [null, count(record_count, 'file')]
    : [settings.waf_level, record_count];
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
  const toRow = (zone: Zone): Cell[] => [
    withUnicode(zone.name),
    ...(showsOrg ? [zone.org ?? ''] : []),
    zone.version,
    formatPools(zone.pools),
    ...(stuck
      ? [zone.updated_at, zone.propagation?.why ?? '']
      : [...describeContent(zone), zone.updated_at]),
  ];
  printTable(output, { items }, headings, items.map(toRow), stuck ? 'No zone is stuck.' : '');
}
