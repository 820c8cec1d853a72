import type { Check, RecordDiff, SettingsChange, ZoneRollout } from '@tidemark/contracts';
import { isTrial, type RolloutRole, type Wave } from '@tidemark/core';
import type { Queries } from '../database/database.ts';

/** How often a whole wave runs each check, at most, so that a large one does not flood the origin. */
const RUNS_PER_SECOND = 20;

interface TrialRow {
  id: string;
  settings: SettingsChange;
  records: RecordDiff[];
  checks: Check[];
  waves: Wave[];
}

/** What a role in a rollout adds to a zone's body. */
export interface Overlay extends Pick<TrialRow, 'settings' | 'records'> {
  rollout: ZoneRollout;
}

/** The function that it returns gives undefined for a rollout that a restore has undone. */
export async function readOverlays(
  database: Queries,
  roles: RolloutRole[],
): Promise<(role: RolloutRole) => Overlay | undefined> {
  const sql = `
    SELECT id, settings, records, entry->'plan'->'checks' AS checks, entry->'waves' AS waves
    FROM rollouts WHERE id = ANY($1)`;
  const ids = roles.map(({ id }) => id);
  const rows = ids.length > 0 ? await database.rows<TrialRow>(sql, [ids]) : [];

  return (role) => {
    const { id } = role;
    const row = rows.find((candidate) => candidate.id === id);
    if (!row) return undefined;
    if (!isTrial(role)) {
      const rollout = { id, trial: false, checks: [], interval_seconds: 1 };
      return { rollout, settings: {}, records: [] };
    }
    const wave = row.waves.find(({ number }) => number === role.wave);
    if (!wave) return undefined;
    const interval_seconds = Math.max(1, wave.nodes.length / RUNS_PER_SECOND);
    const rollout = { id, trial: true, checks: row.checks, interval_seconds };
    return { rollout, settings: row.settings, records: row.records };
  };
}
