import { randomBytes } from 'node:crypto';
import {
  type EntryHeader,
  type Moment,
  type StoredEntry,
  type SubjectState,
  toStored,
} from '@tidemark/core';
import { type Settings, unavailable } from '@tidemark/runtime';
import type { Actor } from '../audit/actor.ts';
import type { Database, Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';

/** A transaction that can add to the log. */
export interface LogTransaction extends Transaction {
  actor: Actor;
  settings: Settings;
  /**
   * Takes the head of the log until commit, which is what puts revisions in commit order. So call
   * it after the slow work and after locking any row, and before writing a unique name.
   */
  append<State extends SubjectState>(state: (now: Moment) => State): Promise<EntryHeader & State>;
}

type Announce = (committed: StoredEntry[]) => Promise<void>;

interface HeadRow {
  revision: number;
  mark: string;
  at_ms: number;
}

const LOCK_HEAD = prepared(`
  SELECT revision, mark, greatest(at_ms, (extract(epoch FROM clock_timestamp()) * 1000)::bigint) AS at_ms
  FROM log_head FOR UPDATE`);

const APPEND = prepared(`
  WITH head AS (
    UPDATE log_head SET revision = $1, mark = $2, at_ms = $3, floor = greatest(floor, $1 - $4::bigint)
  ), superseded AS (
    UPDATE log SET superseded_at = $1
    WHERE revision = (SELECT max(revision) FROM log WHERE subject_id = $5)
  )
  INSERT INTO log (revision, mark, subject_id, superseded_at, entry) VALUES ($1, $2, $5, $6, $7)`);

/** The one way to change anything. */
export class LogWriter {
  readonly #database: Database;
  readonly #settings: Settings;
  readonly #announce: Announce;

  constructor(database: Database, settings: Settings, announce: Announce) {
    this.#database = database;
    this.#settings = settings;
    this.#announce = announce;
  }

  async write<Result>(
    actor: Actor,
    work: (transaction: LogTransaction) => Promise<Result>,
  ): Promise<Result> {
    const appended: StoredEntry[] = [];
    const result = await this.#database.transaction((transaction) =>
      work({
        ...transaction,
        actor,
        settings: this.#settings,
        append: async (state) => {
          const entry = await this.#append(transaction, state);
          appended.push(toStored(entry));
          return entry;
        },
      }),
    );
    if (appended.length > 0) await this.#announce(appended);
    return result;
  }

  async #append<State extends SubjectState>(
    transaction: Transaction,
    state: (now: Moment) => State,
  ): Promise<EntryHeader & State> {
    const [head] = await transaction.rows<HeadRow>(LOCK_HEAD);
    if (!head) throw unavailable('The database is being restored.');
    const now = { revision: head.revision + 1, atMs: head.at_ms };
    const mark = randomBytes(8).toString('hex');
    const entry = { ...now, mark, previousMark: head.mark, ...state(now) };
    const supersededAt = entry.deleted ? now.revision : null;
    transaction.send(APPEND, [
      now.revision,
      mark,
      now.atMs,
      this.#settings.logWindow,
      entry.id,
      supersededAt,
      JSON.stringify(toStored(entry)),
    ]);
    return entry;
  }
}
