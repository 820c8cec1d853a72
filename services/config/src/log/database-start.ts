import { ProblemError, SharedRun } from '@tidemark/runtime';
import type { Database } from '../database/database.ts';
import { migrate } from '../database/migrate.ts';
import { SYSTEM } from './actor.ts';
import type { LogTransaction, LogWriter } from './log-writer.ts';

const SUBJECT_ID = '00000000-0000-0000-0000-000000000000';

// A failover or a restore from files starts a new server, and a dump makes new tables.
export const INSTANCE = `concat_ws(' ',
  extract(epoch FROM pg_postmaster_start_time()),
  (SELECT oid FROM pg_database WHERE datname = current_database()),
  'log_head'::regclass::oid)`;

export const IS_START_LOGGED = `${INSTANCE} IS NOT DISTINCT FROM
  (SELECT entry->>'instance' FROM log WHERE subject_id = '${SUBJECT_ID}' ORDER BY revision DESC LIMIT 1)`;

export class StartNotLogged extends ProblemError {
  constructor() {
    super('unavailable', 'The database has just been started or restored.', {
      retryAfterSeconds: 1,
    });
  }
}

async function logStart(transaction: LogTransaction): Promise<void> {
  transaction.send('SELECT FROM log_head FOR UPDATE');
  const [row] = await transaction.rows<{ instance: string; is_logged: boolean }>(
    `SELECT ${INSTANCE} AS instance, ${IS_START_LOGGED} AS is_logged`,
  );
  if (!row || row.is_logged) return;
  const { instance } = row;
  await transaction.append(() => ({ kind: 'database', id: SUBJECT_ID, instance, deleted: false }));
}

/**
 * Logs each start of the database before any head is served from it. A restore leaves no other
 * trace in the log, and nodes may hold zones through the changes that it undid.
 */
export class DatabaseStart {
  readonly #logging: SharedRun;

  constructor(database: Database, log: LogWriter) {
    this.#logging = new SharedRun(async () => {
      // The dump may be of an earlier release.
      await migrate(database);
      await log.write(SYSTEM, logStart);
    });
  }

  async loggedBefore<Result>(readHead: () => Promise<Result>): Promise<Result> {
    try {
      return await readHead();
    } catch (error) {
      if (!(error instanceof StartNotLogged)) throw error;
      await this.#logging.run();
      return readHead();
    }
  }
}
