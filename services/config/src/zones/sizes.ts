import { LIMITS } from '@tidemark/contracts';
import { HOST_TYPES } from '@tidemark/dns';
import { invalid, type ProblemError, unavailable } from '@tidemark/runtime';
import { prepared } from '../database/prepared.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { countRecordSets } from './diff.ts';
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

async function readOrgSize(
  transaction: LogTransaction,
  orgId: string,
): Promise<{ bytes: number; limit: number }> {
  const [row] = await transaction.rows<{ size_bytes: number; allowed_bytes: number }>(
    prepared('SELECT size_bytes, allowed_bytes FROM org_sizes WHERE org_id = $1'),
    [orgId],
  );
  const limit = Math.max(transaction.settings.bytesPerOrg, row?.allowed_bytes ?? 0);
  return { bytes: row?.size_bytes ?? 0, limit };
}

function inMib(bytes: number): string {
  return `${(bytes / 2 ** 20).toFixed(1)} MiB`;
}

export async function checkOrgSize(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<void> {
  const growth = next.size_bytes - zone.size_bytes;
  if (growth <= 0) return;
  const { bytes, limit } = await readOrgSize(transaction, zone.org_id);
  if (bytes + growth <= limit) return;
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
  const { bytes, limit } = await readOrgSize(transaction, zone.org_id);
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
  if (!next.settings.origin || next.record_count <= hostsPerZone || rolledBackTo) return;
  const { added, removed } = countRecordSets(
    records.filter(({ type }) => HOST_TYPES.includes(type)),
  );
  if (zone.settings.origin && added <= removed) return;

  const [stored] = await transaction.rows<{ count: number }>(
    'SELECT count(*) FROM record_sets WHERE zone_id = $1 AND until_version IS NULL AND type = ANY($2)',
    [zone.id, HOST_TYPES],
  );
  const count = (stored?.count ?? 0) + added - removed;
  if (count <= hostsPerZone) return;
  throw tooLarge(
    zone.settings.origin ? 'records' : 'settings.origin',
    `the zone would proxy ${count} A, AAAA and CNAME record sets; the limit is ${hostsPerZone} ` +
      '(TIDEMARK_HOSTS_PER_ZONE). A wildcard counts as one',
  );
}
