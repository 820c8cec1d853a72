import type { Authority, RecordDiff, RecordSet } from '@tidemark/contracts';
import { apexRecords, compareKeys, keyOf } from '@tidemark/dns';
import { withChallenges } from './challenge-records.ts';
import { setsOn } from './diff.ts';
import type { Challenge } from './zone-store.ts';

export interface Additions {
  trial?: RecordDiff[];
  challenges: Challenge[] | null;
  /** Left out for a node, which makes these records from the same facts and never lowers a serial. */
  apex?: { serial: number; authority: Authority };
}

/**
 * A version's record sets as they are served. They are in a version's order, so that a trial and the
 * version made of it are the same to a server.
 */
export function servedZone(
  stored: RecordSet[],
  { trial = [], challenges, apex }: Additions,
): RecordSet[] {
  const edited = new Set(trial.map(keyOf));
  const owned = [...stored.filter((set) => !edited.has(keyOf(set))), ...setsOn('after', trial)];
  const added = apex ? apexRecords({ ...apex, records: owned }) : [];
  return withChallenges([...added, ...owned].sort(compareKeys), challenges ?? []);
}
