import { drainsOf, recoveryMs } from './checker/bounds.ts';
import type { Violation } from './checker/check.ts';
import { distinct, isResync } from './checker/events.ts';
import { latestRolloutsOf, transitionsOf, wasAskedFor } from './checker/rollout-facts.ts';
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

/** How the rollouts of the last database ended, and the steps that were taken in any. */
export function countRollouts(history: History) {
  const rollouts = latestRolloutsOf(history.timelines.at(-1)?.log ?? []);
  const completed = rollouts.filter(({ state }) => state === 'completed');
  const aborted = rollouts.filter(({ state }) => state === 'aborted');
  const steps = transitionsOf(history);
  return {
    started: rollouts.length,
    completed: completed.length,
    promoted: completed.filter((row) => wasAskedFor(history, 'promote', row)).length,
    aborted: aborted.length,
    failed: aborted.filter(({ why }) => why?.startsWith('Wave ')).length,
    withdrawn: aborted.filter(({ withdrawn }) => withdrawn).length,
    waves: steps.filter(({ before, row }) => row.waves.length > before.waves.length).length,
    pauses: steps.filter(({ row }) => row.state === 'paused').length,
  };
}

function describeRollouts(history: History): string {
  const { started, completed, promoted, aborted, failed, withdrawn, waves, pauses } =
    countRollouts(history);
  return (
    `${started}: ${completed} completed (${promoted} promoted), ` +
    `${aborted} aborted (${failed} by a gate, ${withdrawn} withdrawn); ${waves} waves, ${pauses} pauses`
  );
}

export function summarise(history: History, violations: Violation[]): string {
  const { rounds, nodes, changes, moves, answers } = history;
  const events = distinct(history.events);
  const drainsMs = drainsOf(history).map(({ fromMs, untilMs }) => untilMs - fromMs);
  const rows = {
    Faults: `${rounds.flatMap((round) => round.faults).length} in ${rounds.length} rounds`,
    Changes: `${new Set(changes.map(({ write }) => write)).size}, and ${moves.length} moves`,
    Rollouts: describeRollouts(history),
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
