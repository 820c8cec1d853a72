import { type PollAnswer, type RecordSet, ZoneBody, type ZoneDelta } from '@tidemark/contracts';
import { compareKeys, DIGEST_OF_NO_RECORDS, keyOf, toggleInDigest } from '@tidemark/dns';
import { isSignedBody } from '../edges/zone-text.ts';
import { sha256 } from '../system/files.ts';

/** Always worked out from the sets themselves, never taken from the control plane. */
const digests = new WeakMap<RecordSet[], string>();

export function digestOf(sets: RecordSet[]): string {
  const digest = digests.get(sets) ?? toggleInDigest(DIGEST_OF_NO_RECORDS, sets, sha256);
  digests.set(sets, digest);
  return digest;
}

/** Null unless the result has the delta's digest. The sets that stay are the same objects. */
function applyDelta(base: ZoneBody, delta: ZoneDelta): ZoneBody | null {
  const { changed, deleted } = delta;
  const names = new Set([...changed, ...deleted].map(({ name }) => name));
  const keys = new Set([...changed, ...deleted].map(keyOf));
  const kept: RecordSet[] = [];
  const replaced: RecordSet[] = [];
  for (const set of base.records) {
    // By name first, which spares making a key for every set of a large zone.
    if (names.has(set.name) && keys.has(keyOf(set))) replaced.push(set);
    else kept.push(set);
  }
  const digest = toggleInDigest(digestOf(base.records), [...replaced, ...changed], sha256);
  if (digest !== delta.digest) return null;

  const records = kept.concat(changed).sort(compareKeys);
  digests.set(records, digest);
  // Parsing leaves the fields of a body, in their usual order.
  return { ...ZoneBody.parse({ ...delta, records: [] }), records };
}

/** The answer with each of its deltas made into a whole zone. Null if one does not fit. */
export function expandDeltas(
  { deltas = [], ...answer }: PollAnswer,
  receivedZone: (id: string) => ZoneBody | null,
): PollAnswer | null {
  // A whole zone's signatures come after its other sets.
  const zones = answer.zones.map((zone) =>
    isSignedBody(zone) ? { ...zone, records: zone.records.toSorted(compareKeys) } : zone,
  );
  for (const delta of deltas) {
    const base = receivedZone(delta.zone_id);
    const zone = base && applyDelta(base, delta);
    if (!zone) return null;
    zones.push(zone);
  }
  return { ...answer, zones };
}
