import type { SerialReport } from '@tidemark/contracts';
import { SYSTEM } from '../log/actor.ts';
import type { LogTransaction } from '../log/log-writer.ts';
import type { ChangeParts } from '../parts.ts';
import type { Draft } from '../zones/drafts.ts';
import { keyDeriver } from '../zones/signing/key-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { noteLostKey } from './checks.ts';
import { draftKeys, stateOf } from './review.ts';

/** More rollovers than lie between any two backups. */
const GENERATIONS_TRIED = 20;

async function draftRecovery(
  transaction: LogTransaction,
  zone: ZoneRow,
  id: string,
): Promise<Draft> {
  const state = stateOf(zone);
  if (state.retired.includes(id) || state.keys.some((key) => key.id === id)) return {};
  const derive = await keyDeriver(transaction, zone.id);
  // Earlier ones too, since two lost keys can be reported in either order.
  const first = Math.max(0, state.generation - GENERATIONS_TRIED);
  for (let generation = first; generation < state.generation + GENERATIONS_TRIED; generation += 1) {
    const pairs = derive(generation).filter(({ key }) => key.id === id);
    if (pairs.length === 0) continue;
    const reason = 'A node still serves a key that a restore has lost';
    return {
      ...draftKeys({ ...state, generation: Math.max(state.generation, generation + 1) }, pairs),
      reason,
    };
  }
  noteLostKey(transaction, zone.id, id);
  return {};
}

/** Makes a key again that a node serves and the zone lacks. A node cannot name one that was never published. */
export async function recoverKeys(
  { database, settings, changeZone }: ChangeParts,
  pool: string,
  { keys = [] }: SerialReport,
): Promise<void> {
  if (keys.length === 0 || settings.secretKeys.length === 0) return;
  const rows = await database.rows<{ id: string }>(
    'SELECT id FROM zones WHERE id = ANY($1) AND $2 = ANY(pools)',
    [keys.map(({ zone_id }) => zone_id), pool],
  );
  for (const { zone_id, key_id } of keys.filter((key) =>
    rows.some(({ id }) => id === key.zone_id),
  )) {
    await changeZone({
      actor: SYSTEM,
      zone: { zone: zone_id },
      bypassesRollouts: true,
      intent: {
        kind: 'draft',
        draft: (zone, transaction) => draftRecovery(transaction, zone, key_id),
      },
    });
  }
}
