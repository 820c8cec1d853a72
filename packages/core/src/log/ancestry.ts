// A version's parent is the one before it or, for a rollback, the one rolled back to. A zone that
// goes on from a deleted one's number begins with a rollback to 0.

import type { VersionRange } from './version-ranges.ts';

/** It undid every version between `to` and itself. */
export interface Rollback {
  version: number;
  to: number;
  author: string;
}

export interface Ancestry {
  version: number;
  /** The rollbacks among this version and its ancestors, oldest first. */
  rollbacks?: Rollback[];
}

/** Keeps a log entry small. */
const MAX_EXACT_ROLLBACKS = 32;

/** The rollbacks of a new version that rolls back to `target`. */
export function addRollback(target: Ancestry, version: number, author: string): Rollback[] {
  const all = [...(target.rollbacks ?? []), { version, to: target.version, author }];
  if (all.length <= MAX_EXACT_ROLLBACKS) return all;
  // Merging the oldest errs on the safe side: it can only call more versions undone.
  const kept = all.slice(-MAX_EXACT_ROLLBACKS);
  return kept.with(0, { ...(kept[0] as Rollback), to: (all[0] as Rollback).to });
}

export function isFirstVersion({
  version,
  rollbacks,
}: {
  version: number;
  rollbacks?: Rollback[] | null;
}): boolean {
  const last = rollbacks?.at(-1);
  return version === 1 || (last?.version === version && last.to === 0);
}

/** The rollback that keeps `descendant` from descending from an earlier version. */
export function undoneBy(descendant: Ancestry, version: number): Rollback | undefined {
  return descendant.rollbacks?.find(({ to, version: by }) => to < version && version < by);
}

/** A version descends from itself. */
export function descendsFrom(descendant: Ancestry, version: number): boolean {
  return version <= descendant.version && !undoneBy(descendant, version);
}

/** The latest version that both descend from. */
export function commonAncestor(a: Ancestry, b: Ancestry): number {
  let version = Math.min(a.version, b.version);
  for (;;) {
    const rollback = undoneBy(a, version) ?? undoneBy(b, version);
    if (!rollback) return version;
    version = rollback.to;
  }
}

/** The ancestry of a version that `descendant` descends from. */
export function ancestorOf({ rollbacks }: Ancestry, version: number): Ancestry {
  return { version, rollbacks: rollbacks?.filter((rollback) => rollback.version <= version) };
}

/** The earlier versions that it does not descend from, both ends included. */
export function undoneRanges({ rollbacks = [] }: Ancestry): VersionRange[] {
  return rollbacks.map(({ to, version }) => ({ from: to + 1, to: version - 1 }));
}
