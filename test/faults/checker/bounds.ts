import type { History, Round } from '../history.ts';
import { DRAIN_BOUND_MS, RECOVERY_BOUND_MS } from '../timing.ts';
import { lateChanges } from './recovery.ts';
import type { Finding } from './truth.ts';

export function recoveryMs({ healedAtMs, recoveredAtMs, settlement }: Round): number {
  return (recoveredAtMs ?? settlement.atMs) - healedAtMs;
}

/** From the last fault or a rollout's last commit or abort, until everything agreed. */
function settlingMs({ healedAtMs, settlement }: Round): number {
  const changeTimes = lateChanges(settlement, healedAtMs).map(({ atMs }) => atMs);
  return settlement.atMs - Math.max(healedAtMs, ...changeTimes);
}

export function drainsOf({ exits }: History): History['exits'] {
  return exits.filter(({ sent }) => sent === 'SIGTERM');
}

export function slowRecoveries({ rounds }: History): Finding[] {
  return rounds.flatMap((round) => {
    const tookMs = Math.max(recoveryMs(round), settlingMs(round));
    if (tookMs <= RECOVERY_BOUND_MS) return [];
    return [{ atMs: round.settlement.atMs, detail: `settling took ${tookMs} ms` }];
  });
}

export function slowDrains(history: History): Finding[] {
  return drainsOf(history)
    .filter(({ fromMs, untilMs }) => untilMs - fromMs >= DRAIN_BOUND_MS)
    .map(({ replica, fromMs, untilMs }) => ({
      atMs: untilMs,
      detail: `${replica} took ${untilMs - fromMs} ms to drain`,
    }));
}
