import type { LogTransaction } from '../log/log-writer.ts';
import { IS_BUNDLE } from '../orgs/scope.ts';
import type { Draft } from './drafts.ts';
import { signSerial, TRIAL_SERIAL_OFFSET } from './signing/sign.ts';
import type { ZoneRow } from './zone-store.ts';

/** The log's subject for a zone's raised serial: the zone's id as a UUID of version 8. */
export const SERIAL_SUBJECT_ID = "overlay(id::text PLACING '8' FROM 15)::uuid";

/** At least the Unix time, so that it is also above the serials that a restore has lost. */
export function serialAfter(serial: number | null): number {
  return Math.max(Math.floor(Date.now() / 1000), (serial ?? 0) + TRIAL_SERIAL_OFFSET + 1);
}

export function raisesSerial({ serial }: ZoneRow, { serialAbove = -1 }: Draft): boolean {
  return serialAbove >= (serial ?? 0);
}

interface Raise {
  above?: number;
  /** Looks at every signature, and not only the SOA's. */
  renews?: boolean;
  /** The active rollout ends in this transaction, so its trial is not signed. */
  endsTrial?: boolean;
}

/**
 * Gives the desired version a higher serial. The zone must be locked. The function that it returns tells
 * the edges, and takes the head of the log, so call that once all signing is done.
 */
export async function raiseSerial(
  transaction: LogTransaction,
  zoneId: string,
  { above = 0, renews, endsTrial }: Raise = {},
): Promise<() => void> {
  const sql = `SELECT *, ${SERIAL_SUBJECT_ID} AS subject FROM zones WHERE id = $1 AND NOT ${IS_BUNDLE}`;
  const [zone] = await transaction.rows<ZoneRow & { subject: string }>(sql, [zoneId]);
  if (!zone) return () => {};
  const { subject: id, pools } = zone;
  const serial = serialAfter(Math.max(zone.serial ?? 0, above));
  await signSerial(transaction, zone, { ...zone, serial }, renews ? 'all' : [], { endsTrial });
  transaction.send('UPDATE zones SET serial = $2 WHERE id = $1', [zoneId, serial]);
  return () => transaction.sendEntry({ kind: 'serial', id, zoneId, pools, serial, deleted: false });
}
