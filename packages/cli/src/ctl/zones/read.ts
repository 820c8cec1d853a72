import { omittedRecordSets } from '@tidemark/client';
import { LIMITS, printable, withDefaults, type Zone, type ZoneVersion } from '@tidemark/contracts';
import { collect } from '../collect.ts';
import { connectToZone } from '../connection.ts';
import type { Context } from '../context.ts';
import { formatPools } from '../terminal/format.ts';
import type { Colors } from '../terminal/output.ts';
import { alignColumns, type Cell, printTable } from '../terminal/table.ts';
import { parsePositiveInteger, parseRecordKey } from '../values.ts';
import { formatDiff } from './diff.ts';
import { readZone } from './list.ts';

function describeSettings(zone: Zone): Cell[][] {
  const settings = withDefaults(zone.settings);
  return [
    ['WAF level', settings.waf_level],
    ['WAF mode', settings.waf_mode],
    ['WAF exclusions', settings.waf_exclusions.length],
    ['Largest body', `${settings.max_body_mb} MB`],
    ['Origin', settings.origin],
    ['Host at the origin', `the ${settings.origin_host}'s`],
    ['TLS name at the origin', `the ${settings.origin_sni}'s`],
    ['TLS', `${settings.tls}${settings.force_https ? ', and HTTP is redirected' : ''}`],
    ['Listed hosts', settings.hosts.length],
    ['DNSSEC', settings.dnssec],
    ['Records', zone.record_count],
  ];
}

export async function showZone({ flags, output }: Context, name: string): Promise<void> {
  const zone = await readZone(flags, name);
  const isBundle = zone.kind === 'files';
  output.result(zone, () =>
    alignColumns([
      [isBundle ? 'Bundle' : 'Zone', zone.name],
      ['Id', zone.zone_id],
      ['Version', zone.version],
      ['Pools', formatPools(zone.pools)],
      ...(isBundle ? [['Files', zone.record_count]] : describeSettings(zone)),
      ['Created', zone.created_at],
      ['Updated', zone.updated_at],
    ]),
  );
}

export async function listRecords(context: Context, zone: string, only?: string): Promise<void> {
  const { flags, output } = context;
  const key = only === undefined ? null : parseRecordKey(only);
  const { client, org } = await connectToZone(flags, zone);
  const items = key
    ? [await client.call('getRecordSet', { params: { org, zone, ...key } })]
    : await collect(
        client.list('listRecords', {
          params: { org, zone },
          query: { search: flags.search, find: flags.find },
        }),
      );

  const rows = items.flatMap((set) =>
    set.content.map((value) => [set.name, set.type, set.ttl, value]),
  );
  printTable(output, { items }, ['NAME', 'TYPE', 'TTL', 'CONTENT'], rows);
}

export async function showHistory(context: Context, zone: string, only?: string): Promise<void> {
  const { flags, output } = context;
  const version = only === undefined ? null : parsePositiveInteger('version', only);
  const limit = parsePositiveInteger('--limit', flags.limit ?? '');
  const { client, org } = await connectToZone(flags, zone);

  if (version !== null) {
    const params = { org, zone, version };
    const one = await client.call('getVersion', { params });
    if (omittedRecordSets(one.diff) > 0) {
      one.diff.records = await collect(client.list('listVersionDiff', { params }));
    }
    output.result(one, () => formatVersion(output.colors, one));
    return;
  }

  const query = { limit: Math.min(limit, LIMITS.pageSize) };
  const items = await collect(client.list('listVersions', { params: { org, zone }, query }), limit);
  output.result({ items }, () => items.flatMap((item) => formatVersion(output.colors, item)));
  if (items.some((item) => omittedRecordSets(item.diff) > 0)) {
    output.warn('Long diffs are cut short; name a version to see all of its diff.');
  }
  if (items.length === limit && items.at(-1)?.version !== 1)
    output.warn('There may be older versions; raise --limit.');
}

function titleOf({
  version,
  deleted,
  rolled_back_to,
  rollout_id,
  skipped_rollout,
}: ZoneVersion): string {
  if (deleted) return `Version ${version} (deleted)`;
  if (rollout_id) return `Version ${version} (rolled out)`;
  if (skipped_rollout) return `Version ${version} (--now: skipped the required rollout)`;
  return `Version ${version}${rolled_back_to ? ` (rollback to version ${rolled_back_to})` : ''}`;
}

function formatVersion(colors: Colors, version: ZoneVersion): string[] {
  const title = titleOf(version);
  const facts = [version.created_at, `by ${version.author}`, version.reason ?? ''].map(printable);
  return [[colors.bold(title), ...facts].join('  ').trimEnd(), ...formatDiff(colors, version.diff)];
}
