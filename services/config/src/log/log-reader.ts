import type { LogEntry, Position, ZoneEntry } from '@tidemark/core';
import type { HeadAnswer } from '@tidemark/rpc';
import { unavailable } from '@tidemark/runtime';
import { inRecovery, type Queries } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { IS_START_LOGGED, StartNotLogged } from './database-start.ts';

// Each read is one statement, so that it sees one state of the database.

const ENTRIES_PER_READ = 2000;

interface HeadRow extends Position {
  compacted: number;
  /** False while a restore has loaded only one of the two tables. */
  is_whole: boolean;
  /** Checked on every read too, since a pooler can move a connection to another server. */
  in_recovery: boolean;
  is_start_logged: boolean;
}

// Not by the column's name, so that a restored dump of an earlier release is noticed and migrated.
const COMPACTED = "(to_json(head)->>'compacted_revision')::bigint";

const HEAD_COLUMNS = `
  head.revision, head.mark, ${COMPACTED} AS compacted,
  pg_is_in_recovery() AS in_recovery, ${IS_START_LOGGED} AS is_start_logged,
  head.mark = coalesce((SELECT mark FROM log ORDER BY revision DESC LIMIT 1), '') AS is_whole`;

async function readHeadRow<Row extends HeadRow>(
  database: Queries,
  extraColumns: string,
  values: unknown[] = [],
): Promise<Row> {
  const sql = prepared(`SELECT ${HEAD_COLUMNS}, ${extraColumns} FROM log_head head`);
  const [row] = await database.rows<Row>(sql, values);
  if (!row?.is_whole) throw unavailable('The database is being restored.');
  if (row.in_recovery) throw inRecovery();
  if (!row.is_start_logged) throw new StartNotLogged();
  return row;
}

/** The head, and the entries that lead from `position` towards it. */
export async function readAfter(database: Queries, position: Position): Promise<HeadAnswer> {
  const row = await readHeadRow<HeadRow & { known: string | null; entries: LogEntry[] | null }>(
    database,
    `(SELECT mark FROM log WHERE revision = $1) AS known,
     (SELECT json_agg(entry ORDER BY revision) FROM log
      WHERE revision > $1 AND revision <= $1 + ${ENTRIES_PER_READ}) AS entries`,
    [position.revision],
  );
  const isInHistory = position.revision === 0 || row.known === position.mark;
  const canGoOn = isInHistory && position.revision >= row.compacted;
  const head = { revision: row.revision, mark: row.mark };
  return { head, entries: canGoOn ? (row.entries ?? []) : null };
}

/** A snapshot of the log as JSON. The entries stay text, since this process has no use for them. */
export async function readSnapshot(database: Queries, window: number): Promise<Buffer> {
  const { revision, mark, compacted, entries } = await readHeadRow<
    HeadRow & { entries: string | null }
  >(
    database,
    `(SELECT string_agg(entry::text, ',' ORDER BY revision) FROM log
      WHERE superseded_at IS NULL OR superseded_at > ${COMPACTED}) AS entries`,
  );
  const fields = JSON.stringify({ head: { revision, mark }, compactedRevision: compacted, window });
  return Buffer.from(`${fields.slice(0, -1)},"entries":[${entries ?? ''}]}`);
}

export async function readHeadRevision(database: Queries): Promise<number> {
  return (await readHeadRow(database, 'NULL')).revision;
}

export async function readPositionBeforeHead(database: Queries): Promise<Position> {
  const { entry } = await readHeadRow<HeadRow & { entry: LogEntry | null }>(
    database,
    '(SELECT entry FROM log WHERE revision = head.revision) AS entry',
  );
  return { revision: entry ? entry.revision - 1 : 0, mark: entry?.previousMark ?? '' };
}

export async function readDeletedZone(database: Queries, id: string): Promise<ZoneEntry | null> {
  const [row] = await database.rows<{ entry: LogEntry }>(
    'SELECT entry FROM log WHERE subject_id = $1 ORDER BY revision DESC LIMIT 1',
    [id],
  );
  return row?.entry.kind === 'zone' && row.entry.deleted ? row.entry : null;
}
