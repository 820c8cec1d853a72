import { FILE_TYPE } from '@tidemark/contracts';
import type { Database } from '../database/database.ts';
import { lockZoneById } from '../zones/zone-store.ts';

/** For a row of `file_contents`: no kept version and no kept rollout has it. */
const IS_UNUSED = `
  NOT EXISTS (SELECT FROM record_sets sets
    WHERE sets.zone_id = file_contents.zone_id AND type = '${FILE_TYPE}' AND left(content->>0, 64) = sha256)
  AND NOT EXISTS (SELECT FROM rollouts, json_array_elements(diff->'files') file
    WHERE rollouts.zone_id = file_contents.zone_id AND file->'after'->>'sha256' = sha256)`;

export async function forgetUnusedContents(database: Database, signal: AbortSignal): Promise<void> {
  const bundles = await database.rows<{ zone_id: string }>(
    `SELECT DISTINCT zone_id FROM file_contents WHERE ${IS_UNUSED}`,
  );
  for (const { zone_id: zoneId } of bundles) {
    if (signal.aborted) return;
    await database.transaction(async (transaction) => {
      // In a statement of its own, so that the next sees a change that has just used one again.
      await lockZoneById(transaction, zoneId);
      await transaction.rows(`DELETE FROM file_contents WHERE zone_id = $1 AND ${IS_UNUSED}`, [
        zoneId,
      ]);
    });
  }
}
