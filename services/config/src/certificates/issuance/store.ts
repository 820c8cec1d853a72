import type { LeftOutName } from '@tidemark/contracts';
import type { Queries } from '../../database/database.ts';
import { HAS_LEASE, LeaseLost } from '../../database/lease.ts';

export interface Refusal extends LeftOutName {
  atMs: number;
}

export interface IssuanceRow {
  zone_id: string;
  /** Of the lease under which it was claimed. */
  holder: string;
  renew_at: Date | null;
  is_renewal_requested: boolean;
  renewal_info_at: Date | null;
  order_url: string | null;
  private_key: string | null;
  ordered_at: Date[];
  failures: number;
  error: string | null;
  retry_at: Date | null;
  is_rate_limited: boolean;
  kept_names: string[];
  wildcard_refused_at: Date | null;
  refusals: Refusal[];
}

export async function findIssuance(
  database: Queries,
  zoneId: string,
): Promise<IssuanceRow | undefined> {
  const sql = 'SELECT * FROM issuances WHERE zone_id = $1';
  return (await database.rows<IssuanceRow>(sql, [zoneId]))[0];
}

const IS_RENEWAL_DUE = `EXISTS (
  SELECT FROM zones JOIN certificates ON (certificates.zone_id, certificates.id) = (zones.id, certificate_id)
  WHERE zones.id = issuances.zone_id AND source = 'acme'
    AND least(renew_at, not_after - (not_after - not_before) / 3) <= now())`;

/** Takes zones that are due, renewals first, and those that an earlier holder of the lease left unfinished. */
export function claimDue(
  database: Queries,
  holder: string,
  underWay: string[],
  count: number,
): Promise<IssuanceRow[]> {
  return database.rows<IssuanceRow>(
    `UPDATE issuances SET is_working = true, check_at = NULL WHERE ${HAS_LEASE} AND zone_id IN (
       SELECT zone_id FROM issuances
       WHERE (is_working OR check_at <= now() AND coalesce(retry_at <= now(), true)) AND zone_id <> ALL($2)
       ORDER BY ${IS_RENEWAL_DUE} DESC, check_at NULLS FIRST LIMIT $3
     ) RETURNING *, $1 AS holder`,
    [holder, underWay, count],
  );
}

/** Throws if another replica has the lease now, or the zone's tls is no longer auto. */
export async function updateIssuance(
  database: Queries,
  row: IssuanceRow,
  fields: Partial<IssuanceRow> = {},
): Promise<void> {
  const columns = Object.keys(fields).map((column, place) => `, ${column} = $${place + 3}`);
  const values = {
    ...fields,
    ...(fields.refusals && { refusals: JSON.stringify(fields.refusals) }),
  };
  const updated = await database.rows(
    `UPDATE issuances SET is_working = true${columns.join('')}
     WHERE ${HAS_LEASE} AND zone_id = $2 AND is_working RETURNING 1`,
    [row.holder, row.zone_id, ...Object.values(values)],
  );
  if (updated.length === 0) throw new LeaseLost();
  Object.assign(row, fields);
}

/** A change of the zone meanwhile has set an earlier check, which stands. Null waits for one. */
export async function release(
  database: Queries,
  row: IssuanceRow,
  checkAt: Date | null,
): Promise<void> {
  await database.rows(
    `UPDATE issuances SET is_working = false, check_at = least(check_at, $3)
     WHERE ${HAS_LEASE} AND zone_id = $2 AND is_working`,
    [row.holder, row.zone_id, checkAt],
  );
}

/** It skips the backoff after a failure, but not a rate limit. */
export async function requestRenewal(database: Queries, zoneId: string): Promise<void> {
  await database.rows(
    `UPDATE issuances SET is_renewal_requested = true, wildcard_refused_at = NULL, refusals = '[]', check_at = now(),
       retry_at = CASE WHEN is_rate_limited THEN retry_at END
     WHERE zone_id = $1`,
    [zoneId],
  );
}
