import type { RecordSet } from '@tidemark/contracts';
import { compareKeys, selfAndParents } from '@tidemark/dns';
import { dnameAbove, ownersOfDnames } from './dnames.ts';
import type { Challenge } from './zone-store.ts';

/** So that a CA's resolver does not keep one order's value for the next. */
const CHALLENGE_TTL_SECONDS = 1;

/**
 * A challenge makes its name and those above it exist, and a wildcard stands only for names that do not.
 * These copies keep the answers that the wildcard gave there.
 */
function copyWildcards(sets: RecordSet[], challengeNames: Set<string>): RecordSet[] {
  const wildcards = sets.filter(({ name }) => name.startsWith('*'));
  if (wildcards.length === 0) return [];
  const existing = new Set(['@', ...sets.flatMap(({ name }) => selfAndParents(name))]);
  const newHosts = [...new Set([...challengeNames].flatMap(selfAndParents))].filter(
    (name) => !existing.has(name) && !name.startsWith('_'),
  );
  return newHosts
    .flatMap((host) => {
      const encloser = selfAndParents(host).find((name) => existing.has(name));
      const source = encloser ? `*.${encloser}` : '*';
      return wildcards
        .filter(({ name }) => name === source)
        .flatMap((set) => [host, `*.${host}`].map((name) => ({ ...set, name })));
    })
    .filter(({ name, type }) => type !== 'CNAME' || !challengeNames.has(name));
}

/** Beside the owner's own TXT values. A CNAME can share its name with nothing, so it wins. */
export function withChallenges(owned: RecordSet[], challenges: Challenge[]): RecordSet[] {
  if (challenges.length === 0) return owned;
  const dnames = ownersOfDnames(owned);
  const servable = challenges.filter(({ name }) => !dnameAbove(dnames, { name, type: 'TXT' }));
  const names = new Set(servable.map(({ name }) => name));
  const sets = [...owned, ...copyWildcards(owned, names)];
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
