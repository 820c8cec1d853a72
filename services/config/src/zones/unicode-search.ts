import { PUNYCODE_PREFIX, unicodeName } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { shareThread } from './time-slices.ts';

/**
 * Postgres has only the punycode, in which part of a Unicode name cannot be found. `rowsSql` is a table
 * with a condition, whose values are `values`.
 */
export async function findUnicodeNames(
  database: Queries,
  search: string,
  rowsSql: string,
  values: unknown[],
): Promise<string[]> {
  if (search === '') return [];
  // Punycode keeps a label's ASCII in order, so every name that matches contains the longest run of it.
  const [asciiRun = ''] = (search.match(/[a-z0-9_-]+/g) ?? []).sort((a, b) => b.length - a.length);
  const rows = await database.rows<{ name: string }>(
    `SELECT name FROM ${rowsSql} AND strpos(name, '${PUNYCODE_PREFIX}') > 0 AND strpos(name, $${values.length + 1}) > 0`,
    [...values, asciiRun],
  );
  const matches: string[] = [];
  for (const { name } of rows) {
    if (unicodeName(name).includes(search)) matches.push(name);
    await shareThread();
  }
  return matches;
}
