import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { RolloutEntry } from '@tidemark/core';
import { findPrograms } from '@tidemark/embedded';
import { query } from '../../support/embedded-clients.ts';
import { FOR_EVER_MS, type LoggedRollout, type LogRow, type Timeline } from '../history.ts';
import { contentOf } from '../lineage.ts';

const LIVE = 'faults';
const RESTORED = 'faults_restored';
const UNDONE = 'faults_undone';

const READ_LOG = `
  SELECT log.revision::integer, log.mark, entry->'atMs' AS "atMs", entry->'kind' AS kind,
    subject_id AS id, entry->'pool' AS pool, entry->'pools' AS pools, entry->'deleted' AS deleted,
    entry->'name' AS name, entry->'superseded' AS superseded, entry->'zoneId' AS "zoneId",
    versions.settings->>'origin' IS NOT NULL AS "hasOrigin", versions.version, versions.reason AS write,
    CASE WHEN entry->>'kind' = 'rollout' THEN entry END AS rollout
  FROM log LEFT JOIN zone_versions versions ON versions.mark = log.mark
  WHERE log.revision > `;

export function withDatabase(serverUrl: string, name = LIVE): string {
  const url = new URL(serverUrl);
  url.pathname = name;
  return url.href;
}

function rolloutRowOf(row: LogRow, entry: RolloutEntry, log: LogRow[]): LoggedRollout {
  const { zoneId, state, why, version, plan, isResumed } = entry;
  // An entry names a node by the revision that added it.
  const idsOf = (numbers: number[]): string[] => numbers.map((number) => log[number - 1].id);
  return {
    revision: row.revision,
    mark: row.mark,
    atMs: row.atMs,
    id: row.id,
    kind: 'rollout',
    zoneId,
    edit: plan.checks[0].path.slice(1),
    state,
    why,
    withdrawn: state === 'aborted' && entry.deleted,
    version,
    bakeMs: plan.bakeMs,
    manual: plan.manual,
    waves: entry.waves.map(({ nodes, ...wave }) => ({ ...wave, nodeIds: idsOf(nodes) })),
    isResumed,
    excusedIds: idsOf(entry.excused),
  };
}

async function extendLog(log: LogRow[], databaseUrl: string): Promise<LogRow[]> {
  const { rows } = await query(databaseUrl, `${READ_LOG} ${log.length} ORDER BY log.revision`);
  for (const { rollout, ...row } of rows) {
    if (row.kind === 'zone') row.content = contentOf(row, log);
    log[row.revision - 1] = rollout ? rolloutRowOf(row, rollout, log) : row;
  }
  return log;
}

/** The harness's own way into Postgres: it reads the truth, dumps and restores. */
export class Database {
  #serverUrl: string;
  readonly #dumpFile: string;
  readonly #timelines: Timeline[];
  #timeline: Timeline = { fromMs: 0, untilMs: FOR_EVER_MS, restoredTo: 0, log: [] };

  constructor(serverUrl: string, folder: string, timelines: Timeline[]) {
    this.#serverUrl = serverUrl;
    this.#dumpFile = join(folder, 'dump.sql');
    this.#timelines = timelines;
    timelines.push(this.#timeline);
  }

  async create(): Promise<void> {
    await this.#administer(`CREATE DATABASE ${LIVE}`);
  }

  /** Brings the present timeline up to date, and returns its log. */
  async readLog(name = LIVE): Promise<LogRow[]> {
    const { log } = this.#timeline;
    return extendLog(log, withDatabase(this.#serverUrl, name));
  }

  async dump(): Promise<void> {
    await this.#run('pg_dump', LIVE, '--file', this.#dumpFile);
  }

  /** Loads the dump beside the live database, and swaps the two under the running services. */
  async restore(): Promise<void> {
    await this.#administer(`CREATE DATABASE ${RESTORED}`);
    await this.#run('psql', RESTORED, '-X', '--set=ON_ERROR_STOP=1', '--file', this.#dumpFile);
    const log = await extendLog([], withDatabase(this.#serverUrl, RESTORED));

    await this.#administer(
      `ALTER DATABASE ${LIVE} ALLOW_CONNECTIONS false`,
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${LIVE}'`,
      `ALTER DATABASE ${LIVE} RENAME TO ${UNDONE}`,
      `ALTER DATABASE ${UNDONE} ALLOW_CONNECTIONS true`,
    );
    this.#timeline.untilMs = Date.now();
    await this.readLog(UNDONE);

    this.#timeline = { fromMs: Date.now(), untilMs: FOR_EVER_MS, restoredTo: log.length, log };
    this.#timelines.push(this.#timeline);
    await this.#administer(
      `ALTER DATABASE ${RESTORED} RENAME TO ${LIVE}`,
      `DROP DATABASE ${UNDONE}`,
    );
  }

  /**
   * Begins a timeline on a standby, whose primary has just died. Call the result once the old
   * primary is up again: it completes the old timeline, and finds where the two part.
   */
  moveTo(standbyUrl: string): () => Promise<void> {
    const [ended, oldUrl] = [this.#timeline, this.#serverUrl];
    ended.untilMs = Date.now();
    const begun: Timeline = { fromMs: Date.now(), untilMs: FOR_EVER_MS, restoredTo: 0, log: [] };
    this.#timeline = begun;
    this.#timelines.push(begun);
    this.#serverUrl = standbyUrl;

    return async () => {
      await extendLog(ended.log, withDatabase(oldUrl));
      const log = await this.readLog();
      const shared = log.filter(({ revision, mark }) => ended.log[revision - 1]?.mark === mark);
      begun.restoredTo = shared.length;
    };
  }

  async #administer(...statements: string[]): Promise<void> {
    for (const sql of statements) await query(this.#serverUrl, sql);
  }

  async #run(program: 'pg_dump' | 'psql', name: string, ...args: string[]): Promise<void> {
    const { path, env } = (await findPrograms([program]))[program];
    const url = withDatabase(this.#serverUrl, name);
    await promisify(execFile)(path, [...args, url], { env: { ...process.env, ...env } });
  }
}
