import { LIMITS } from '@tidemark/contracts';
import { HOST_TYPES, hasOrigin } from '@tidemark/dns';
import { invalid, type ProblemError, type Settings, unavailable } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { jsonBytes } from '../database/paging.ts';
import { prepared } from '../database/prepared.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { countRecordSets, type Growth } from './diff.ts';
import type { Draft } from './drafts.ts';
import type { ZoneRow } from './zone-store.ts';

// A limit that can be set refuses only growth, so what was stored under a higher one stays usable.

const SMALL_GROWTH_BYTES = 4096;

function tooLarge(field: string, message: string): ProblemError {
  return invalid([{ field, message }], 'limit_exceeded');
}

export function checkZoneSize({ record_count, size_bytes }: ZoneRow): void {
  const { recordsPerZone, zoneBodyBytes } = LIMITS;
  if (record_count <= recordsPerZone && size_bytes <= zoneBodyBytes) return;
  throw tooLarge(
    'records',
    `the zone would have ${record_count} records in ${size_bytes} bytes; ` +
      `the limits are ${recordsPerZone} records and ${zoneBodyBytes} bytes`,
  );
}

interface OrgSize {
  bytes: number;
  limit: number;
  lastingHistoryBytes: number;
  historyLimit: number;
}

interface OrgSizeRow {
  size_bytes: number;
  allowed_bytes: number;
  lasting_history_bytes: number;
  earlier_history_bytes: number | null;
}

export async function readOrgSize(
  database: Queries,
  settings: Settings,
  orgId: string,
): Promise<OrgSize> {
  const [row] = await database.rows<OrgSizeRow>(
    prepared(`SELECT size_bytes, allowed_bytes, lasting_history_bytes, earlier_history_bytes
      FROM org_sizes WHERE org_id = $1`),
    [orgId],
  );
  const earlierBytes = row ? row.earlier_history_bytes : 0;
  return {
    bytes: row?.size_bytes ?? 0,
    limit: Math.max(settings.bytesPerOrg, row?.allowed_bytes ?? 0),
    lastingHistoryBytes: row?.lasting_history_bytes ?? 0,
    historyLimit:
      earlierBytes === null ? Number.MAX_SAFE_INTEGER : earlierBytes + settings.historyBytesPerOrg,
  };
}

function inMib(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

/** Old history is forgotten to make room, so only what cannot be forgotten leads to a refusal. */
export function checkHistorySize({ lastingHistoryBytes, historyLimit }: OrgSize): void {
  if (lastingHistoryBytes <= historyLimit) return;
  throw tooLarge(
    'records',
    "the organisation's recent history, its unfinished rollouts and the records that each zone's last " +
      `change replaced take ${inMib(lastingHistoryBytes)}; the limit is ${inMib(historyLimit)} ` +
      '(twice TIDEMARK_MIB_PER_ORG). Wait some minutes, end rollouts, or delete zones that were emptied',
  );
}

export async function checkOrgSize(
  transaction: LogTransaction,
  zone: ZoneRow,
  { bytes: growth, replacedBytes }: Growth,
): Promise<void> {
  // Deleting is the way out.
  if (zone.deleted) return;
  // Each version stores all the settings.
  const writesMuch = growth + replacedBytes + jsonBytes(zone.settings) > SMALL_GROWTH_BYTES;
  const size = await readOrgSize(transaction, transaction.settings, zone.org_id);
  // A small repair goes through, unless the limit has been passed by many of them.
  if (writesMuch || size.lastingHistoryBytes > 2 * size.historyLimit) checkHistorySize(size);
  const { bytes, limit } = size;
  if (growth <= 0 || bytes + growth <= limit) return;
  throw tooLarge(
    'records',
    `the organisation's zones take ${inMib(bytes)}, and ${growth} more bytes would pass ` +
      `the limit of ${inMib(limit)} (TIDEMARK_MIB_PER_ORG)`,
  );
}

/**
 * For when the zone is saved and the head of the log locked. The repeat of the request is then told the
 * cause. Small changes that race may pass the limit by their own size, rather than hold the head for this.
 */
export async function recheckOrgSize(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<void> {
  if (next.size_bytes - zone.size_bytes <= SMALL_GROWTH_BYTES) return;
  const { bytes, limit } = await readOrgSize(transaction, transaction.settings, zone.org_id);
  if (bytes <= limit) return;
  throw unavailable("Another change has just taken the organisation's room; send this again.");
}

/** nginx loads every host of every zone on each reload, so one vast zone would slow the rest. */
export async function checkHostCount(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
  { records = [], rolledBackTo }: Draft,
): Promise<void> {
  const { hostsPerZone } = transaction.settings;
  if (!hasOrigin(next.settings) || next.record_count <= hostsPerZone || rolledBackTo) return;
  const { added, removed } = countRecordSets(
    records.filter(({ type }) => HOST_TYPES.includes(type)),
  );
  if (hasOrigin(zone.settings) && added <= removed) return;

  const [stored] = await transaction.rows<{ count: number }>(
    'SELECT count(*) FROM record_sets WHERE zone_id = $1 AND until_version IS NULL AND type = ANY($2)',
    [zone.id, HOST_TYPES],
  );
  const count = (stored?.count ?? 0) + added - removed;
  if (count <= hostsPerZone) return;
  throw tooLarge(
    hasOrigin(zone.settings) ? 'records' : 'settings.origin',
    `the zone would proxy ${count} A, AAAA and CNAME record sets; the limit is ${hostsPerZone} ` +
      '(TIDEMARK_HOSTS_PER_ZONE). A wildcard counts as one',
  );
}

/** An edge loads all zones' exclusions whenever one changes, so too many would slow every organisation. */
export async function checkExclusionCount(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<void> {
  const countIn = ({ settings }: ZoneRow): number => settings.waf_exclusions?.length ?? 0;
  const added = countIn(next) - (next.org_id === zone.org_id ? countIn(zone) : 0);
  if (added <= 0) return;
  const [stored] = await transaction.rows<{ count: number | null }>(
    `SELECT sum(jsonb_array_length(settings->'waf_exclusions')) AS count FROM zones
     WHERE org_id = $1 AND NOT deleted`,
    [next.org_id],
  );
  const count = (stored?.count ?? 0) + added;
  const { exclusionsPerOrg } = transaction.settings;
  if (count <= exclusionsPerOrg) return;
  throw tooLarge(
    'settings.waf_exclusions',
    `the organisation's zones would have ${count}; the limit is ${exclusionsPerOrg} (TIDEMARK_EXCLUSIONS_PER_ORG)`,
  );
}
