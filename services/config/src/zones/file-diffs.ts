import { isUtf8 } from 'node:buffer';
import { type FileData, type FileDiff, parseFileValue, type RecordDiff } from '@tidemark/contracts';
import { structuredPatch } from 'diff';
import type { Queries } from '../database/database.ts';
import { type Contents, readContents } from './file-store.ts';
import { shareThread } from './time-slices.ts';

/** What one diff may read, hold and take. The files past that get no patch. */
export interface PatchBounds {
  readBytes: number;
  patchBytes: number;
  timeMs: number;
}

export const WHOLE_PATCHES: PatchBounds = {
  readBytes: 4_000_000,
  patchBytes: 500_000,
  timeMs: 2000,
};
export const SHORT_PATCHES: PatchBounds = { readBytes: 1_000_000, patchBytes: 50_000, timeMs: 200 };

/** A comparison holds the thread that all tenants share, and its cost grows with the square of the edits. */
const LONGEST_COMPARISON_MS = 100;
const CONTEXT_LINES = 3;

function textOf(file: FileData | null, contents: Contents): string | null {
  const bytes = file ? contents.get(file.sha256) : Buffer.alloc(0);
  return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : null;
}

function patchOf({ before, after }: FileDiff, contents: Contents): string | null {
  const [oldText, newText] = [textOf(before, contents), textOf(after, contents)];
  if (oldText === null || newText === null) return null;
  const options = { context: CONTEXT_LINES, timeout: LONGEST_COMPARISON_MS };
  const patch = structuredPatch('', '', oldText, newText, '', '', options);
  if (!patch) return null;
  // An empty range is numbered by the line before it.
  const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  const lines = patch.hunks.flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
  return lines.join('\n');
}

function sidesOf({ before, after }: FileDiff): FileData[] {
  return [before, after].filter((file) => file !== null);
}

function sizeOf(diff: FileDiff): number {
  return sidesOf(diff).reduce((sum, { size }) => sum + size, 0);
}

export function toFileDiff({ name, before, after }: RecordDiff): FileDiff {
  return {
    path: name,
    before: before && parseFileValue(before.content),
    after: after && parseFileValue(after.content),
    patch: null,
  };
}

/** `unsaved` has the contents that are not stored yet. */
export async function describeFiles(
  database: Queries,
  zoneId: string,
  records: RecordDiff[],
  bounds: PatchBounds,
  unsaved: Contents = new Map(),
): Promise<FileDiff[]> {
  const diffs = records.map(toFileDiff);
  let { readBytes, patchBytes } = bounds;
  const compared: FileDiff[] = [];
  for (const diff of diffs.toSorted((a, b) => sizeOf(a) - sizeOf(b))) {
    readBytes -= sizeOf(diff);
    if (readBytes >= 0) compared.push(diff);
  }
  const hashes = compared.flatMap(sidesOf).map(({ sha256 }) => sha256);
  const stored = await readContents(
    database,
    zoneId,
    hashes.filter((each) => !unsaved.has(each)),
  );
  const contents = new Map([...stored, ...unsaved]);

  const untilMs = performance.now() + bounds.timeMs;
  for (const diff of compared) {
    if (performance.now() > untilMs) break;
    const patch = patchOf(diff, contents);
    if (patch !== null && patch.length <= patchBytes) {
      diff.patch = patch;
      patchBytes -= patch.length;
    }
    await shareThread();
  }
  return diffs;
}
