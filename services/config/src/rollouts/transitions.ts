import type { RecordDiff, RecordEdit } from '@tidemark/contracts';
import type { RolloutAction } from '@tidemark/core';
import { isProblem } from '@tidemark/runtime';
import type { LogTransaction } from '../log/log-writer.ts';
import type { ChangeZone, Drafter } from '../zones/change.ts';
import { draftEdits } from '../zones/drafts.ts';
import { raiseSerial } from '../zones/serials.ts';
import { logRollout, type RolloutRow, readRolloutRecords } from './store.ts';

// Each takes the locked row of an active rollout, and logs its next state.

export function startWave(
  transaction: LogTransaction,
  row: RolloutRow,
  { number, nodes, names, controls }: Extract<RolloutAction, { kind: 'start_wave' }>,
): Promise<RolloutRow> {
  const { entry } = row;
  const named = { ...row, node_names: { ...row.node_names, [number]: names } };
  return logRollout(transaction, named, (now) => ({
    waves: [...entry.waves, { ...now, number, nodes }],
    controls: entry.waves.length === 0 ? controls : entry.controls,
    isResumed: false,
  }));
}

export function pauseRollout(
  transaction: LogTransaction,
  row: RolloutRow,
  { why, awaited }: { why: string; awaited: number[] },
): Promise<RolloutRow> {
  const paused = { state: 'paused', why, isResumed: false } as const;
  return logRollout(transaction, { ...row, awaited }, () => paused);
}

export function resumeRollout(transaction: LogTransaction, row: RolloutRow): Promise<RolloutRow> {
  const excused = [...row.entry.excused, ...row.awaited];
  const resumed = { state: 'running', why: null, isResumed: true, excused } as const;
  return logRollout(transaction, { ...row, awaited: [] }, () => resumed);
}

export function logAbort(
  transaction: LogTransaction,
  row: RolloutRow,
  why: string,
): Promise<RolloutRow> {
  return logRollout(transaction, row, (now) => ({ state: 'aborted', why, ended: now }));
}

export function hasServedRecords({ record_keys, entry }: RolloutRow): boolean {
  return record_keys.length > 0 && entry.waves.length > 0;
}

/** The old records come back with a serial above the trial's. The zone must be locked too. */
export async function abortRollout(
  transaction: LogTransaction,
  row: RolloutRow,
  why: string,
): Promise<RolloutRow> {
  const logSerial =
    hasServedRecords(row) &&
    (await raiseSerial(transaction, row.entry.zoneId, { endsTrial: true }));
  const aborted = await logAbort(transaction, row, why);
  if (logSerial) logSerial();
  return aborted;
}

function toEdit({ name, type, after }: RecordDiff): RecordEdit {
  return after ? { op: 'set', name, type, ...after } : { op: 'delete', name, type };
}

/** Makes the edits a version. The zone must be locked too. */
export async function completeRollout(
  changeZone: ChangeZone,
  transaction: LogTransaction,
  row: RolloutRow,
  why: string | null,
): Promise<RolloutRow> {
  const { entry, author, settings } = row;
  const edits = (await readRolloutRecords(transaction, entry.id)).map(toEdit);
  const draft: Drafter = async (zone) => {
    const { records } = await draftEdits(transaction, zone, edits);
    return { settings, records, reason: row.reason ?? undefined, rolloutId: entry.id };
  };
  try {
    const { version, change_id } = await changeZone({
      actor: { name: author },
      zone: { zone: entry.zoneId },
      intent: { kind: 'draft', draft },
      bypassesRollouts: true,
      within: transaction,
    });
    // After the version's entry, so that no node goes back to the old version in between.
    const completed = { state: 'completed', why, version, deleted: true } as const;
    return await logRollout(transaction, { ...row, change_id }, (now) => ({
      ...completed,
      ended: now,
    }));
  } catch (error) {
    // A limit can have been reached or lowered since it started.
    if (!isProblem(error, 'invalid_request') && !isProblem(error, 'limit_exceeded')) throw error;
    const why = `Its edits are no longer valid: ${(error as Error).message}`;
    return abortRollout(transaction, row, why);
  }
}
