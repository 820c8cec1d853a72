import type { RecordSet } from '@tidemark/contracts';
import { keyOf, type RecordKey } from '@tidemark/dns';
import type { Transaction } from '../database/database.ts';
import { prepared } from '../database/prepared.ts';
import { writeValue } from './notation.ts';

// Clients compare values as text and in order, so a set's row keeps how they were written. Any other
// change of the set makes a new row without that.

export interface WrittenValue {
  /** In our one spelling. */
  value: string;
  text: string;
  /** To Route 53, a value with a `SetIdentifier` is a record set of its own. Edges serve them all as one. */
  setId?: string;
}

export interface StoredSet extends RecordSet {
  as_written?: WrittenValue[] | null;
}

export interface WrittenSet extends RecordKey {
  ttl: number;
  values: WrittenValue[];
}

export function toWrittenSet({ name, type, ttl, content, as_written }: StoredSet): WrittenSet {
  const values = as_written ?? content.map((value) => ({ value, text: writeValue(type, value) }));
  return { name, type, ttl, values };
}

/** Null where the set would be listed just so anyway, as most are. */
function worthKeeping({ type, values }: WrittenSet): WrittenValue[] | null {
  const isPlain = values.every(
    ({ value, text, setId }, place) =>
      setId === undefined &&
      text === writeValue(type, value) &&
      (values[place - 1]?.value ?? '') <= value,
  );
  return isPlain ? null : values;
}

// Ordered as in `atEachName`.
const SAVE = prepared(`
  UPDATE record_sets SET as_written = given.as_written FROM (
    SELECT sets.ctid AS place, wanted.as_written
    FROM unnest((SELECT $2::text[]), (SELECT $3::text[]), (SELECT $4::json[])) wanted (name, type, as_written), LATERAL (
      SELECT ctid FROM record_sets WHERE zone_id = $1 AND name = wanted.name AND until_version IS NULL
        AND type BETWEEN wanted.type AND wanted.type
      ORDER BY type OFFSET 0) sets
  ) given WHERE ctid = given.place`);

/** After the change's records are written. `before` has the rows that it may have left as they were. */
export function saveAsWritten(
  transaction: Transaction,
  zoneId: string,
  sets: WrittenSet[],
  before: StoredSet[],
): void {
  const hadOne = new Set(before.filter(({ as_written }) => as_written).map(keyOf));
  const rows = sets
    .map((set) => ({ ...set, kept: worthKeeping(set) }))
    .filter((set) => set.kept || hadOne.has(keyOf(set)));
  if (rows.length === 0) return;
  transaction.send(SAVE, [
    zoneId,
    rows.map(({ name }) => name),
    rows.map(({ type }) => type),
    rows.map(({ kept }) => kept && JSON.stringify(kept)),
  ]);
}
