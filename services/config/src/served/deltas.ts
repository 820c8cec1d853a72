import { isBundle, type RecordDiff, type RecordSet, type ZoneDelta } from '@tidemark/contracts';
import { joinDigests, keyOf, type RecordKey, toServedSet } from '@tidemark/dns';
import type { BodyRequest } from '@tidemark/rpc';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { digestAfter } from '../zones/digests.ts';
import { withContents } from '../zones/file-store.ts';
import {
  EMPTY_LINE,
  HAS_WHOLE_HEADING,
  HEADING_COLUMNS,
  HEADING_JOINS,
  type HeadingRow,
  headingOf,
} from './bodies.ts';
import { type Overlay, readOverlays } from './overlays.ts';
import { type Edit, findSigning, readSignedEdits } from './signed.ts';

/** Of rows ended and begun. Past it, or past twice its own size, a zone is sent whole. */
const MOST_ROWS = 10_000;
/** Room for a day's renewals in the largest signed zone. */
const MOST_SIGNED_ROWS = 50_000;

interface DeltaRow extends HeadingRow {
  place: number;
  records_digest: string;
  edits: Edit[] | null;
}

// A zone that cannot have a delta has no row. Challenges can alter any name below a wildcard.
// The second condition of each half is written so that no index serves it: the first is far narrower.
const DELTAS = prepared(`
  SELECT ${HEADING_COLUMNS}, place, v.records_digest, edits
  FROM unnest($1::uuid[], $2::integer[], $3::text[], $4::integer[], $5::text[])
    WITH ORDINALITY wanted (zone_id, version, mark, base_version, base_mark, place)
  JOIN zone_versions v USING (zone_id, version, mark)
  JOIN zone_versions base ON (base.zone_id, base.version, base.mark) = (v.zone_id, base_version, base_mark)
  ${HEADING_JOINS}
  CROSS JOIN LATERAL (
    SELECT count(*), json_agg(edit ORDER BY data IS NOT NULL) AS edits FROM (
      SELECT name, type, NULL AS data FROM record_sets
      WHERE zone_id = v.zone_id AND until_version > base_version AND until_version <= v.version
        AND since_version + 0 <= base_version
      UNION ALL
      SELECT name, type, json_build_object('ttl', ttl, 'content', content) FROM record_sets
      WHERE zone_id = v.zone_id AND since_version > base_version AND since_version <= v.version
        AND coalesce(until_version > v.version, true)
      LIMIT least(2 * v.record_count, ${MOST_ROWS}) + 1
    ) edit
  ) touched
  WHERE touched.count <= least(2 * v.record_count, ${MOST_ROWS}) AND v.records_digest IS NOT NULL
    AND v.challenges IS NULL AND base.challenges IS NULL AND ${HAS_WHOLE_HEADING}`);

function editsOn(side: 'before' | 'after', diffs?: RecordDiff[] | null): Edit[] {
  return (diffs ?? []).map(({ name, type, [side]: data }) => ({ name, type, data }));
}

/** Null if the zone must be sent whole. */
async function toDelta(
  database: Queries,
  row: DeltaRow,
  request: BodyRequest,
  overlay?: Overlay,
  baseOverlay?: Overlay,
): Promise<ZoneDelta | null> {
  const { serial, isSigned, base } = request;
  if (isSigned !== base?.isSigned) return null;
  const [signing, baseSigning] = await Promise.all([
    isSigned && findSigning(database, request, overlay),
    base?.isSigned && findSigning(database, base, baseOverlay),
  ]);
  const signedEdits =
    signing &&
    baseSigning &&
    (await readSignedEdits(database, baseSigning, signing, MOST_SIGNED_ROWS));
  if (isSigned && !signedEdits) return null;
  // The base's trial comes off, the versions follow, and the new trial goes on. The last edit of a set wins.
  const edits = [
    ...editsOn('before', baseOverlay?.records),
    ...editsOn('before', baseSigning?.trial),
    ...(row.edits ?? []),
    ...(signedEdits ?? []),
    ...editsOn('after', overlay?.records),
    ...editsOn('after', signing?.trial),
  ];
  let changed: RecordSet[] = [];
  const deleted: RecordKey[] = [];
  for (const { name, type, data } of new Map(edits.map((edit) => [keyOf(edit), edit])).values()) {
    if (data) changed.push(toServedSet({ name, type, ...data }));
    else deleted.push({ name, type });
  }
  if (isBundle(row.name)) changed = await withContents(database, row.zone_id, changed);
  const ofRecords = await digestAfter(row.records_digest, overlay?.records ?? []);
  const digest = signing ? joinDigests(ofRecords, signing.digest) : ofRecords;
  return { ...headingOf(row, serial, overlay, signing), changed, deleted, digest };
}

/** One line of JSON for each zone; an empty line for one that must be sent whole. */
export async function readDeltas(database: Queries, wanted: BodyRequest[]): Promise<Buffer> {
  const rows = await database.rows<DeltaRow>(DELTAS, [
    wanted.map((zone) => zone.zoneId),
    wanted.map((zone) => zone.version),
    wanted.map((zone) => zone.mark),
    wanted.map((zone) => zone.base?.version),
    wanted.map((zone) => zone.base?.mark),
  ]);
  const rowsByPlace = new Map(rows.map((row) => [row.place - 1, row]));
  const roles = wanted.flatMap(({ rollout, base }) => [rollout ?? [], base?.rollout ?? []].flat());
  const overlayOf = await readOverlays(database, roles);

  let lines = '';
  for (const [place, request] of wanted.entries()) {
    const { rollout, base } = request;
    const row = rowsByPlace.get(place);
    const overlay = rollout && overlayOf(rollout);
    const baseOverlay = base?.rollout && overlayOf(base.rollout);
    const lacksOverlay = (rollout && !overlay) || (base?.rollout && !baseOverlay);
    const delta =
      row && !lacksOverlay && (await toDelta(database, row, request, overlay, baseOverlay));
    lines += delta ? `${JSON.stringify(delta)}\n` : EMPTY_LINE;
  }
  return Buffer.from(lines);
}
