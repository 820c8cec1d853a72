import { LIMITS } from '@tidemark/contracts';
import { HOST_TYPES } from '@tidemark/dns';
import { invalid, type ProblemError, unavailable } from '@tidemark/runtime';
import { prepared } from '../database/prepared.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { countRecordSets } from './diff.ts';
import type { Draft } from './drafts.ts';
import type { ZoneRow } from './zone-store.ts';

// A limit that can be set refuses only growth, so what was stored under a higher one stays usable.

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

/** The organisation's size after the change, if that takes it further past its limit. */
async function findExcess(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<number | null> {
  const growth = next.size_bytes - zone.size_bytes;
  if (growth <= 0) return null;
  const [row] = await transaction.rows<{ size_bytes: number }>(
    prepared('SELECT size_bytes FROM org_sizes WHERE org_id = $1'),
    [zone.org_id],
  );
  const bytes = (row?.size_bytes ?? 0) + growth;
  return bytes > transaction.settings.bytesPerOrg ? bytes : null;
}

export async function checkOrgSize(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<void> {
  const bytes = await findExcess(transaction, zone, next);
  if (bytes === null) return;
  throw tooLarge(
    'records',
    `the organisation's zones would take ${bytes} bytes in all; ` +
      `the limit is ${transaction.settings.bytesPerOrg} (TIDEMARK_MIB_PER_ORG)`,
  );
}

/** For when the head of the log is locked. The repeat of the request is then told the cause. */
export async function recheckOrgSize(
  transaction: LogTransaction,
  zone: ZoneRow,
  next: ZoneRow,
): Promise<void> {
  if ((await findExcess(transaction, zone, next)) === null) return;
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
