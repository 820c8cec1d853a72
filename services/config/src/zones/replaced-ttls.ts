import type { RecordDiff, RecordSet } from '@tidemark/contracts';
import { isFirstVersion, type ReplacedTtl } from '@tidemark/core';
import { NEGATIVE_TTL_SECONDS, type RecordKey, SOA_TTL_SECONDS } from '@tidemark/dns';
import type { Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import type { Hiding } from './hiding.ts';
import {
  atEachName,
  namesIfFew,
  preparedIfFew,
  readDelegationsAndWildcards,
} from './record-store.ts';
import { decidingNames } from './zone-cuts.ts';
import type { ZoneRow } from './zone-store.ts';

interface Change {
  records: RecordDiff[];
  hiding: Hiding;
}

/** A node that takes a version late gives the old answer for longer, so a TTL counts for this long after its end. */
const LATE_NODE_DAYS = 7;

/** For each earlier version, newest first: the longest TTL above this one that it replaced at these names, or at any. */
function readReplacedEarlier(
  database: Queries,
  zoneId: string,
  names: string[] | null,
  aboveSeconds: number,
): Promise<ReplacedTtl[]> {
  const isReplaced = 'until_version IS NOT NULL AND ttl > $3';
  const sets = names
    ? atEachName(isReplaced, 'ttl')
    : `(SELECT * FROM record_sets WHERE zone_id = $1 AND $2::text[] IS NULL AND ${isReplaced}) sets`;
  const sql = `
    SELECT until_version AS version, (extract(epoch FROM created_at) * 1000)::bigint AS "atMs", max(ttl) AS "ttlSeconds"
    FROM ${sets}, LATERAL (SELECT created_at FROM zone_versions WHERE zone_id = $1 AND version = until_version OFFSET 0) v
    WHERE created_at + ttl * interval '1 second' > now() - interval '${LATE_NODE_DAYS} days'
    GROUP BY until_version, created_at ORDER BY until_version DESC`;
  return database.rows(preparedIfFew(names, sql), [zoneId, names, aboveSeconds]);
}

function longest(ttls: number[]): number {
  return ttls.reduce((longer, ttl) => Math.max(longer, ttl), 0);
}

/** Where there is no set, the answer is a wildcard's, or that there is none. */
function ttlOfAbsence(wildcards: RecordSet[]): number {
  return longest([NEGATIVE_TTL_SECONDS, ...wildcards.map(({ ttl }) => ttl)]);
}

/** The last version that added a set at one of these names, once the zone was served. */
const LAST_ADDITION = `
  WITH all_sets AS (
    SELECT name, type, since_version, until_version FROM ${atEachName('until_version IS NULL', 'type')}
    UNION ALL
    SELECT name, type, since_version, until_version FROM ${atEachName('until_version IS NOT NULL', 'ttl')}
  ), chained AS (
    SELECT since_version, lag(until_version) OVER (PARTITION BY name, type ORDER BY since_version) AS replaced_in FROM all_sets
  )
  SELECT version, (extract(epoch FROM created_at) * 1000)::bigint AS "atMs" FROM zone_versions
  WHERE zone_id = $1 AND previous_pools <> '{}'
    AND version = (SELECT max(since_version) FROM chained WHERE replaced_in IS DISTINCT FROM since_version)`;

/** Resolvers may still remember that a set did not exist. Among many names, the last version may have added one. */
async function readLastAddition(
  database: Queries,
  next: ZoneRow,
  { records, hiding }: Change,
): Promise<ReplacedTtl[]> {
  const names = namesIfFew(records);
  const additions = names
    ? await database.rows<ReplacedTtl>(prepared(LAST_ADDITION), [next.id, names])
    : [{ version: next.version - 1, atMs: next.updated_at.getTime() }];
  return additions.map((addition) => ({ ...addition, ttlSeconds: ttlOfAbsence(hiding.wildcards) }));
}

/** The longest TTL among the answers that a rollout's trial gives in place of the zone's. */
export async function readTrialTtl(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
): Promise<number> {
  const removed = records.filter(({ after }) => !after).map(({ name }) => name);
  const ttls = records.map(({ after }) => after?.ttl ?? 0);
  if (removed.length === 0) return longest(ttls);
  const around = await readDelegationsAndWildcards(database, zone.id, decidingNames(removed));
  return longest([...ttls, ttlOfAbsence(around)]);
}

function longestReplaced({ records, hiding }: Change): number {
  const ofNewSet = ttlOfAbsence(hiding.wildcards);
  const ttls = records.map(({ name, type, before }) => {
    if (before) return before.ttl;
    return name === '@' && type === 'NS' ? SOA_TTL_SECONDS : ofNewSet;
  });
  return longest([...ttls, ...hiding.existing.map(({ ttl }) => ttl)]);
}

/** Of the zone, or of one with its name that was deleted too lately for its answers to be gone. */
async function longestServed(
  database: Queries,
  { name, org_id }: ZoneRow,
  isDeleted: boolean,
): Promise<number> {
  const [row] = await database.rows<{ ttl: number | null }>(
    `SELECT max(ttl) AS ttl FROM zones JOIN record_sets ON zone_id = id AND until_version IS NULL
     WHERE zones.name = $1 AND org_id = $2
       AND ${isDeleted ? "deleted AND updated_at + ttl * interval '1 second' > now()" : 'NOT deleted'}`,
    [name, org_id],
  );
  return row?.ttl ?? 0;
}

/** The TTL that a zone replaces at any name, if the change brings it to nodes or takes it off all. */
export async function findZoneWideTtl(
  database: Queries,
  zone: ZoneRow,
  next: ZoneRow,
  { parentTtls }: Hiding,
): Promise<ReplacedTtl | null> {
  const ttls = [...parentTtls];
  if (zone.pools.length > 0 && next.pools.length === 0)
    ttls.push(SOA_TTL_SECONDS, await longestServed(database, zone, false));
  if (zone.pools.length === 0 && next.pools.length > 0)
    ttls.push(NEGATIVE_TTL_SECONDS, await longestServed(database, zone, true));
  if (ttls.length === 0) return zone.zone_wide_ttl;

  const atMs = Date.now();
  const earlierLeftSeconds = Math.ceil((endMsOf(zone.zone_wide_ttl) - atMs) / 1000);
  return { version: next.version, atMs, ttlSeconds: longest([...ttls, earlierLeftSeconds]) };
}

function endMsOf(replaced: ReplacedTtl | null): number {
  return replaced ? replaced.atMs + replaced.ttlSeconds * 1000 : 0;
}

/** A TTL that was lowered just before a change has not yet run out in caches. */
export async function readEarlierTtls(
  database: Queries,
  zone: ZoneRow,
  records: RecordDiff[],
): Promise<ReplacedTtl[]> {
  if (records.length === 0) return [];
  const names = namesIfFew(records);
  const ownSeconds = longest(records.map(({ before }) => before?.ttl ?? 0));
  return readReplacedEarlier(database, zone.id, names && decidingNames(names), ownSeconds);
}

/** The TTLs from which `cached_until` is worked out. None if the change alters no DNS answer. */
export async function findReplacedTtls(
  database: Queries,
  next: ZoneRow,
  change: Change,
  earlierTtls: ReplacedTtl[],
): Promise<ReplacedTtl[]> {
  const zoneWide = next.zone_wide_ttl;
  const isZoneWide = zoneWide?.version === next.version;
  if (isFirstVersion(next) || next.pools.length === 0 || change.records.length === 0)
    return isZoneWide ? [zoneWide] : [];

  const own = { version: next.version, atMs: Date.now(), ttlSeconds: longestReplaced(change) };
  // That the zone did not exist is no answer that this change replaces.
  const outlasts =
    zoneWide && zoneWide.ttlSeconds > NEGATIVE_TTL_SECONDS && endMsOf(zoneWide) > endMsOf(own);
  const replaced = outlasts ? [own, zoneWide] : [own];
  if (own.ttlSeconds < ttlOfAbsence(change.hiding.wildcards)) {
    replaced.push(...(await readLastAddition(database, next, change)));
  }
  let { ttlSeconds } = own;
  for (const earlier of earlierTtls) {
    if (earlier.ttlSeconds <= ttlSeconds) continue;
    ttlSeconds = earlier.ttlSeconds;
    replaced.push(earlier);
  }
  return replaced;
}

/** When the last TTL ends that any version replaced at these names, or else anywhere in the zone. */
export async function readLastExpiry(
  database: Queries,
  zone: ZoneRow,
  keys: RecordKey[] | null,
): Promise<string | null> {
  const names = keys && decidingNames(keys.map(({ name }) => name));
  const replaced = await readReplacedEarlier(database, zone.id, names, 0);
  const endMs = longest([zone.zone_wide_ttl, ...replaced].map(endMsOf));
  return endMs > Date.now() ? new Date(endMs).toISOString() : null;
}
