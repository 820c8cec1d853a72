import type { RecordSet } from '@tidemark/contracts';
import { type RecordKey, renderRecords, renderZoneFileHeader, toServedSet } from '@tidemark/dns';
import { unavailable } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { readSetsOfVersion } from './record-pages.ts';
import { readApexServers } from './record-store.ts';
import { shareThread } from './time-slices.ts';
import type { ZoneRow } from './zone-store.ts';

const BATCH = { rows: 500, bytes: 500_000 };
const CHUNK_CHARACTERS = 64 * 1024;

/** The apex first. It throws at the end unless it has given them all. */
export async function* readAllSets(
  database: Queries,
  zone: ZoneRow,
): AsyncGenerator<RecordSet, void> {
  let recordCount = 0;
  for (const part of ['apex', 'rest'] as const) {
    let after: RecordKey | undefined;
    do {
      const sets = await readSetsOfVersion(database, zone, part, { ...BATCH, after });
      for (const { content } of sets) recordCount += content.length;
      yield* sets;
      after = sets.at(-1);
    } while (after);
  }
  // The version may have been pruned meanwhile, and importing part of a zone deletes the rest.
  if (recordCount !== zone.record_count) throw unavailable('The zone has changed; ask again.');
}

export async function* renderZoneFile(
  database: Queries,
  zone: ZoneRow,
): AsyncGenerator<string, void> {
  let chunk = renderZoneFileHeader(zone, await readApexServers(database, zone));
  for await (const set of readAllSets(database, zone)) {
    chunk += renderRecords([toServedSet(set)], zone.name);
    if (chunk.length >= CHUNK_CHARACTERS) {
      yield chunk;
      chunk = '';
    }
    await shareThread();
  }
  yield chunk;
}
