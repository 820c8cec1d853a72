import type { RolloutStepRequest } from '@tidemark/rpc';
import { SYSTEM } from '../log/actor.ts';
import type { ChangeParts } from '../parts.ts';
import { lockZoneById } from '../zones/zone-store.ts';
import { findRollout, logRollout, saveProgress } from './store.ts';
import { abortRollout, completeRollout, pauseRollout, startWave } from './transitions.ts';

/** Does what propagation has decided, unless the rollout has moved on. So a repeat is harmless. */
export async function takeStep(
  { database, log, changeZone }: ChangeParts,
  request: RolloutStepRequest,
): Promise<void> {
  const { rolloutId, zoneId, action, progress } = request;
  if (!action) {
    await saveProgress(database, request, progress);
    return;
  }
  await log.write(SYSTEM, async (transaction) => {
    const zone = await lockZoneById(transaction, zoneId);
    // The last countdown and the count of other nodes are about to be out of date.
    const taken = action.kind === 'start_wave' ? action.nodes.length : 0;
    const other_nodes = progress.other_nodes && progress.other_nodes - taken;
    const after = { ...progress, other_nodes, bake_left_seconds: null };
    if (!(await saveProgress(transaction, request, after))) return null;

    const row = await findRollout(transaction, zoneId, rolloutId);
    switch (action.kind) {
      case 'start_wave':
        return startWave(transaction, row, action);
      case 'pause':
        return pauseRollout(transaction, row, action);
      case 'abort':
        return zone && abortRollout(transaction, row, action.why);
      case 'withdrawn':
        return logRollout(transaction, row, () => ({ deleted: true }));
      case 'commit':
        return zone && !zone.deleted ? completeRollout(changeZone, transaction, row, null) : null;
    }
  });
}
