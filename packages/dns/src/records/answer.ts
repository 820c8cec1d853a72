import type { RecordSet } from '@tidemark/contracts';
import { selfAndParents } from '../names/coverage.ts';
import { APEX } from '../names/names.ts';

/** Finds the set that a server answers a question with, as RFC 4592 and RFC 6672 say. It knows no zone cuts. */
export function answerFinder(sets: RecordSet[]): (name: string, type: string) => RecordSet | null {
  const byKey = new Map(sets.map((set) => [`${set.type} ${set.name}`, set]));
  // A name also exists when only names below it have records.
  const existing = new Set([APEX, ...sets.flatMap(({ name }) => selfAndParents(name))]);

  return (name, type) => {
    const encloser = selfAndParents(name).find((each) => existing.has(each));
    const dname = name !== APEX && encloser !== name && byKey.get(`DNAME ${encloser ?? APEX}`);
    if (dname) {
      const prefix = encloser ? name.slice(0, -encloser.length - 1) : name;
      const content = dname.content.map((target) => `${prefix}.${target === '.' ? '' : target}`);
      return { ...dname, type: 'CNAME', content };
    }
    const wildcard = encloser === undefined ? '*' : `*.${encloser}`;
    const source = encloser === name ? name : wildcard;
    return byKey.get(`${type} ${source}`) ?? byKey.get(`CNAME ${source}`) ?? null;
  };
}
