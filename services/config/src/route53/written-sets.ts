import type { RecordSet } from '@tidemark/contracts';
import { keyOf, type RecordKey } from '@tidemark/dns';
import type { AsWritten } from '../zones/as-written.ts';
import { shareThread } from '../zones/time-slices.ts';
import { writeValue } from './notation.ts';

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
  const known = new Set(as_written?.map(({ value }) => value));
  const others = content
    .filter((value) => !known.has(value))
    .map((value) => ({ value, text: writeValue(type, value) }));
  return { name, type, ttl, values: [...(as_written ?? []), ...others] };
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

/** Of the sets whose rows would otherwise list them in another way. */
export async function diffAsWritten(
  before: StoredSet[],
  after: WrittenSet[],
): Promise<AsWritten[]> {
  const stored = new Map(before.map((set) => [keyOf(set), set.as_written]));
  const changed: AsWritten[] = [];
  for (const set of after.filter(({ values }) => values.length > 0)) {
    const [old, json] = [stored.get(keyOf(set)), worthKeeping(set)].map((list) =>
      list ? JSON.stringify(list) : null,
    );
    if (json !== old) changed.push({ name: set.name, type: set.type, json: json ?? null });
    await shareThread();
  }
  return changed;
}
