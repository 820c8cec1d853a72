import { readContent } from '../edits.ts';
import {
  FOR_EVER_MS,
  type History,
  type LoggedRollout,
  type LogRow,
  type NodeHistory,
  type Period,
  type RolloutSummary,
  type Steering,
  type Timeline,
} from '../history.ts';

/** One entry of a rollout, and the entry that it had before. */
export interface Transition {
  timeline: Timeline;
  before: LoggedRollout;
  row: LoggedRollout;
}

export function rolloutRowsOf(log: LogRow[]): LoggedRollout[] {
  return log.filter((row) => row.kind === 'rollout');
}

export function latestRolloutsOf(log: LogRow[]): LoggedRollout[] {
  return [...new Map(rolloutRowsOf(log).map((row) => [row.id, row])).values()];
}

/** Each once, in the timeline that made it. */
export function transitionsOf({ timelines }: History): Transition[] {
  return timelines.flatMap((timeline) => {
    const latest = new Map<string, LoggedRollout>();
    return rolloutRowsOf(timeline.log).flatMap((row) => {
      const before = latest.get(row.id);
      latest.set(row.id, row);
      return before && row.revision > timeline.restoredTo ? [{ timeline, before, row }] : [];
    });
  });
}

export function nodesReached({ waves }: LoggedRollout): string[] {
  return waves.flatMap(({ nodeIds }) => nodeIds);
}

export function isSaidOf(row: LoggedRollout, said: RolloutSummary): boolean {
  const wave = row.waves.at(-1)?.number ?? 0;
  const isSameStep = row.state === said.state && wave === said.wave;
  const isSameEnd = row.version === said.version && row.withdrawn === said.withdrawn;
  return row.id === said.id && isSameStep && isSameEnd;
}

/** A request that got no answer may arrive at any later time. */
export function wasAskedFor(
  { steerings }: History,
  action: Steering['action'],
  { id, atMs }: LoggedRollout,
): boolean {
  return steerings.some((one) => one.rolloutId === id && one.action === action && one.atMs <= atMs);
}

/** By edit: when the node really served it, as a trial or as part of a version. */
export function periodsByEdit({ holdings }: NodeHistory): Map<string, Period[]> {
  const byEdit = new Map<string, Period[]>();
  for (const [place, { atMs, contents }] of holdings.entries()) {
    const untilMs = holdings[place + 1]?.atMs ?? FOR_EVER_MS;
    for (const edit of Object.values(contents).flatMap((content) => readContent(content).edits)) {
      const periods = byEdit.get(edit) ?? [];
      const last = periods.at(-1);
      if (last?.untilMs === atMs) last.untilMs = untilMs;
      else periods.push({ fromMs: atMs, untilMs });
      byEdit.set(edit, periods);
    }
  }
  return byEdit;
}

export function sharedMs(periods: Period[], { fromMs, untilMs }: Period): number {
  return periods
    .map((period) => Math.min(period.untilMs, untilMs) - Math.max(period.fromMs, fromMs))
    .reduce((totalMs, lengthMs) => totalMs + Math.max(0, lengthMs), 0);
}
