import type { RecordSet } from '@tidemark/contracts';
import { selfAndParents } from '../names/coverage.ts';
import { APEX } from '../names/names.ts';

/** Finds the set that a server answers a question with, as RFC 4592 says. It knows no zone cuts. */
export function answerFinder(sets: RecordSet[]): (name: string, type: string) => RecordSet | null {
  const byKey = new Map(sets.map((set) => [`${set.type} ${set.name}`, set]));
  // A name also exists when only names below it have records.
  const existing = new Set([APEX, ...sets.flatMap(({ name }) => selfAndParents(name))]);

  return (name, type) => {
    const encloser = selfAndParents(name).find((each) => existing.has(each));
    const wildcard = encloser === undefined ? '*' : `*.${encloser}`;
    const source = encloser === name ? name : wildcard;
    return byKey.get(`${type} ${source}`) ?? byKey.get(`CNAME ${source}`) ?? null;
  };
}
