import { hash } from 'node:crypto';
import {
  FILE_TYPE,
  type FileEdit,
  formatFileValue,
  LIMITS,
  parseFileValue,
  type RecordSet,
} from '@tidemark/contracts';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { diffRecordSets } from './diff.ts';
import type { Draft } from './drafts.ts';
import { type Contents, hashOf, readSizes } from './file-store.ts';
import { readSetsAt, readVersion } from './record-store.ts';
import { shareThread } from './time-slices.ts';
import { guardMassDeletion } from './zone-file.ts';
import type { ZoneRow } from './zone-store.ts';

/** `bytes` is for a file that came as a request's body. */
export type GivenFile = FileEdit & { bytes?: Uint8Array };

/** The edits, each with a hash in place of its content. */
export interface HashedFiles {
  edits: Pick<FileEdit, 'path' | 'sha256' | 'executable'>[];
  contents: Contents;
}

export function checkBundleSize(files: number, bytes: number): void {
  const { filesPerBundle, bundleBytes } = LIMITS;
  if (files <= filesPerBundle && bytes <= bundleBytes) return;
  const message =
    files > filesPerBundle
      ? `the bundle would have ${files}; the limit is ${filesPerBundle}`
      : `the bundle would have ${bytes} bytes; the limit is ${bundleBytes}`;
  throw invalid([{ field: 'files', message }], 'limit_exceeded');
}

function bytesOf({ bytes, content, content_base64 }: GivenFile): Buffer | undefined {
  if (bytes) return Buffer.from(bytes);
  if (content_base64 !== undefined) return Buffer.from(content_base64, 'base64');
  return content === undefined ? undefined : Buffer.from(content);
}

export async function hashFiles(files: GivenFile[]): Promise<HashedFiles> {
  const hashed: HashedFiles = { edits: [], contents: new Map() };
  const paths = new Set<string>();
  let totalBytes = 0;
  for (const [place, file] of files.entries()) {
    const { path, executable } = file;
    if (paths.has(path)) throw invalid([{ field: `files[${place}]`, message: `repeats ${path}` }]);
    paths.add(path);
    const bytes = bytesOf(file);
    totalBytes += bytes?.length ?? 0;
    checkBundleSize(0, totalBytes);
    const sha256 = bytes ? hash('sha256', bytes) : file.sha256?.toLowerCase();
    if (bytes && sha256) hashed.contents.set(sha256, bytes);
    hashed.edits.push({ path, sha256, executable });
    await shareThread();
  }
  return hashed;
}

/** With `replacing`, the files that the edits leave out are deleted. */
export async function draftFiles(
  database: Queries,
  zone: ZoneRow,
  { edits, contents }: HashedFiles,
  replacing?: { force?: boolean; dryRun: boolean },
): Promise<Draft> {
  const edited = edits.map(({ path }) => ({ name: path, type: FILE_TYPE }));
  const before = await (replacing
    ? readVersion(database, zone.id, zone.version)
    : readSetsAt(database, zone.id, edited));
  const current = new Map(before.map(({ name, content }) => [name, parseFileValue(content)]));
  const sizes = new Map([...current.values()].map(({ sha256, size }) => [sha256, size]));
  for (const [sha256, bytes] of contents) sizes.set(sha256, bytes.length);
  const unknown = edits.flatMap(({ sha256 }) => (sha256 && !sizes.has(sha256) ? sha256 : []));
  for (const [sha256, size] of await readSizes(database, zone.id, unknown)) sizes.set(sha256, size);

  const after = edits.flatMap(({ path, sha256, executable }, place): RecordSet[] => {
    if (sha256 === undefined) return [];
    const size = sizes.get(sha256);
    if (size === undefined) {
      const message = `the bundle has no such content for ${path}; send the content itself`;
      throw invalid([{ field: `files[${place}].sha256`, message }]);
    }
    const file = { sha256, size, executable: executable ?? current.get(path)?.executable ?? false };
    return [{ name: path, type: FILE_TYPE, ttl: 0, content: [formatFileValue(file)] }];
  });
  const records = await diffRecordSets(before, after);
  const written = new Set(records.flatMap((diff) => (diff.after ? hashOf(diff.after) : [])));
  return {
    records,
    edited,
    contents: new Map([...contents].filter(([sha256]) => written.has(sha256))),
    replacesRecords: replacing && true,
    notices: replacing && guardMassDeletion(zone, records, replacing),
  };
}
