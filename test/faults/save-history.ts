import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { History } from './history.ts';

/** A file for each list and a line for each item: a long run's history outgrows one string. */
export async function saveHistory(history: History, folder: string): Promise<void> {
  await mkdir(folder);
  for (const [name, items] of Object.entries(history)) {
    await writeFile(join(folder, `${name}.jsonl`), jsonLines(items));
  }
}

function* jsonLines(items: unknown[]): Generator<string> {
  for (const item of items) yield `${JSON.stringify(item)}\n`;
}
