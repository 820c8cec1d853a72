import { FILE_TYPE, parseFileValue, type RecordSet } from '@tidemark/contracts';
import { unavailable } from '@tidemark/runtime';
import type { Queries, Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';

/** Files' bytes, by their hash. */
export type Contents = Map<string, Buffer>;

/** Of a row of `record_sets` that is a file. */
export const FILE_SIZE = "split_part(content->>0, ' ', 2)::integer";

export function hashOf({ content }: Pick<RecordSet, 'content'>): string {
  return parseFileValue(content).sha256;
}

/** It leaves out those that the bundle does not have. */
export async function readContents(
  database: Queries,
  zoneId: string,
  hashes: string[],
): Promise<Contents> {
  if (hashes.length === 0) return new Map();
  const rows = await database.rows<{ sha256: string; bytes: Buffer }>(
    'SELECT sha256, bytes FROM file_contents WHERE zone_id = $1 AND sha256 = ANY($2)',
    [zoneId, hashes],
  );
  return new Map(rows.map(({ sha256, bytes }) => [sha256, bytes]));
}

export async function readSizes(
  database: Queries,
  zoneId: string,
  hashes: string[],
): Promise<Map<string, number>> {
  if (hashes.length === 0) return new Map();
  const rows = await database.rows<{ sha256: string; size: number }>(
    'SELECT sha256, octet_length(bytes) AS size FROM file_contents WHERE zone_id = $1 AND sha256 = ANY($2)',
    [zoneId, hashes],
  );
  return new Map(rows.map(({ sha256, size }) => [sha256, size]));
}

export function saveContents(transaction: Transaction, zoneId: string, contents?: Contents): void {
  const sql = prepared('INSERT INTO file_contents VALUES ($1, $2, $3) ON CONFLICT DO NOTHING');
  for (const [sha256, bytes] of contents ?? []) transaction.send(sql, [zoneId, sha256, bytes]);
}

export function contentIn(contents: Contents, file: Pick<RecordSet, 'content'>): Buffer {
  const bytes = contents.get(hashOf(file));
  // A restore loads one table at a time.
  if (!bytes) throw unavailable("A file's content is missing. The database may be being restored.");
  return bytes;
}

/** The files as a node gets them. */
export async function withContents(
  database: Queries,
  zoneId: string,
  files: RecordSet[],
): Promise<RecordSet[]> {
  const contents = await readContents(database, zoneId, files.map(hashOf));
  return files.map((file) => ({ ...file, data: contentIn(contents, file).toString('base64') }));
}

export async function sumFileSizes(database: Queries, zoneId: string): Promise<number> {
  const [row] = await database.rows<{ bytes: number | null }>(
    `SELECT sum(${FILE_SIZE}) AS bytes FROM record_sets
     WHERE zone_id = $1 AND until_version IS NULL AND type = '${FILE_TYPE}'`,
    [zoneId],
  );
  return row?.bytes ?? 0;
}
