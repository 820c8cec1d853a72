import { randomBytes } from 'node:crypto';
import type { EntryHeader, LogEntry, Moment, SubjectState } from '@tidemark/core';
import { type Settings, unavailable } from '@tidemark/runtime';
import type { Database, Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import type { Actor } from './actor.ts';

interface Limits {
  settings: Settings;
  history: { noteGrowth(orgId: string, bytes: number): void };
}

/** A transaction that can add to the log. */
export interface LogTransaction extends Transaction, Limits {
  actor: Actor;
  /**
   * Takes the head of the log until commit, which is what puts revisions in commit order. So call
   * it after the slow work and after locking any row, and before writing a unique name.
   */
  append<State extends SubjectState>(state: (now: Moment) => State): Promise<EntryHeader & State>;
  /**
   * The same for a state that is the same at any moment. It waits for nothing, so the head is not
   * held across a round trip. Returns the entry's mark.
   */
  sendEntry(state: SubjectState): string;
}

type Announce = (committed: LogEntry[]) => Promise<void>;

interface HeadRow {
  revision: number;
  mark: string;
  at_ms: number;
}

/** The time of the entry that the transaction has just added, for a statement that follows it. */
export const LOGGED_AT = "(SELECT timestamptz 'epoch' + at_ms * interval '1 ms' FROM log_head)";

const NEXT_AT_MS = 'greatest(at_ms, (extract(epoch FROM clock_timestamp()) * 1000)::bigint)';

const LOCK_HEAD = prepared(
  `SELECT revision, mark, ${NEXT_AT_MS} AS at_ms FROM log_head FOR UPDATE`,
);

// It puts the header in front of the state's fields ($6). Without a head, as in a restore, it fails.
const APPEND = prepared(`
  WITH head AS (
    UPDATE log_head SET revision = revision + 1, mark = $1, at_ms = coalesce($2, ${NEXT_AT_MS}),
      compacted_revision = greatest(compacted_revision, revision + 1 - $3)
    RETURNING revision, at_ms
  ), superseded AS (
    UPDATE log SET superseded_at = (SELECT revision FROM head)
    WHERE revision = (SELECT max(revision) FROM log WHERE subject_id = $4)
  )
  INSERT INTO log (revision, mark, subject_id, superseded_at, entry)
  SELECT revision, $1, $4, CASE WHEN $5 THEN revision END,
    format('{"revision":%s,"atMs":%s,"mark":"%s","previousMark":"%s",%s}',
      revision, at_ms, $1::text, (SELECT mark FROM log_head), $6::text)::json
  FROM (SELECT) always LEFT JOIN head ON true
  RETURNING entry`);

/** The one way to change anything. */
export class LogWriter {
  readonly #database: Database;
  readonly #limits: Limits;
  readonly #announce: Announce;

  constructor(database: Database, limits: Limits, announce: Announce) {
    this.#database = database;
    this.#limits = limits;
    this.#announce = announce;
  }

  async write<Result>(
    actor: Actor,
    work: (transaction: LogTransaction) => Promise<Result>,
  ): Promise<Result> {
    const appended: Promise<{ entry: LogEntry }[]>[] = [];
    const result = await this.#database.transaction((transaction) => {
      const insert = (state: SubjectState, atMs: number | null): string => {
        const mark = randomBytes(8).toString('hex');
        const fields = JSON.stringify(state).slice(1, -1);
        const values = [
          mark,
          atMs,
          this.#limits.settings.logWindow,
          state.id,
          state.deleted,
          fields,
        ];
        appended.push(transaction.rows(APPEND, values));
        return mark;
      };
      return work({
        ...transaction,
        actor,
        ...this.#limits,
        async append(stateAt) {
          const [head] = await transaction.rows<HeadRow>(LOCK_HEAD);
          if (!head) throw unavailable('The database is being restored.');
          const now = { revision: head.revision + 1, atMs: head.at_ms };
          const state = stateAt(now);
          return { ...now, mark: insert(state, now.atMs), previousMark: head.mark, ...state };
        },
        sendEntry(state) {
          // A statement of its own, so that the next one sees all that was committed before it.
          transaction.send(LOCK_HEAD);
          return insert(state, null);
        },
      });
    });
    const entries = (await Promise.all(appended)).flat().map(({ entry }) => entry);
    if (entries.length > 0) await this.#announce(entries);
    return result;
  }
}
