import { type Logger, ProblemError, unavailable } from '@tidemark/runtime';
import pg from 'pg';
import type { Statement } from './prepared.ts';

export interface Queries {
  rows<Row>(sql: Statement, values?: unknown[]): Promise<Row[]>;
}

/** Writes take one of these, so a change and its log entry cannot use different connections. */
export interface Transaction extends Queries {
  /** Does not wait for the statement. If it fails, so does the next that is awaited, or the commit. */
  send(sql: Statement, values?: unknown[]): void;
}

export interface PoolOptions {
  size: number;
  queryTimeoutMs: number;
  /** Off for a pooler that cannot follow prepared statements. */
  prepares?: boolean;
}

const CONNECT_TIMEOUT_MS = 5000;
const MAX_WAITING_QUERIES = 2000;
const UNIQUE_VIOLATION = '23505';

// A replica that stalls while it holds the head of the log must not hold up the others for long.
// A plan that was made while a table was small must not scan it, or a whole zone, once an import has filled it.
const BEGIN = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off; SET LOCAL jit = off;
  SET LOCAL idle_in_transaction_session_timeout = '8s'; SET LOCAL lock_timeout = '15s'`;

// Connection, read-only or stalled session, sign-in, missing database, deadlock, resources, locks,
// shutdown, system error, and a table or column that is missing while a dump is being restored.
const PASSING_FAULTS = /^(08|25|28|3D|40|53|55|57|58|42P01|42703)/;
// A prepared statement that is gone, is there already, or predates a migration.
const STALE_STATEMENT = /^(26000|42P05|0A000)$/;

// Revisions and times in milliseconds are far below 2^53.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

function classify(error: unknown): unknown {
  if (error instanceof ProblemError) return error;
  if (error instanceof pg.DatabaseError && STALE_STATEMENT.test(error.code ?? '')) {
    const hint = 'If it goes on, a pooler needs TIDEMARK_PREPARED_STATEMENTS=false.';
    return unavailable(`The database refused a prepared statement. ${hint}`, error);
  }
  if (!(error instanceof pg.DatabaseError)) {
    return unavailable('The database cannot be reached, or is too busy.', error);
  }
  const isOurBug = !PASSING_FAULTS.test(error.code ?? '');
  return isOurBug ? error : unavailable(`The database refused (SQLSTATE ${error.code}).`, error);
}

export function inRecovery(): ProblemError {
  return unavailable('The database server is a standby; waiting for the primary.');
}

/** A standby answers reads with the past, and a pool would keep its connections to it for ever. */
async function refuseStandby(client: pg.ClientBase): Promise<void> {
  const { rows } = await client.query('SELECT pg_is_in_recovery() AS in_recovery');
  if (rows[0]?.in_recovery) throw inRecovery();
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof pg.DatabaseError && error.code === UNIQUE_VIOLATION;
}

async function run<Row>(client: pg.Pool | pg.PoolClient, query: pg.QueryConfig): Promise<Row[]> {
  try {
    const results = await client.query(query);
    return [results].flat().at(-1)?.rows ?? [];
  } catch (error) {
    throw classify(error);
  }
}

/** Statements that are sent in one turn of the event loop then share a system call. */
function corkUntilNextTick({
  connection: { stream },
}: pg.PoolClient & Pick<pg.Client, 'connection'>): void {
  stream.cork();
  process.nextTick(() => stream.uncork());
}

function rollBack(client: pg.PoolClient): Promise<boolean> {
  return client.query('ROLLBACK').then(
    () => true,
    () => false,
  );
}

/** A pool of connections. Whatever keeps a query from running is a 503. */
export class Database implements Queries {
  readonly #pool: pg.Pool;
  readonly #prepares: boolean;

  constructor(url: string, options: PoolOptions, logger: Logger) {
    this.#prepares = options.prepares ?? false;
    this.#pool = new pg.Pool({
      connectionString: url,
      application_name: 'tidemark-config',
      max: options.size,
      query_timeout: options.queryTimeoutMs,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      keepAlive: true,
      pipeline: true,
      types,
      onConnect: refuseStandby,
    });
    this.#pool.on('error', (error) => logger.warn({ err: error }, 'lost a database connection'));
    // The pool does not listen to a client that is checked out. Its next query reports the error.
    this.#pool.on('connect', (client) => client.on('error', () => {}));
  }

  async rows<Row>(sql: Statement, values?: unknown[]): Promise<Row[]> {
    this.#shedOverload();
    return run(this.#pool, this.#queryOf(sql, values));
  }

  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    this.#shedOverload();
    const client = await this.#pool.connect().catch((error: unknown) => {
      throw classify(error);
    });
    const queryOf = this.#queryOf.bind(this);
    let isBroken = false;
    let isOver = false;
    let previous: Promise<unknown> = Promise.resolve();

    async function runInOrder<Row>(sql: Statement, values?: unknown[]): Promise<Row[]> {
      // Work that runs side by side can outlast a failure, and the connection is then another's.
      if (isOver) throw new Error('The transaction has ended');
      corkUntilNextTick(client as pg.PoolClient & pg.Client);
      const answer = run<Row>(client, queryOf(sql, values));
      // After a failure the rest only say that the transaction is aborted, so the first is reported.
      answer.catch(() => {});
      try {
        await previous;
        return await answer;
      } catch (error) {
        isBroken ||= !(error instanceof pg.DatabaseError);
        throw error;
      }
    }

    function rows<Row>(sql: Statement, values?: unknown[]): Promise<Row[]> {
      const answer = runInOrder<Row>(sql, values);
      answer.catch(() => {});
      previous = answer;
      return answer;
    }

    try {
      // Awaited, since what followed a BEGIN that failed would commit by itself.
      await rows(BEGIN);
      const result = await work({ rows, send: rows });
      await rows('COMMIT');
      return result;
    } catch (error) {
      isOver = true;
      if (!isBroken) isBroken = !(await rollBack(client));
      throw error;
    } finally {
      isOver = true;
      client.release(isBroken);
    }
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  #queryOf(sql: Statement, values?: unknown[]): pg.QueryConfig & { query_timeout?: number } {
    if (typeof sql === 'string') return { text: sql, values };
    if ('timeoutMs' in sql) return { text: sql.text, values, query_timeout: sql.timeoutMs };
    return { name: this.#prepares ? sql.name : undefined, text: sql.text, values };
  }

  #shedOverload(): void {
    if (this.#pool.waitingCount < MAX_WAITING_QUERIES) return;
    throw unavailable('The config service is overloaded.');
  }
}
