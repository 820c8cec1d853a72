import { createHash, randomUUID } from 'node:crypto';
import {
  closeSync,
  fchmodSync,
  fchownSync,
  fdatasync,
  openSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { chmod, mkdir, open, readdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type * as z from 'zod';
import type { Chunks } from './chunks.ts';
import { hasCode } from './errors.ts';

export { readIfPresent } from '@tidemark/embedded';

const TEMPORARY_PREFIX = '.tidemark-tmp-';

const syncData = promisify(fdatasync);

type Content = string | Uint8Array | Chunks;

export function sha256(content: Content): string {
  const hash = createHash('sha256');
  for (const chunk of Array.isArray(content) ? content : [content]) hash.update(chunk);
  return hash.digest('hex');
}

/** For a file that is often missing, since a read that fails costs ten times as much as a look. */
export async function readBytesIfPresent(path: string): Promise<Buffer | null> {
  if (!statSync(path, { throwIfNoEntry: false })) return null;
  return readFile(path).catch((error) => {
    if (hasCode(error, 'ENOENT')) return null;
    throw error;
  });
}

/** Reads UTF-8, or UTF-16 with a byte-order mark as Windows tools write it. The mark is dropped. */
export async function readText(path: string): Promise<string> {
  const bytes = await readFile(path);
  const mark = bytes.subarray(0, 2).toString('hex');
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[mark] ?? 'utf-8';
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

/** Null when the text is missing, is not JSON or has another shape. */
export function parseJson<Value>(schema: z.ZodType<Value>, text: string | null): Value | null {
  try {
    return text === null ? null : schema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

interface WriteOptions {
  mode?: number;
  owner?: { uid: number; gid: number };
  /** The folder for the temporary file. */
  via?: string;
}

/** Readers see the old content or the new, never a part. `syncFolder` makes the swap durable. */
export async function writeAtomically(
  path: string,
  content: Content,
  { mode = 0o644, owner, via = dirname(path) }: WriteOptions = {},
): Promise<void> {
  const temporary = join(via, TEMPORARY_PREFIX + randomUUID());
  try {
    // Only what waits for the disk leaves this thread: the hand-over costs more than the other calls.
    const file = openSync(temporary, 'wx', mode);
    try {
      fchmodSync(file, mode);
      if (owner) fchownSync(file, owner.uid, owner.gid);
      for (const chunk of [content].flat()) writeFileSync(file, chunk);
      await syncData(file);
    } finally {
      closeSync(file);
    }
    renameSync(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    if (!hasCode(error, 'EXDEV') || via === dirname(path)) throw error;
    await writeAtomically(path, content, { mode, owner });
  }
}

export async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r');
  try {
    await folder.sync();
  } finally {
    await folder.close();
  }
}

/** Creates the folder if need be, clears what a killed write left there, and lists its files. */
export async function prepareFolder(path: string, mode = 0o755): Promise<string[]> {
  // Whatever the umask: a server that has dropped its privileges must be able to look inside.
  if (await mkdir(path, { recursive: true })) await chmod(path, mode);
  const files: string[] = [];
  for (const entry of await readdir(path, { withFileTypes: true })) {
    if (entry.name.startsWith(TEMPORARY_PREFIX)) await rm(join(path, entry.name), { force: true });
    else if (entry.isFile()) files.push(entry.name);
  }
  return files;
}
