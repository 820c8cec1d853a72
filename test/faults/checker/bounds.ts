import type { History, Round } from '../history.ts';
import { DRAIN_BOUND_MS, RECOVERY_BOUND_MS } from '../timing.ts';
import type { Finding } from './truth.ts';

export function recoveryMs({ healedAtMs, recoveredAtMs, settlement }: Round): number {
  return (recoveredAtMs ?? settlement.atMs) - healedAtMs;
}

export function drainsOf({ exits }: History): History['exits'] {
  return exits.filter(({ sent }) => sent === 'SIGTERM');
}

export function slowRecoveries({ rounds }: History): Finding[] {
  return rounds
    .filter((round) => recoveryMs(round) > RECOVERY_BOUND_MS)
    .map((round) => ({
      atMs: round.settlement.atMs,
      detail: `settling took ${recoveryMs(round)} ms`,
    }));
}

export function slowDrains(history: History): Finding[] {
  return drainsOf(history)
    .filter(({ fromMs, untilMs }) => untilMs - fromMs >= DRAIN_BOUND_MS)
    .map(({ replica, fromMs, untilMs }) => ({
      atMs: untilMs,
      detail: `${replica} took ${untilMs - fromMs} ms to drain`,
    }));
}
