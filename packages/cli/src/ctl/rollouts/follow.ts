import { gatesOf, type RolloutWaitResult } from '@tidemark/client';
import type { Rollout } from '@tidemark/contracts';
import { CommandError, EXIT, type ExitCode } from '../../exit.ts';
import type { OrgConnection } from '../connection.ts';
import { DEFAULT, type Flags } from '../context.ts';
import { isZoneGone, progressHandlers, waitAndVerify } from '../propagation/follow-wait.ts';
import { formatDuration } from '../terminal/format.ts';
import type { Output } from '../terminal/output.ts';
import type { WaitSettings } from '../values.ts';
import { describeState, describeWithdrawal } from './describe.ts';
import { rolloutProgress } from './progress.ts';

/** For each wave to confirm, and for the version to propagate or the trial to be withdrawn. */
const STEP_ALLOWANCE_MS = 120_000;
const APPROVAL_ALLOWANCE_MS = 3_600_000;

export function timeForPlanMs({ waves, bake_seconds, manual }: Rollout): number {
  const waveMs = STEP_ALLOWANCE_MS + bake_seconds * 1000 + (manual ? APPROVAL_ALLOWANCE_MS : 0);
  return waves.length * waveMs + STEP_ALLOWANCE_MS;
}

/** Without a time limit, the wait is long enough for the plan. */
type RolloutWait = Partial<WaitSettings> & { signal?: AbortSignal };

/** A bare --wait sets no time limit of its own. */
export function forRollout(flags: Flags, wait: WaitSettings): RolloutWait {
  return flags.wait === DEFAULT ? { ...wait, timeoutMs: undefined } : wait;
}

/** Prints each wave, and then waits for the version or the withdrawal. */
export async function followRollout(
  { client, org }: OrgConnection,
  started: Rollout,
  wait: RolloutWait,
  output: Output,
): Promise<ExitCode> {
  const { id, zone_id: zone } = started;
  const settings = { ...wait, timeoutMs: wait.timeoutMs ?? timeForPlanMs(started) };
  const startedAt = performance.now();
  const result = await client
    .waitForRollout({
      ...settings,
      org,
      zone,
      rollout: id,
      ...progressHandlers(output, rolloutProgress(output)),
    })
    .catch((error: unknown) => {
      if (!isZoneGone(error)) throw error;
      throw new CommandError(`${error.detail} A restore may have taken it away.`, EXIT.conflict);
    })
    .finally(() => output.clearLive());
  output.addToDocument({ ...result.rollout, wait: { outcome: result.outcome } });

  if (result.outcome === 'timeout') {
    output.warnSentence(describeTimeout(result, settings.timeoutMs), 'red');
    return EXIT.timeout;
  }
  const { rollout } = result;
  if (result.outcome === 'withdrawn') {
    // A failed gate has been printed already.
    const hasFailedGate = rollout.waves.flatMap(gatesOf).some(({ result }) => result === 'failed');
    const ending = hasFailedGate
      ? `Aborted. ${describeWithdrawal(rollout)}`
      : describeState(rollout);
    output.printSentence(ending, 'red');
    return EXIT.aborted;
  }

  output.printSentence(describeState(rollout));
  const target = { org, zone, version: rollout.version ?? undefined, changeId: rollout.change_id };
  const spentMs = performance.now() - startedAt;
  return waitAndVerify(client, { ...target, ...settings, spentMs }, output);
}

function describeTimeout(
  { rollout, error }: Extract<RolloutWaitResult, { outcome: 'timeout' }>,
  timeoutMs: number,
): string {
  const away = error ? ` with the server away (${error.detail})` : '';
  const state = rollout ? ` ${describeState(rollout)}` : '';
  const goesOn = rollout?.state === 'running' ? ' The rollout goes on.' : '';
  return `Time ran out after ${formatDuration(timeoutMs)}${away}.${state}${goesOn}`;
}
