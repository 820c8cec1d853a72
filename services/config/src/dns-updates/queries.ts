import type { RecordSet } from '@tidemark/contracts';
import {
  APEX,
  apexRecords,
  ownerNameOf,
  type Question,
  type ResourceRecord,
  recordsOf,
  TYPE,
  toServedSet,
  typeCodeOf,
} from '@tidemark/dns';
import type { Reply } from '@tidemark/dns-transport';
import type { Settings } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { requireAuthority } from '../zones/authority.ts';
import { readAllSets } from '../zones/export.ts';
import { readApexServers, readSetsAt } from '../zones/record-store.ts';
import { shareThread } from '../zones/time-slices.ts';
import type { ZoneRow } from '../zones/zone-store.ts';

const RECORDS_PER_TURN = 500;

// Clients ask in order to read back what they wrote. So these give what is stored, and follow no wildcard or CNAME.

/** The SOA first, and then the NS records unless the zone has its own. */
export async function readFleetSets(
  database: Queries,
  settings: Settings,
  zone: ZoneRow,
): Promise<RecordSet[]> {
  const own = await readApexServers(database, zone);
  const authority = await requireAuthority(database, settings);
  return apexRecords({ records: own ? [own] : [], serial: zone.serial ?? 0, authority });
}

function toRecords(sets: RecordSet[], zone: ZoneRow): ResourceRecord[] {
  return sets.flatMap((set) => recordsOf(toServedSet(set), zone.name));
}

/** At another name than the zone's, the SOA tells a client which zone to update. */
export async function answerQuery(
  database: Queries,
  settings: Settings,
  zone: ZoneRow,
  question: Question,
): Promise<Reply> {
  const name = ownerNameOf(question.name, zone.name);
  const fleetSets = await readFleetSets(database, settings, zone);
  const stored = question.type === TYPE.SOA ? [] : await readSetsAt(database, zone.id, [{ name }]);
  const sets = [...(name === APEX ? fleetSets : []), ...stored].filter(
    ({ type }) => question.type === TYPE.ANY || question.type === typeCodeOf(type),
  );
  const authorities = sets.length > 0 ? [] : toRecords(fleetSets.slice(0, 1), zone);
  return { isAuthoritative: true, answers: toRecords(sets, zone), authorities };
}

/** The records of an AXFR, a batch at a time. */
export async function* readTransfer(
  database: Queries,
  settings: Settings,
  zone: ZoneRow,
): AsyncGenerator<ResourceRecord[]> {
  const fleetRecords = toRecords(await readFleetSets(database, settings, zone), zone);
  let records = [...fleetRecords];
  for await (const set of readAllSets(database, zone)) {
    records.push(...toRecords([set], zone));
    await shareThread();
    if (records.length < RECORDS_PER_TURN) continue;
    yield records;
    records = [];
  }
  yield [...records, ...fleetRecords.slice(0, 1)];
}
