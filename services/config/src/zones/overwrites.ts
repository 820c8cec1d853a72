import type { Overwrite } from '@tidemark/contracts';
import {
  addToRanges,
  type RejectedVersions,
  type Rollback,
  rangeWith,
  type SupersededState,
  type VersionRange,
} from '@tidemark/core';
import { type ChangeRequest, unavailable } from '@tidemark/runtime';
import { SYSTEM } from '../audit/actor.ts';
import type { Queries } from '../database/database.ts';
import type { Stores } from '../parts.ts';

/** The log's subject for a zone's superseded versions: the zone's id as a UUID of version 9. */
export const SUPERSEDED_SUBJECT_ID = "overlay(id::text PLACING '9' FROM 15)::uuid";

/**
 * For each version from $2 to $3: the first one up to $4 that changed one of its record sets, its settings
 * or the pools again. The rollbacks in $5 do not count, and nor do the versions that they undid.
 */
const OVERWRITES = `
  WITH edits AS (
    SELECT name, type, since_version AS version FROM record_sets
    WHERE zone_id = $1 AND since_version >= $2
    UNION ALL
    SELECT name, type, until_version FROM record_sets WHERE zone_id = $1 AND until_version >= $2
    UNION ALL
    SELECT change->>'name', '', version FROM zone_versions, json_array_elements(setting_changes) change
    WHERE zone_id = $1 AND version >= $2 AND change->>'name' <> 'acme_challenge'
    UNION ALL
    SELECT 'pools', '', version FROM zone_versions
    WHERE zone_id = $1 AND version >= $2 AND pools <> previous_pools
  ), followed AS (
    SELECT version, min(version) FILTER (WHERE version <= $4 AND NOT int4range(version, version, '[]') <@ ANY($5::int4range[]))
      OVER (PARTITION BY name, type ORDER BY version DESC RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS later
    FROM edits
  ), overwritten AS (
    SELECT version, min(later) AS later FROM followed WHERE version <= $3 GROUP BY version
  )
  SELECT overwritten.version, json_build_object('version', later, 'author', author) AS overwritten_by
  FROM overwritten JOIN zone_versions v ON zone_id = $1 AND v.version = later`;

async function findOverwrites(
  database: Queries,
  latest: ChangeRequest['latest'],
  { from, to }: VersionRange,
): Promise<(Overwrite & { version: number })[]> {
  const [row] = await database.rows<{ rollbacks: Rollback[] | null }>(
    'SELECT rollbacks FROM zone_versions WHERE zone_id = $1 AND version = $2 AND mark = $3',
    [latest.zoneId, latest.version, latest.mark],
  );
  if (!row) throw unavailable("The zone's history has changed; ask again.");
  const undone = (row.rollbacks ?? []).map((rollback) => `(${rollback.to},${rollback.version}]`);
  return database.rows(OVERWRITES, [latest.zoneId, from, to, latest.version, undone]);
}

export async function findOverwrite(
  database: Queries,
  { latest, version }: ChangeRequest,
): Promise<Overwrite> {
  const [found] = await findOverwrites(database, latest, { from: version, to: version });
  return { overwritten_by: found?.overwritten_by ?? null };
}

async function readSuperseded(database: Queries, zoneId: string): Promise<SupersededState> {
  const rows = await database.rows<Pick<SupersededState, 'id' | 'versions'>>(
    `SELECT id, coalesce(
       (SELECT entry->'versions' FROM log WHERE subject_id = id ORDER BY revision DESC LIMIT 1), '[]') AS versions
     FROM (SELECT ${SUPERSEDED_SUBJECT_ID} AS id FROM (SELECT $1::uuid AS id) zone) subject`,
    [zoneId],
  );
  const [{ id, versions }] = rows as [SupersededState];
  return { kind: 'superseded', id, zoneId, versions, deleted: false };
}

/** Logs which of the rejected versions are overwritten, so that none of them is ever a yes. */
export async function logSuperseded(
  { database, log }: Stores,
  { zoneId, latest, ...range }: RejectedVersions,
): Promise<void> {
  const overwrites = await findOverwrites(database, { ...latest, zoneId }, range);
  const versions = overwrites.map(({ version }) => version);
  const logged = await readSuperseded(database, zoneId);
  if (versions.every((version) => rangeWith(logged.versions, version))) return;
  await log.write(SYSTEM, async (transaction) => {
    transaction.send('SELECT FROM log_head FOR UPDATE');
    const state = await readSuperseded(transaction, zoneId);
    transaction.sendEntry({ ...state, versions: addToRanges(state.versions, versions) });
  });
}
