import { routes, type SerialReport } from '@tidemark/contracts';
import { audit } from '../audit/store.ts';
import { recoverKeys } from '../dnssec/lost-keys.ts';
import { SYSTEM } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import { findNode } from '../nodes/store.ts';
import { IS_BUNDLE } from '../orgs/scope.ts';
import type { ChangeParts, Parts } from '../parts.ts';
import type { Draft } from '../zones/drafts.ts';
import { raiseSerial } from '../zones/serials.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

/** When the operator's name servers have changed, each zone gets a version, so that its verdict covers them. */
export async function applyAuthority(
  { database, settings, changeZone }: ChangeParts,
  signal: AbortSignal,
): Promise<void> {
  const { authority } = settings;
  const zones = await database.rows<{ id: string }>(
    `SELECT id FROM zones WHERE NOT deleted AND authority IS DISTINCT FROM $1::jsonb AND NOT ${IS_BUNDLE}`,
    [authority && JSON.stringify(authority)],
  );
  const draft = async (): Promise<Draft> => ({
    authority,
    reason: "The operator's name servers have changed",
  });
  const failures: unknown[] = [];
  for (const { id } of zones) {
    if (signal.aborted) return;
    // One zone, such as one that is over a limit, must not hold back the rest.
    await changeZone({
      actor: SYSTEM,
      zone: { zone: id },
      intent: { kind: 'draft', draft },
      bypassesRollouts: true,
    }).catch((error) => failures.push(error));
  }
  if (failures.length > 0) throw failures[0];
}

/** Only edges know the serials that a restore has lost, or that they made under 0.1.0. */
async function raiseAboveServed(
  transaction: LogTransaction,
  pool: string,
  zones: SerialReport['zones'],
): Promise<number> {
  // Every zone is locked, and signed, before the first entry takes the head of the log.
  const behind = await transaction.rows<ZoneRow & { served: number }>(
    `SELECT id, org_id, name, served FROM zones
     JOIN (SELECT id, max(served) AS served FROM unnest($2::uuid[], $3::bigint[]) given (id, served) GROUP BY id) reported USING (id)
     WHERE $1 = ANY(pools) AND served > coalesce(serial, 0)
     ORDER BY id FOR NO KEY UPDATE OF zones`,
    [pool, zones.map(({ zone_id }) => zone_id), zones.map(({ serial }) => serial)],
  );
  const entries: (() => void)[] = [];
  for (const zone of behind) {
    const details = [`above ${zone.served}`];
    audit(transaction, {
      action: 'zone.serial_raised',
      subject: zone.name,
      orgId: zone.org_id,
      details,
    });
    entries.push(await raiseSerial(transaction, zone.id, { above: zone.served }));
  }
  for (const logSerial of entries) logSerial();
  return behind.length;
}

export function addSerialRoutes(parts: Parts): void {
  const { api, database, log } = parts;
  api.route(routes.reportSerials, async ({ caller, body }) => {
    const { pool, revoked_at } = await findNode(database, caller.id);
    if (revoked_at) return { raised: 0 };
    const signed = await database.rows<{ id: string }>(
      'SELECT id FROM zones WHERE id = ANY($1) AND dnssec IS NOT NULL',
      [body.zones.map(({ zone_id }) => zone_id)],
    );
    const raise = (isWanted: (id: string) => boolean): Promise<number> => {
      const zones = body.zones.filter(({ zone_id }) => isWanted(zone_id));
      return log.write(caller, (transaction) => raiseAboveServed(transaction, pool, zones));
    };
    let raised = await raise((id) => !signed.some((zone) => zone.id === id));
    // Each on its own, since one that cannot be signed must not hold back the rest.
    const failures: unknown[] = [];
    for (const zone of signed)
      raised += await raise((id) => id === zone.id).catch((error) => {
        failures.push(error);
        return 0;
      });
    await recoverKeys(parts, pool, body);
    if (failures.length > 0) throw failures[0];
    return { raised };
  });
}
