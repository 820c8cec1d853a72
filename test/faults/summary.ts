import { drainsOf, recoveryMs } from './checker/bounds.ts';
import type { Violation } from './checker/check.ts';
import { distinct, isResync } from './checker/events.ts';
import type { History, Round } from './history.ts';
import { DRAIN_BOUND_MS, RECOVERY_BOUND_MS } from './timing.ts';

const EXAMPLES_PER_CHECK = 5;

function seconds(durationMs: number): string {
  return `${(durationMs / 1000).toFixed(1)} s`;
}

function spread(durationsMs: number[], boundMs: number): string {
  const sorted = durationsMs.toSorted((a, b) => a - b);
  const at = (share: number): string => seconds(sorted[Math.ceil(share * sorted.length) - 1] ?? 0);
  if (sorted.length === 0) return 'none';
  return `median ${at(0.5)}, 95% ${at(0.95)}, longest ${at(1)} (bound ${seconds(boundMs)})`;
}

function faultNames({ faults }: Round): string {
  return faults.map(({ name }) => name).join(' + ');
}

export function describeRound(round: Round, { rounds }: History): string {
  const number = String(rounds.indexOf(round) + 1).padStart(3);
  return `${number}  ${seconds(recoveryMs(round)).padStart(6)}  ${faultNames(round)}`;
}

/** The first few of each check, with the round that they fell in. */
export function describeViolations(violations: Violation[], { rounds }: History): string[] {
  const counts = new Map<string, number>();
  return violations.flatMap(({ check, atMs, detail }) => {
    const count = (counts.get(check) ?? 0) + 1;
    counts.set(check, count);
    if (count > EXAMPLES_PER_CHECK) return [];
    const place = rounds.findLastIndex(({ startedAtMs }) => startedAtMs <= atMs);
    const round = rounds[place];
    const when = round ? `round ${place + 1} (${faultNames(round)})` : 'the start';
    return [`${check} at ${atMs}, in ${when}: ${detail}`];
  });
}

export function summarise(history: History, violations: Violation[]): string {
  const { rounds, nodes, changes, moves, answers } = history;
  const events = distinct(history.events);
  const drainsMs = drainsOf(history).map(({ fromMs, untilMs }) => untilMs - fromMs);
  const rows = {
    Faults: `${rounds.flatMap((round) => round.faults).length} in ${rounds.length} rounds`,
    Changes: `${new Set(changes.map(({ write }) => write)).size}, and ${moves.length} moves`,
    Configurations: nodes.flatMap((node) => node.handed).length,
    Answers: answers.length,
    Events: `${events.length}, of which ${events.filter(isResync).length} resync`,
    Recovery: spread(rounds.map(recoveryMs), RECOVERY_BOUND_MS),
    Drain: spread(drainsMs, DRAIN_BOUND_MS),
    Violations: violations.length,
  };
  const table = Object.entries(rows).map(([name, value]) => `${name.padEnd(16)}${value}`);
  return [...table, ...describeViolations(violations, history)].join('\n');
}
