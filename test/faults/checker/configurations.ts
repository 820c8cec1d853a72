import { isDeepStrictEqual } from 'node:util';
import { parseCursor } from '@tidemark/core';
import type { History, Timeline } from '../history.ts';
import { type Finding, Truth } from './truth.ts';

/** The timelines in which a cursor names an entry, oldest first. */
export function timelinesOf({ timelines }: History, cursorText: string): Timeline[] {
  const { revision = 0, mark } = parseCursor(cursorText) ?? {};
  return timelines.filter(({ log }) => mark !== undefined && log[revision - 1]?.mark === mark);
}

/** Each listing leaves a node with exactly its zones and trials, whole, as they were at one revision. */
export function partialConfigurations(history: History): Finding[] {
  const truth = new Truth(history);
  return history.nodes.flatMap(({ id, name, handed }) =>
    handed.flatMap(({ atMs, cursor, contents }) => {
      const [timeline] = timelinesOf(history, cursor);
      if (!timeline) return [{ atMs, detail: `${name} was handed ${cursor}, which never existed` }];

      const state = truth.stateAt(timeline, parseCursor(cursor)?.revision ?? 0);
      const expected = state.configurationWithTrialsOf(id);
      if (isDeepStrictEqual(contents, expected)) return [];
      const [got, wanted] = [contents, expected].map((zones) => Object.values(zones).sort());
      return [{ atMs, detail: `${name} was handed [${got}] at ${cursor}, not [${wanted}]` }];
    }),
  );
}

/** A node only goes forwards, except to leave a configuration that a restore has undone. */
export function backwardSteps(history: History): Finding[] {
  function isAllowed(from: string, to: string, atMs: number): boolean {
    const [before, after] = [timelinesOf(history, from), timelinesOf(history, to)];
    const isForwards = (parseCursor(to)?.revision ?? 0) >= (parseCursor(from)?.revision ?? 0);
    if (isForwards && after.some((timeline) => before.includes(timeline))) return true;
    const undoneAtMs = before.at(-1)?.untilMs ?? 0;
    return after.some(({ fromMs }) => undoneAtMs <= fromMs && fromMs <= atMs);
  }

  return history.nodes.flatMap(({ name, handed }) =>
    handed.flatMap(({ atMs, cursor }, place) => {
      const previous = handed[place - 1]?.cursor;
      if (previous === undefined || isAllowed(previous, cursor, atMs)) return [];
      return [{ atMs, detail: `${name} was taken back from ${previous} to ${cursor}` }];
    }),
  );
}
