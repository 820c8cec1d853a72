import type { Authority } from '@tidemark/contracts';
import {
  APEX,
  apexRecords,
  compareKeys,
  fullOwnerName,
  isWithin,
  ownerNameOf,
} from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { inField } from '../zones/input.ts';
import { withinBytes } from '../zones/record-pages.ts';
import { readApexServers } from '../zones/record-store.ts';
import { shareThread } from '../zones/time-slices.ts';
import type { ZoneRow } from '../zones/zone-store.ts';
import { readName, writeName } from './notation.ts';
import type { ListResourceRecordSets } from './requests.ts';
import { type StoredSet, toWrittenSet, type WrittenSet } from './written-sets.ts';
import type { Xml } from './xml.ts';

/** More than any two sets take, so that no page is empty. */
const PAGE_BYTES = 5_000_000;

const ROW_BYTES = 'octet_length(content::text) + coalesce(octet_length(as_written::text), 0)';
const SETS_FROM = withinBytes(
  `name, type, ttl, content, as_written, coalesce(bytes_before, 0) + ${ROW_BYTES} > $5 AS is_past_page`,
  `SELECT *, reversed_labels(name) AS reversed FROM record_sets
   WHERE zone_id::text COLLATE "C" = $1 AND until_version IS NULL
     AND (reversed_labels(name), type) >= (reversed_labels($2), $3)`,
  ROW_BYTES,
  'reversed, type',
);

type Row = StoredSet & { is_past_page?: boolean };

interface Start {
  name: string;
  type: string;
  setId: string;
}

/** One of Route 53's record sets. Its `setId` is empty unless it is a multi-value answer. */
type ListedSet = WrittenSet & Start;

function reverseLabels(fullName: string): string {
  return `${fullName.split('.').reverse().join('.')}.`;
}

/** Null for a name that comes after all of the zone's. */
function readStart(zoneName: string, query: ListResourceRecordSets): Start | null {
  const fullName = inField('name', () => readName(query.name || '.'));
  const { type = '', identifier: setId = '' } = query;
  if (isWithin(fullName, zoneName)) return { name: ownerNameOf(fullName, zoneName), type, setId };
  return reverseLabels(fullName) < reverseLabels(zoneName)
    ? { name: APEX, type: '', setId: '' }
    : null;
}

async function readRows(
  database: Queries,
  zone: ZoneRow,
  authority: Authority,
  start: Start,
  limit: number,
): Promise<Row[]> {
  // The first may lie wholly before the start's identifier, and the last only names the next page.
  const rows = await database.rows<Row>(SETS_FROM, [
    zone.id,
    start.name,
    start.type,
    limit + 2,
    PAGE_BYTES,
  ]);
  if (start.name !== APEX) return rows;
  const own = await readApexServers(database, zone);
  const added = apexRecords({ records: own ? [own] : [], serial: zone.serial ?? 0, authority });
  const apex = [
    ...added.filter(({ type }) => type >= start.type),
    ...rows.filter(({ name }) => name === APEX),
  ];
  return [...apex.sort(compareKeys), ...rows.filter(({ name }) => name !== APEX)];
}

function splitByIdentifier(row: Row, start: Start): ListedSet[] {
  const set = toWrittenSet(row);
  const isFirst = row.name === start.name && row.type === start.type;
  const ids = [...new Set(set.values.map(({ setId = '' }) => setId))].sort();
  return ids
    .filter((id) => !isFirst || id >= start.setId)
    .map((id) => ({
      ...set,
      setId: id,
      values: set.values.filter(({ setId = '' }) => setId === id),
    }));
}

function describeSet({ name, type, ttl, setId, values }: ListedSet, zoneName: string): Xml {
  return {
    Name: writeName(fullOwnerName(name, zoneName)),
    Type: type,
    ...(setId && { SetIdentifier: setId, MultiValueAnswer: true }),
    TTL: ttl,
    ResourceRecords: { ResourceRecord: values.map(({ text }) => ({ Value: text })) },
  };
}

export async function listRecordSets(
  database: Queries,
  zone: ZoneRow,
  authority: Authority,
  query: ListResourceRecordSets,
): Promise<Xml> {
  const limit = query.maxitems;
  const start = readStart(zone.name, query);
  if (!start) return { ResourceRecordSets: {}, IsTruncated: false, MaxItems: limit };

  const sets: ListedSet[] = [];
  let length = limit;
  for (const row of await readRows(database, zone, authority, start, limit)) {
    if (sets.length > length) break;
    if (row.is_past_page) length = sets.length;
    sets.push(...splitByIdentifier(row, start));
    await shareThread();
  }
  const next = sets[length];
  return {
    ResourceRecordSets: {
      ResourceRecordSet: sets.slice(0, length).map((set) => describeSet(set, zone.name)),
    },
    IsTruncated: next !== undefined,
    NextRecordName: next && writeName(fullOwnerName(next.name, zone.name)),
    NextRecordType: next?.type,
    NextRecordIdentifier: next?.setId || null,
    MaxItems: limit,
  };
}
