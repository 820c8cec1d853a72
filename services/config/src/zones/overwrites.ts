import type { Overwrite } from '@tidemark/contracts';
import { descendsFrom } from '@tidemark/core';
import type { Queries } from '../database/database.ts';
import type { VersionRow } from './history-store.ts';
import type { ZoneRow } from './zone-store.ts';

type Edit = Pick<VersionRow, 'version' | 'author'>;

/** The later versions that changed a record set, a setting or the pools that version $2 did. */
const OVERLAPPING_VERSIONS = `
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
  ), marked AS (
    SELECT version, min(version) OVER (PARTITION BY name, type) AS first_version FROM edits
  )
  SELECT version, author FROM zone_versions
  WHERE zone_id = $1 AND version IN (SELECT version FROM marked WHERE first_version = $2)
    AND version > $2 AND (rollbacks->-1->>'version')::integer IS DISTINCT FROM version
  ORDER BY version`;

/** Rollbacks do not count, and nor does an edit that one has undone. */
export async function findOverwrite(
  database: Queries,
  zone: ZoneRow,
  { version }: VersionRow,
): Promise<Overwrite> {
  const later = await database.rows<Edit>(OVERLAPPING_VERSIONS, [zone.id, version]);
  const desired = { version: zone.version, rollbacks: zone.rollbacks ?? [] };
  return { overwritten_by: later.find((row) => descendsFrom(desired, row.version)) ?? null };
}
