import { LIMITS, listSome, type RecordDiff } from '@tidemark/contracts';
import { invalid } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import type { ContentReview } from '../zones/change.ts';
import type { Draft } from '../zones/drafts.ts';
import { describeFiles, toFileDiff, WHOLE_PATCHES } from '../zones/file-diffs.ts';
import { checkBundleSize } from '../zones/file-drafts.ts';
import { hashOf, sumFileSizes } from '../zones/file-store.ts';
import { readVersion } from '../zones/record-store.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { noteNoNode } from './notices.ts';

const PRIVATE_KEY_MARKS = ['PRIVATE KEY-----', 'PRIVATE KEY BLOCK-----', 'PuTTY-User-Key-File-'];

/** Some file systems ignore letter case, or how an accent is encoded. */
function fold(path: string): string {
  return path.toLowerCase().toUpperCase().normalize();
}

/** Says which two of the paths could not both exist on every node. */
export function findPathClash(paths: string[]): string | null {
  /** Each file and folder as it is first spelt. A folder's ends with a slash. */
  const spellings = new Map<string, { spelling: string; path: string }>();
  for (const path of paths) {
    for (const { index } of `${path}/`.matchAll(/\//g)) {
      const [key, spelling] = [fold(path.slice(0, index)), path.slice(0, index + 1)];
      const first = spellings.get(key) ?? { spelling, path };
      spellings.set(key, first);
      if (first.spelling === spelling) continue;
      const why =
        first.spelling.endsWith('/') === spelling.endsWith('/')
          ? 'they differ only in letter case, or in how a letter is encoded'
          : 'one name would be both a file and a folder';
      return `${path} cannot go with ${first.path}: ${why}`;
    }
  }
  return null;
}

async function checkPaths(database: Queries, zone: ZoneRow, records: RecordDiff[]): Promise<void> {
  const added = records.filter(({ before }) => !before).map(({ name }) => name);
  if (added.length === 0) return;
  const removed = new Set(records.filter(({ after }) => !after).map(({ name }) => name));
  const current = (await readVersion(database, zone.id, zone.version)).map(({ name }) => name);
  const message = findPathClash([...current.filter((path) => !removed.has(path)), ...added]);
  if (message) throw invalid([{ field: 'files', message }]);
}

async function checkSize(database: Queries, next: ZoneRow, records: RecordDiff[]): Promise<void> {
  checkBundleSize(next.record_count, 0);
  // That size also counts the paths and hashes.
  if (next.size_bytes <= LIMITS.bundleBytes) return;
  let bytes = await sumFileSizes(database, next.id);
  for (const { before, after } of records.map(toFileDiff))
    bytes += (after?.size ?? 0) - (before?.size ?? 0);
  checkBundleSize(0, bytes);
}

function notePrivateKeys({ records = [], contents }: Draft): string[] {
  const keys = records.filter(({ after }) => {
    const bytes = after && contents?.get(hashOf(after));
    return PRIVATE_KEY_MARKS.some((mark) => bytes?.includes(mark));
  });
  if (keys.length === 0) return [];
  return [
    `There is a private key in ${listSome(keys.map(({ name }) => name))}. A bundle is no store for secrets: ` +
      "it is kept unencrypted, with its history, and the organisation's tokens and the nodes of its pools can read it.",
  ];
}

export async function reviewFiles(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  draft: Draft,
): Promise<ContentReview> {
  const { records = [], contents } = draft;
  await checkSize(database, next, records);
  await checkPaths(database, zone, records);
  const files = await describeFiles(database, zone.id, records, WHOLE_PATCHES, contents);
  return {
    diff: { settings: [], records: [], record_sets: { added: 0, changed: 0, removed: 0 }, files },
    notices: [...(await noteNoNode(database, zone, next)), ...notePrivateKeys(draft)],
    replacedTtls: [],
  };
}
