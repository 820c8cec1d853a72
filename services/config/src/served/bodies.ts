import {
  type Authority,
  isBundle,
  type ZoneBody,
  type ZoneCertificate,
  type ZoneSettings,
} from '@tidemark/contracts';
import { toServedSet } from '@tidemark/dns';
import type { BodyRequest } from '@tidemark/rpc';
import { unavailable } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { withContents } from '../zones/file-store.ts';
import { servedZone } from '../zones/served-zone.ts';
import { TRIAL_SERIAL_OFFSET } from '../zones/signing/sign.ts';
import type { Signing } from '../zones/signing/signed-store.ts';
import type { Challenge } from '../zones/zone-store.ts';
import { type Overlay, readOverlays } from './overlays.ts';
import { findSigning, headingOfSigning, readSignedItems } from './signed.ts';

export interface HeadingRow {
  zone_id: string;
  org_id: string;
  name: string;
  version: number;
  settings: ZoneSettings;
  certificate: ZoneCertificate | null;
  authority: Authority | null;
  retired_keys: string[] | null;
}

interface BodyRow extends Omit<HeadingRow, 'zone_id'> {
  zone_id: string | null;
  records: string | null;
  challenges: Challenge[] | null;
  is_whole: boolean;
}

export const HEADING_COLUMNS = `v.zone_id, zones.org_id, zones.name, zones.authority, zones.dnssec->'retired' AS retired_keys,
  v.version, v.settings, to_json(certificate) AS certificate`;

/** To follow a version `v`. */
export const HEADING_JOINS = `
  LEFT JOIN zones ON zones.id = v.zone_id
  LEFT JOIN LATERAL (
    SELECT id, fingerprint, names FROM certificates WHERE zone_id = v.zone_id AND id = v.certificate_id
  ) certificate ON true`;

/** False while a restore has loaded only some of the tables. */
export const HAS_WHOLE_HEADING =
  'zones.id IS NOT NULL AND v.certificate_id IS NOT DISTINCT FROM certificate.id';

// The two halves of the union each have an index, so a long history does not slow the present.
const BODIES = prepared(`
  SELECT ${HEADING_COLUMNS}, v.challenges, body.records,
    coalesce(body.record_count, 0) = v.record_count AND ${HAS_WHOLE_HEADING} AS is_whole
  FROM unnest($1::uuid[], $2::integer[], $3::text[]) WITH ORDINALITY wanted (zone_id, version, mark, place)
  LEFT JOIN zone_versions v USING (zone_id, version, mark) ${HEADING_JOINS}
  CROSS JOIN LATERAL (
    SELECT sum(json_array_length(content)) AS record_count, string_agg(
      format('{"name":%s,"type":%s,"ttl":%s,"content":%s}', to_json(name), to_json(type), ttl, content),
      ',' ORDER BY name, type) AS records
    FROM (
      SELECT * FROM record_sets WHERE zone_id = v.zone_id AND until_version IS NULL
      UNION ALL
      SELECT * FROM record_sets WHERE zone_id = v.zone_id AND until_version > v.version
    ) sets WHERE since_version <= v.version
  ) body
  ORDER BY wanted.place`);

export const EMPTY_LINE = '\n';

/** All of a body but its records. */
export function headingOf(
  row: HeadingRow,
  zoneSerial: number | undefined,
  overlay?: Overlay,
  signing?: Signing,
): Omit<ZoneBody, 'records'> {
  const { zone_id, org_id, name, version } = row;
  const settings = { ...row.settings, ...overlay?.settings };
  const certificate =
    (settings.tls ?? 'off') === 'off' ? undefined : (row.certificate ?? undefined);
  const offset = overlay?.records.length ? TRIAL_SERIAL_OFFSET : 0;
  const serial = isBundle(name) ? undefined : zoneSerial && zoneSerial + offset;
  const rollout = overlay?.rollout;
  const authority = row.authority ?? undefined;
  const heading = {
    zone_id,
    org_id,
    name,
    version,
    serial,
    authority,
    settings,
    rollout,
    certificate,
  };
  return { ...heading, ...headingOfSigning(signing, row.retired_keys) };
}

async function toLine(
  database: Queries,
  row: BodyRow,
  request: BodyRequest,
  overlay?: Overlay,
): Promise<string> {
  const { zone_id, is_whole } = row;
  if (zone_id === null) return EMPTY_LINE;
  // A restore loads one table at a time, and an edge must never be sent half a zone.
  if (!is_whole) throw unavailable('The database is being restored.');
  const signing = request.isSigned && (await findSigning(database, request, overlay));
  if (request.isSigned && !signing) return EMPTY_LINE;
  const fields = JSON.stringify(headingOf({ ...row, zone_id }, request.serial, overlay, signing));
  let records = `[${row.records ?? ''}]`;
  const mayHaveTxtLists = records.includes('"(');
  const additions = { trial: overlay?.records, challenges: row.challenges };
  if (isBundle(row.name)) {
    const files = servedZone(JSON.parse(records), additions);
    records = JSON.stringify(await withContents(database, zone_id, files));
  } else if (overlay?.records.length || row.challenges || mayHaveTxtLists) {
    records = JSON.stringify(servedZone(JSON.parse(records), additions).map(toServedSet));
  }
  if (signing) {
    const items = [records.slice(1, -1), await readSignedItems(database, signing)];
    records = `[${items.filter(Boolean).join(',')}]`;
  }
  return `{${fields.slice(1, -1)},"records":${records}}\n`;
}

/** One line of JSON for each zone, as a node gets it; an empty line for an unknown version. */
export async function readBodies(database: Queries, wanted: BodyRequest[]): Promise<Buffer> {
  const rows = await database.rows<BodyRow>(BODIES, [
    wanted.map((zone) => zone.zoneId),
    wanted.map((zone) => zone.version),
    wanted.map((zone) => zone.mark),
  ]);
  const overlayOf = await readOverlays(
    database,
    wanted.flatMap((zone) => zone.rollout ?? []),
  );
  const lines: string[] = [];
  for (const [place, row] of rows.entries()) {
    const request = wanted[place];
    const role = request?.rollout;
    const overlay = role && overlayOf(role);
    if (!request || (role && !overlay)) lines.push(EMPTY_LINE);
    else lines.push(await toLine(database, row, request, overlay));
  }
  return Buffer.from(lines.join(''));
}
