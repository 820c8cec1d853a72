import { hash } from 'node:crypto';
import type { RecordDiff, RecordSet } from '@tidemark/contracts';
import { DIGEST_OF_NO_RECORDS, toggleInDigest, toServedSet } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { setsOn } from './diff.ts';
import { readVersion } from './record-store.ts';
import { shareThread } from './time-slices.ts';
import type { ZoneRow } from './zone-store.ts';

const SETS_PER_SLICE = 100;

export async function toggleSets(digest: string, sets: RecordSet[]): Promise<string> {
  let result = digest;
  for (let first = 0; first < sets.length; first += SETS_PER_SLICE) {
    const slice = sets.slice(first, first + SETS_PER_SLICE).map(toServedSet);
    result = toggleInDigest(result, slice, (text) => hash('sha256', text));
    await shareThread();
  }
  return result;
}

export async function digestAfter(digest: string, diffs: RecordDiff[]): Promise<string> {
  return toggleSets(await toggleSets(digest, setsOn('before', diffs)), setsOn('after', diffs));
}

/** Of the zone's present records. They are read only if 0.1.0 wrote the version. */
export async function readDigest(database: Queries, { id, version }: ZoneRow): Promise<string> {
  const [row] = await database.rows<{ records_digest: string | null }>(
    prepared('SELECT records_digest FROM zone_versions WHERE zone_id = $1 AND version = $2'),
    [id, version],
  );
  if (row?.records_digest) return row.records_digest;
  return toggleSets(DIGEST_OF_NO_RECORDS, await readVersion(database, id, version));
}
