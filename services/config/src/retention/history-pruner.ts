import { FILE_TYPE } from '@tidemark/contracts';
import type { Loops, Settings } from '@tidemark/runtime';
import type { Database } from '../database/database.ts';
import { IS_BUNDLE } from '../orgs/scope.ts';
import { FILE_SIZE } from '../zones/file-store.ts';
import { readOrgSize } from '../zones/sizes.ts';
import { forgetUnusedContents } from './file-contents.ts';
import { forgetDeletedZones, forgetRollouts, runInBatches } from './forgetting.ts';

const LOOK_FOR_WORK_MS = 200;
const RECHECK_FULL_MS = 30_000;
/** Small, since a zone is locked while its versions go. */
const ITEMS_PER_STATEMENT = 20;
/** Of the limit, as room for what is written until the next pruning. */
const SHARE_KEPT_FREE = 0.25;
const SHARE_WRITTEN_BETWEEN = 0.125;

/** Each condition has an index of its own. */
const ZONES_OF_ORG = '(org_id = $2 AND deleted OR org_id = $2 AND NOT deleted)';

/**
 * The size of what organisation $2 keeps beside its live zones, and the latest time up to which that must
 * go for $1 bytes to remain. Each item is dated by when it went out of use. It cannot go if that is within
 * the last $3 milliseconds, or has not happened: an unfinished rollout, or what a latest version replaced.
 */
const MEASURE = `
  WITH own AS (
    SELECT id, deleted, updated_at, size_bytes FROM zones WHERE ${ZONES_OF_ORG}
  ), versions AS (
    SELECT zone_id, v.version, v.certificate_id, pg_column_size(v.*) AS bytes,
      lead(created_at, 1, CASE WHEN deleted THEN updated_at END)
        OVER (PARTITION BY zone_id ORDER BY v.version) AS at
    FROM zone_versions v JOIN own ON own.id = zone_id
  ), replaced AS (
    SELECT zone_id, until_version AS version,
      sum(pg_column_size(sets.*) + CASE WHEN type = '${FILE_TYPE}' THEN ${FILE_SIZE} ELSE 0 END) AS bytes
    FROM record_sets sets JOIN own ON own.id = zone_id WHERE until_version IS NOT NULL GROUP BY 1, 2
  ), certificates_used AS (
    SELECT zone_id, certificate_id AS id, max(at) AS at FROM versions GROUP BY 1, 2
  ), items (at, bytes) AS (
    SELECT at, bytes FROM versions WHERE at IS NOT NULL
    UNION ALL
    SELECT at, replaced.bytes FROM replaced JOIN versions USING (zone_id, version)
    UNION ALL
    SELECT updated_at, size_bytes FROM own WHERE deleted
    UNION ALL
    SELECT coalesce(at, 'epoch'), octet_length(chain)
    FROM certificates LEFT JOIN certificates_used USING (zone_id, id)
    WHERE zone_id IN (SELECT id FROM own) AND private_key IS NULL
    UNION ALL
    SELECT finished_at, pg_column_size(rollouts.*) FROM rollouts WHERE org_id = $2
    UNION ALL
    SELECT finished_at, (file->'after'->>'size')::integer
    FROM rollouts JOIN zones ON zones.id = zone_id AND ${IS_BUNDLE}, json_array_elements(diff->'files') file
    WHERE rollouts.org_id = $2
    UNION ALL
    SELECT created_at, pg_column_size(answer) FROM idempotency_keys WHERE org_id = $2 AND answer IS NOT NULL
  ), aged AS (
    SELECT CASE WHEN at < now() - $3 * interval '1 ms' THEN at END AS at, bytes FROM items
  )
  SELECT coalesce(sum(bytes), 0)::bigint AS bytes,
    coalesce(sum(bytes) FILTER (WHERE at IS NULL), 0)::bigint AS lasting_bytes,
    (max(at) FILTER (WHERE with_newer > $1))::text AS cutoff
  FROM (SELECT *, sum(bytes) OVER (ORDER BY at DESC NULLS FIRST) AS with_newer FROM aged) running`;

/** They forget what organisation $2 has from up to the time $3. */
const FORGET = [
  forgetDeletedZones('org_id = $2 AND updated_at <= $3', 'forgotten'),
  forgetRollouts('org_id = $2 AND finished_at <= $3'),
  // The zone is locked, so that a rollback cannot read a version that is half gone.
  `WITH last AS (
     SELECT id, old.version FROM zones, LATERAL (
       SELECT max(version) - 1 AS version FROM zone_versions v
       WHERE zone_id = zones.id AND v.created_at <= $3 HAVING count(*) > 1
     ) old
     WHERE ${ZONES_OF_ORG} LIMIT $1 FOR NO KEY UPDATE OF zones SKIP LOCKED
   ), sets AS (
     DELETE FROM record_sets USING last WHERE zone_id = last.id AND until_version <= last.version
   ), versions AS (
     DELETE FROM zone_versions v USING last WHERE zone_id = last.id AND v.version <= last.version
   ) SELECT FROM last`,
];

const FORGET_ANSWERS = `
  UPDATE idempotency_keys SET answer = NULL WHERE org_id = $1 AND created_at <= $2 AND answer IS NOT NULL`;

const FORGET_CERTIFICATES = `
  DELETE FROM certificates c USING zones
  WHERE zones.id = c.zone_id AND org_id = $1 AND private_key IS NULL
    AND NOT EXISTS (SELECT FROM zone_versions WHERE zone_id = c.zone_id AND certificate_id = c.id)`;

interface Measure {
  bytes: number;
  /** Of what cannot go. */
  lasting_bytes: number;
  /** As text, since a Date would lose its microseconds. */
  cutoff: string | null;
}

/** Keeps each organisation's old versions, deleted zones and rollouts within a size, by forgetting the oldest. */
export class HistoryPruner {
  readonly #database: Database;
  readonly #settings: Settings;
  /** By organisation: about how much this replica has added since it last measured. */
  readonly #writtenBytes = new Map<string, number>();
  /** By organisation, so that measuring one takes a tenth of the time at most. */
  readonly #notBeforeMs = new Map<string, number>();
  /** By organisation: when to measure it next. */
  readonly #dueAtMs = new Map<string, number>();

  constructor(database: Database, settings: Settings) {
    this.#database = database;
    this.#settings = settings;
  }

  noteGrowth(orgId: string, bytes: number): void {
    // What was added before this replica started is not known.
    const written = (this.#writtenBytes.get(orgId) ?? Number.POSITIVE_INFINITY) + bytes;
    const isDue = written >= this.#settings.historyBytesPerOrg * SHARE_WRITTEN_BETWEEN;
    if (isDue) this.#dueAtMs.set(orgId, 0);
    this.#writtenBytes.set(orgId, isDue ? 0 : written);
  }

  start(loops: Loops): void {
    loops.start({ task: 'prune history', everyMs: LOOK_FOR_WORK_MS }, async (signal) => {
      for (const [orgId, dueAtMs] of [...this.#dueAtMs]) {
        if (signal.aborted) return;
        const startMs = performance.now();
        if (startMs < Math.max(dueAtMs, this.#notBeforeMs.get(orgId) ?? 0)) continue;
        this.#dueAtMs.delete(orgId);
        const isFull = await this.#prune(orgId, signal).catch((error) => {
          this.#dueAtMs.set(orgId, 0);
          throw error;
        });
        this.#notBeforeMs.set(orgId, startMs + 10 * (performance.now() - startMs));
        // Until it is within the limit, it is measured again as its history ages.
        if (isFull && !this.#dueAtMs.has(orgId)) {
          this.#dueAtMs.set(orgId, startMs + this.#settings.timing.offlineAfterMs / 30);
        }
      }
    });
    // For those that another replica found full, and those from before the limit.
    loops.start({ task: 'look for full histories', everyMs: RECHECK_FULL_MS }, async () => {
      const full = await this.#database.rows<{ org_id: string }>(
        `SELECT org_id FROM org_sizes
         WHERE earlier_history_bytes IS NULL OR lasting_history_bytes > earlier_history_bytes + $1`,
        [this.#settings.historyBytesPerOrg],
      );
      for (const { org_id } of full) this.#dueAtMs.set(org_id, 0);
    });
  }

  /** True if it must be measured again: what cannot be forgotten leaves too little room, or it was over the limit. */
  async #prune(orgId: string, signal: AbortSignal): Promise<boolean> {
    const database = this.#database;
    const { historyLimit } = await readOrgSize(database, this.#settings, orgId);
    const roomBytes = this.#settings.historyBytesPerOrg * SHARE_KEPT_FREE;
    // A node's full listing starts over if a version in it is forgotten meanwhile.
    const graceMs = 3 * this.#settings.timing.offlineAfterMs;
    const measured = await database.rows(MEASURE, [historyLimit - roomBytes, orgId, graceMs]);
    const [{ bytes, lasting_bytes, cutoff }] = measured as [Measure];
    if (cutoff !== null) {
      for (const statement of FORGET) {
        await runInBatches(database, statement, [ITEMS_PER_STATEMENT, orgId, cutoff], signal);
      }
      await database.rows(FORGET_ANSWERS, [orgId, cutoff]);
      await database.rows(FORGET_CERTIFICATES, [orgId]);
      await forgetUnusedContents(database, signal);
    }
    await database.rows(
      `INSERT INTO org_sizes (org_id, size_bytes, lasting_history_bytes) VALUES ($1, 0, $2)
       ON CONFLICT (org_id) DO UPDATE
       SET lasting_history_bytes = $2,
         earlier_history_bytes = coalesce(org_sizes.earlier_history_bytes, $3)`,
      [orgId, lasting_bytes, bytes],
    );
    // A zone that a change had locked was skipped, and that change may be the last.
    return lasting_bytes > historyLimit - roomBytes || bytes > historyLimit;
  }
}
