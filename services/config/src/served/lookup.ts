import {
  LIMITS,
  type Lookup,
  type LookupRequest,
  type RecordLookup,
  type RecordSet,
  routes,
  withDefaults,
  type ZoneCertificate,
} from '@tidemark/contracts';
import { rangeWith } from '@tidemark/core';
import {
  answerFinder,
  covers,
  fullOwnerName,
  hasOrigin,
  keyOf,
  type RecordKey,
} from '@tidemark/dns';
import { isSigned } from '@tidemark/dnssec';
import type { Queries } from '../database/database.ts';
import type { Parts } from '../parts.ts';
import { findRollout, readRolloutRecords } from '../rollouts/store.ts';
import { findVersion, type VersionRow } from '../zones/history-store.ts';
import { readHosts } from '../zones/hosts.ts';
import { normaliseKey } from '../zones/input.ts';
import { readVersion } from '../zones/record-store.ts';
import { readLastExpiry } from '../zones/replaced-ttls.ts';
import { servedZone } from '../zones/served-zone.ts';
import { findBlockedWildcard } from '../zones/wildcards.ts';
import { childZonesAmong, decidingNames, readZonesBelow, ZoneCuts } from '../zones/zone-cuts.ts';
import { findDnsZone, type ZoneRow } from '../zones/zone-store.ts';
import type { Overlay } from './overlays.ts';

type Edits = Pick<Overlay, 'settings' | 'records'>;

/** Each one costs the origin a request from every node that is asked. */
const MOST_HOSTS = 3;

const LAST_CHANGED_KEYS = `
  WITH last AS (
    SELECT greatest(
      (SELECT max(since_version) FROM record_sets WHERE zone_id = $1 AND since_version <= $2),
      (SELECT max(until_version) FROM record_sets WHERE zone_id = $1 AND until_version <= $2)
    ) AS version
  )
  SELECT name, type, count(*) OVER () AS total FROM (
    SELECT name, type FROM record_sets WHERE zone_id = $1 AND since_version = (TABLE last)
    UNION SELECT name, type FROM record_sets WHERE zone_id = $1 AND until_version = (TABLE last)
  ) changed ORDER BY name, type LIMIT $3`;

const LAST_CHANGES = `
  SELECT name, type, version, author, created_at FROM (
    SELECT name, type, max(CASE WHEN until_version <= $2 THEN until_version ELSE since_version END) AS version
    FROM record_sets WHERE zone_id = $1 AND name = ANY($3) AND since_version <= $2 GROUP BY name, type
  ) changes JOIN zone_versions USING (version) WHERE zone_id = $1`;

async function readEdits(database: Queries, zoneId: string, rolloutId?: string): Promise<Edits> {
  if (!rolloutId) return { settings: {}, records: [] };
  const { settings } = await findRollout(database, zoneId, rolloutId);
  return { settings, records: await readRolloutRecords(database, rolloutId) };
}

/** What edges hold, as far as it bears on these names. */
async function readServedSets(
  database: Queries,
  { authority, serial }: ZoneRow,
  { zone_id, version, challenges }: VersionRow,
  edits: Edits,
  names: string[],
): Promise<RecordSet[]> {
  const near = await readVersion(database, zone_id, version, names);
  // A wildcard answers only where no name exists, and any name further down makes one exist.
  const hasWildcard = [...near, ...edits.records].some(({ name }) => name.startsWith('*'));
  const stored = hasWildcard ? await readVersion(database, zone_id, version) : near;
  const apex = authority ? { authority, serial: serial ?? 0 } : undefined;
  return servedZone(stored, { trial: edits.records, challenges, apex });
}

async function lookUpRecords(
  database: Queries,
  zone: ZoneRow,
  row: VersionRow,
  edits: Edits,
  keys: RecordKey[],
): Promise<RecordLookup[]> {
  const names = decidingNames(keys.map(({ name }) => name));
  const sets = await readServedSets(database, zone, row, edits, names);
  const childZones = childZonesAmong(await readZonesBelow(database, zone, names), zone);
  const cuts = new ZoneCuts(zone.name, sets, childZones);
  const findAnswer = answerFinder(sets);
  const changes = await database.rows<RecordKey & VersionRow>(LAST_CHANGES, [
    zone.id,
    row.version,
    names,
  ]);

  return keys.map(({ name, type }) => {
    const below = cuts.above({ name, type });
    const found = findAnswer(name, type);
    const answer = below && found?.name !== name ? null : found;
    // A deletion is the last change of a name for which a wildcard now answers.
    const sources = [{ name, type }, ...(answer ? [answer] : [])].map(keyOf);
    const [change] = changes
      .filter((each) => sources.includes(keyOf(each)))
      .sort((a, b) => b.version - a.version);
    const last_change = change
      ? {
          version: change.version,
          author: change.author,
          created_at: change.created_at.toISOString(),
        }
      : null;
    const is_referral = cuts.isReferral({ name, type });
    const blocked_wildcard = answer || below ? null : findBlockedWildcard(sets, { name, type });
    return { name, type, answer, below, is_referral, blocked_wildcard, last_change };
  });
}

async function lookUpWeb(
  database: Queries,
  zone: ZoneRow,
  row: VersionRow,
  edits: Edits,
  keys: RecordKey[],
): Promise<Lookup['web']> {
  const settings = withDefaults({ ...row.settings, ...edits.settings });
  if (!hasOrigin(settings)) return null;
  const { tls, force_https } = settings;
  // A version that waited for a certificate is served with that one.
  const version = rangeWith(zone.certificate_waits ?? [], row.version)?.endedIn ?? row.version;
  const [certificate = null] = await database.rows<ZoneCertificate>(
    `SELECT id, fingerprint, names FROM certificates WHERE zone_id = $1
       AND id = (SELECT certificate_id FROM zone_versions WHERE zone_id = $1 AND version = $2)`,
    [row.zone_id, tls === 'off' ? null : version],
  );
  const proxied = (await readHosts(database, { ...zone, settings })).filter(
    (host) => !host.startsWith('*'),
  );
  const asked = new Set(keys.map(({ name }) => fullOwnerName(name, zone.name)));
  // The certificate need not cover the apex.
  const secure = proxied.filter((host) => covers(certificate?.names ?? [], host));
  const first = proxied.slice(0, 1);
  const askedHosts = proxied.filter((host) => asked.has(host));
  const hosts = new Set([...first, ...secure.slice(0, 1), ...askedHosts]);
  const isUncovered = (host: string): boolean =>
    tls !== 'off' && !covers(certificate?.names ?? [], host);
  const without_https = (certificate || askedHosts.length > 0 ? askedHosts : first).filter(
    isUncovered,
  );
  return { hosts: [...hosts].slice(0, MOST_HOSTS), force_https, certificate, without_https };
}

async function lookUpWebBefore(
  database: Queries,
  { zone_id, version }: VersionRow,
): Promise<Lookup['web_before']> {
  const sql = 'SELECT settings FROM zone_versions WHERE zone_id = $1 AND version = $2';
  const [before] = await database.rows<Pick<VersionRow, 'settings'>>(sql, [zone_id, version - 1]);
  if (!before || !hasOrigin(before.settings)) return null;
  const { tls, force_https } = withDefaults(before.settings);
  return { https: tls !== 'off', force_https };
}

async function lookUp(database: Queries, zone: ZoneRow, request: LookupRequest): Promise<Lookup> {
  const row = await findVersion(database, zone, request.version ?? zone.version);
  const edits = await readEdits(database, zone.id, request.rollout_id);
  const keys: (RecordKey & { total?: number })[] =
    request.records?.map((key) => normaliseKey(key, zone.name)) ??
    (await database.rows(LAST_CHANGED_KEYS, [zone.id, row.version, LIMITS.questionsPerLookup]));
  const wasSigned =
    isSigned(zone.dnssec) &&
    !zone.deleted &&
    (row.settings.dnssec === 'on' || row.version === zone.version);
  return {
    version: row.version,
    records: await lookUpRecords(database, zone, row, edits, keys),
    records_left_out: (keys[0]?.total ?? keys.length) - keys.length,
    web: await lookUpWeb(database, zone, row, edits, keys),
    web_before: await lookUpWebBefore(database, row),
    dnskeys: wasSigned
      ? zone.dnssec?.keys.filter(({ role }) => role !== 'zsk').map(({ dnskey }) => dnskey)
      : undefined,
    cached_until: await readLastExpiry(database, zone, request.records ? keys : null),
  };
}

export function addLookupRoutes({ api, database }: Parts): void {
  api.route(routes.lookUp, async (call) =>
    lookUp(database, await findDnsZone(database, call, 'history'), call.body),
  );
}
