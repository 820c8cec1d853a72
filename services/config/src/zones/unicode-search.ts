import { unicodeName } from '@tidemark/dns';
import { shareThread } from './time-slices.ts';

// Postgres has only the punycode, in which part of a Unicode name cannot be found.

/** Punycode keeps a label's ASCII in order, so every name that matches the search contains this. */
export function longestAsciiRun(search: string): string {
  const runs = search.match(/[a-z0-9_-]+/g) ?? [];
  return runs.sort((a, b) => b.length - a.length)[0] ?? '';
}

export async function matchInUnicode(rows: { name: string }[], search: string): Promise<string[]> {
  const matches: string[] = [];
  for (const { name } of rows) {
    if (unicodeName(name).includes(search)) matches.push(name);
    await shareThread();
  }
  return matches;
}
