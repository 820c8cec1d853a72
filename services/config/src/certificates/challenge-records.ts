import type { RecordSet } from '@tidemark/contracts';
import { compareKeys } from '../zones/diff.ts';
import type { Challenge } from '../zones/zone-store.ts';

/** So that a CA's resolver does not keep one order's value for the next. */
const CHALLENGE_TTL_SECONDS = 1;

/** Beside the owner's own TXT values. A CNAME can share its name with nothing, so it wins. */
export function withChallenges(sets: RecordSet[], challenges: Challenge[]): RecordSet[] {
  const names = new Set(challenges.map(({ name }) => name));
  const isJoined = ({ name, type }: RecordSet): boolean => type === 'TXT' && names.has(name);
  const atNames = sets.filter(({ name }) => names.has(name));

  const joined = [...names].flatMap((name) => {
    const here = atNames.filter((set) => set.name === name);
    if (here.some(({ type }) => type === 'CNAME')) return [];
    const own = here.find(isJoined);
    const values = challenges
      .filter((challenge) => challenge.name === name)
      .map(({ value }) => value);
    const content = [...new Set([...(own?.content ?? []), ...values])];
    return { name, type: 'TXT', ttl: CHALLENGE_TTL_SECONDS, content };
  });
  return [...sets.filter((set) => !isJoined(set)), ...joined].sort(compareKeys);
}
