import type { RecordKey } from '@tidemark/dns';
import type { Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';

// Route 53 clients compare values as text and in order, so a set's row can keep how they were written.

export interface AsWritten extends RecordKey {
  /** A list of objects that each have one of the set's values as `value`, or null for none. */
  json: string | null;
}

// Ordered as in `atEachName`.
const CURRENT_ROW = `LATERAL (
  SELECT ctid FROM record_sets WHERE zone_id = $1 AND name = wanted.name AND until_version IS NULL
    AND type BETWEEN wanted.type AND wanted.type
  ORDER BY type OFFSET 0) sets`;

const SAVE = prepared(`
  UPDATE record_sets SET as_written = given.list FROM (
    SELECT sets.ctid AS place, list
    FROM unnest((SELECT $2::text[]), (SELECT $3::text[]), (SELECT $4::json[])) wanted (name, type, list), ${CURRENT_ROW}
  ) given WHERE ctid = given.place`);

const CARRY_OVER = prepared(`
  UPDATE record_sets SET as_written = (
    SELECT json_agg(item ORDER BY number) FROM json_array_elements(ended.list) WITH ORDINALITY items (item, number)
    JOIN json_array_elements_text(content) kept (value) ON value = item->>'value'
  ) FROM (
    SELECT sets.ctid AS place, wanted.as_written AS list FROM record_sets wanted, ${CURRENT_ROW}
    WHERE wanted.zone_id = $1 AND wanted.until_version = $2 AND wanted.as_written IS NOT NULL
  ) ended WHERE ctid = ended.place`);

export function saveAsWritten(
  transaction: Transaction,
  zoneId: string,
  sets: AsWritten[] = [],
): void {
  if (sets.length === 0) return;
  const columns = (['name', 'type', 'json'] as const).map((column) =>
    sets.map((set) => set[column]),
  );
  transaction.send(SAVE, [zoneId, ...columns]);
}

/** For the values that the version's new rows keep of those that they replace. */
export function carryOverAsWritten(
  transaction: Transaction,
  zoneId: string,
  version: number,
): void {
  transaction.send(CARRY_OVER, [zoneId, version]);
}
