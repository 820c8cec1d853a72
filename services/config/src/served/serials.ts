import { routes, type SerialReport } from '@tidemark/contracts';
import { audit } from '../audit/store.ts';
import { SYSTEM } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findNode } from '../nodes/store.ts';
import type { Parts, Stores } from '../parts.ts';
import { raiseSerial } from '../zones/serials.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

const ZONES_PER_TRANSACTION = 50;

/** When the operator's name servers have changed, each zone is sent again with a higher serial. */
export async function applyAuthority(
  { log, settings }: Stores,
  signal: AbortSignal,
): Promise<void> {
  const authority = settings.authority && JSON.stringify(settings.authority);
  for (let after: string | undefined = ''; after !== undefined && !signal.aborted; ) {
    const from: string = after;
    after = await log.write(SYSTEM, async (transaction) => {
      const zones = await transaction.rows<ZoneRow>(
        `UPDATE zones SET authority = $1 WHERE id IN (
           SELECT id FROM zones WHERE NOT deleted AND name > $2 AND authority IS DISTINCT FROM $1::jsonb
           ORDER BY name LIMIT ${ZONES_PER_TRANSACTION} FOR NO KEY UPDATE SKIP LOCKED
         ) RETURNING id, name`,
        [authority, from],
      );
      for (const { id } of zones) await raiseSerial(transaction, id);
      return zones
        .map(({ name }) => name)
        .sort()
        .at(-1);
    });
  }
}

/** Only edges know the serials that a restore has lost, or that they made under 0.1.0. */
async function raiseAboveServed(
  transaction: LogTransaction,
  pool: string,
  { zones }: SerialReport,
): Promise<number> {
  // Every zone is locked before the first entry takes the head of the log.
  const behind = await transaction.rows<ZoneRow & { served: number }>(
    `SELECT id, org_id, name, served FROM zones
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
    await raiseSerial(transaction, zone.id, zone.served);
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
