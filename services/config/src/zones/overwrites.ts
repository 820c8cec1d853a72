import type { Overwrite, ZoneDiff } from '@tidemark/contracts';
import {
  addToRanges,
  coversRange,
  type RejectedVersions,
  type Rollback,
  rangeWith,
  type VersionRange,
  type ZoneRejections,
} from '@tidemark/core';
import type { ChangeRequest } from '@tidemark/rpc';
import { unavailable } from '@tidemark/runtime';
import type { Queries } from '../database/database.ts';
import { SYSTEM } from '../log/actor.ts';
import type { LogTransaction, LogWriter } from '../log/log-writer.ts';
import { lockZoneById, type ZoneRow } from './zone-store.ts';

/** The log's subject for a zone's rejections: the zone's id as a UUID of version 9. */
export const REJECTIONS_SUBJECT_ID = "overlay(id::text PLACING '9' FROM 15)::uuid";

/**
 * For each version from $2 to $3: the first one up to $4 that changed one of its record sets, its settings
 * or the pools again. The rollbacks in $5 do not count, and nor do the versions that they undid.
 * It reads only the names that were edited after version $6. Version $4 may not be saved yet, so $7 has its settings.
 */
const OVERWRITES = `
  WITH names AS (
    SELECT name FROM record_sets WHERE zone_id = $1 AND since_version > $6
    UNION
    SELECT name FROM record_sets WHERE zone_id = $1 AND until_version > $6
  ), edits AS (
    SELECT name, type, unnest(ARRAY[since_version, until_version]) AS version FROM names, LATERAL (
      SELECT type, since_version, until_version FROM record_sets
      WHERE zone_id = $1 AND name = names.name AND until_version IS NULL
      UNION ALL
      SELECT type, since_version, until_version FROM record_sets
      WHERE zone_id = $1 AND name = names.name AND until_version IS NOT NULL OFFSET 0) sets
    UNION ALL
    SELECT change->>'name', '', version FROM zone_versions, json_array_elements(setting_changes) change
    WHERE zone_id = $1 AND version >= $2
    UNION ALL
    SELECT 'pools', '', version FROM zone_versions
    WHERE zone_id = $1 AND version >= $2 AND pools <> previous_pools
    UNION ALL
    SELECT unnest($7::text[]), '', $4
  ), followed AS (
    SELECT version, min(version) FILTER (WHERE version <= $4 AND NOT int4range(version, version, '[]') <@ ANY($5::int4range[]))
      OVER (PARTITION BY name, type ORDER BY version DESC RANGE BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS later
    FROM edits WHERE version >= $2 AND (name, type) <> ('acme_challenge', '')
  ), overwritten AS (
    SELECT version, min(later) AS later FROM followed WHERE version <= $3 AND later IS NOT NULL GROUP BY version
  )
  SELECT overwritten.version, json_build_object('version', later, 'author', author) AS overwritten_by
  FROM overwritten LEFT JOIN zone_versions v ON zone_id = $1 AND v.version = later`;

function findOverwrites(
  database: Queries,
  { id, version, rollbacks }: Pick<ZoneRow, 'id' | 'version' | 'rollbacks'>,
  { from, to }: VersionRange,
  unsavedSettings?: string[],
): Promise<(Overwrite & { version: number })[]> {
  const undone = (rollbacks ?? []).map((rollback) => `(${rollback.to},${rollback.version}]`);
  const after = unsavedSettings ? version - 1 : from;
  return database.rows(OVERWRITES, [id, from, to, version, undone, after, unsavedSettings]);
}

/** Throws if a restore has undone that version. */
async function readRollbacks(
  database: Queries,
  { zoneId, version, mark }: ChangeRequest['latest'],
): Promise<Rollback[] | null> {
  const [row] = await database.rows<{ rollbacks: Rollback[] | null }>(
    'SELECT rollbacks FROM zone_versions WHERE zone_id = $1 AND version = $2 AND mark = $3',
    [zoneId, version, mark],
  );
  if (!row) throw unavailable("The zone's history has changed; ask again.");
  return row.rollbacks;
}

export async function findOverwrite(
  database: Queries,
  { latest, version }: ChangeRequest,
): Promise<Overwrite> {
  const zone = {
    id: latest.zoneId,
    version: latest.version,
    rollbacks: await readRollbacks(database, latest),
  };
  const [found] = await findOverwrites(database, zone, { from: version, to: version });
  return { overwritten_by: found?.overwritten_by ?? null };
}

function rangesOf(overwritten: { version: number }[]): VersionRange[] {
  return overwritten.map(({ version }) => ({ from: version, to: version }));
}

/** The zone must be locked. */
export async function saveRejections(
  transaction: LogTransaction,
  zoneId: string,
  rejections: ZoneRejections,
): Promise<void> {
  const subjects = await transaction.rows<{ id: string }>(
    `UPDATE zones SET rejections = $2 WHERE id = $1 RETURNING ${REJECTIONS_SUBJECT_ID} AS id`,
    [zoneId, JSON.stringify(rejections)],
  );
  for (const { id } of subjects)
    transaction.sendEntry({ kind: 'rejections', id, zoneId, ...rejections, deleted: false });
}

/** Null unless the version that is being made overwrites a rejected one. Its records must be written. */
export async function findNewlySuperseded(
  database: Queries,
  next: ZoneRow,
  { settings, pools }: ZoneDiff,
): Promise<ZoneRejections | null> {
  const { rejected = [], superseded = [] } = next.rejections ?? {};
  const open = rejected.filter((range) => !coversRange(superseded, range));
  if (!open[0]) return null;
  const names = [...settings.map(({ name }) => name), ...(pools ? ['pools'] : [])];
  const found = await findOverwrites(
    database,
    next,
    { from: open[0].from, to: next.version },
    names,
  );
  const added = found.filter(
    ({ version }) => rangeWith(open, version) && !rangeWith(superseded, version),
  );
  return added.length > 0
    ? { rejected, superseded: addToRanges(superseded, rangesOf(added)) }
    : null;
}

/** So that none of these versions is ever a yes once it is overwritten. */
export async function logRejection(
  log: LogWriter,
  { zoneId, latest, ...range }: RejectedVersions,
): Promise<void> {
  await log.write(SYSTEM, async (transaction) => {
    const zone = await lockZoneById(transaction, zoneId);
    const { rejected = [], superseded = [] } = zone?.rejections ?? {};
    if (!zone || coversRange(rejected, range)) return;
    await readRollbacks(transaction, { ...latest, zoneId });
    const overwritten = await findOverwrites(transaction, zone, range);
    await saveRejections(transaction, zoneId, {
      rejected: addToRanges(rejected, [range]),
      superseded: addToRanges(superseded, rangesOf(overwritten)),
    });
  });
}
