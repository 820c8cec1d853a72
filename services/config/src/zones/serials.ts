import { routes, type SerialReport } from '@tidemark/contracts';
import { audit } from '../audit/store.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findNode } from '../nodes/store.ts';
import type { Parts } from '../parts.ts';
import type { ZoneRow } from './zone-store.ts';

/** A rollout's trial has the zone's serial plus this, so serials rise by more. */
export const TRIAL_SERIAL_OFFSET = 1;

/** The log's subject for a zone's raised serial: the zone's id as a UUID of version 8. */
export const SERIAL_SUBJECT_ID = "overlay(id::text PLACING '8' FROM 15)::uuid";

/** At least the Unix time, so that it is also above the serials that a restore has lost. */
export function serialAfter(serial: number | null): number {
  return Math.max(Math.floor(Date.now() / 1000), (serial ?? 0) + TRIAL_SERIAL_OFFSET + 1);
}

/** Gives the desired version a higher serial, on every edge. The zone must be locked. */
export async function raiseSerial(
  transaction: LogTransaction,
  zone: Pick<ZoneRow, 'id' | 'pools' | 'serial'>,
  servedSerial = 0,
): Promise<void> {
  const serial = serialAfter(Math.max(zone.serial ?? 0, servedSerial));
  const subjects = await transaction.rows<{ id: string }>(
    `UPDATE zones SET serial = $2 WHERE id = $1 RETURNING ${SERIAL_SUBJECT_ID} AS id`,
    [zone.id, serial],
  );
  const raised = { kind: 'serial', zoneId: zone.id, pools: zone.pools, serial } as const;
  for (const { id } of subjects)
    await transaction.append(() => ({ ...raised, id, deleted: false }));
}

/** Only edges know the serials that a restore has lost, or that they made under 0.1.0. */
async function raiseAboveServed(
  transaction: LogTransaction,
  pool: string,
  { zones }: SerialReport,
): Promise<number> {
  // Every zone is locked before the first entry takes the head of the log.
  const behind = await transaction.rows<ZoneRow & { served: number }>(
    `SELECT id, org_id, name, pools, serial, served FROM zones
     JOIN (SELECT id, max(served) AS served FROM unnest($2::uuid[], $3::bigint[]) given (id, served) GROUP BY id) reported USING (id)
     WHERE $1 = ANY(pools) AND served > coalesce(serial, 0)
     ORDER BY id FOR NO KEY UPDATE OF zones`,
    [pool, zones.map(({ zone_id }) => zone_id), zones.map(({ serial }) => serial)],
  );
  for (const zone of behind) {
    const details = [`above ${zone.served}`];
    audit(transaction, {
      action: 'zone.serial_raised',
      subject: zone.name,
      orgId: zone.org_id,
      details,
    });
    await raiseSerial(transaction, zone, zone.served);
  }
  return behind.length;
}

export function addSerialRoutes({ api, database, log }: Parts): void {
  api.route(routes.reportSerials, async ({ caller, body }) => {
    const { pool, revoked_at } = await findNode(database, caller.id);
    if (revoked_at) return { raised: 0 };
    return {
      raised: await log.write(caller, (transaction) => raiseAboveServed(transaction, pool, body)),
    };
  });
}
