import { LIMITS, type RecordEdit, type RecordSetInput } from '@tidemark/contracts';
import {
  DnsError,
  keyOf,
  normaliseOwnerName,
  normaliseType,
  normaliseValue,
  type RecordKey,
  sortContent,
} from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import { shareThread } from './time-slices.ts';

// What users wrote, in its one canonical spelling, or a 422 that names the field.

export function parseKey(key: string): RecordKey {
  const space = key.indexOf(' ');
  return { type: key.slice(0, space), name: key.slice(space + 1) };
}

export function inField<Result>(field: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw error instanceof DnsError ? invalid([{ field, message: error.message }]) : error;
  }
}

/** `prefix` locates the edit in the request: `changes[2].`, or nothing for a single record set. */
export function normaliseKey(key: RecordKey, zone: string, prefix = ''): RecordKey {
  return {
    name: inField(`${prefix}name`, () => normaliseOwnerName(key.name, zone)),
    type: inField(`${prefix}type`, () => normaliseType(key.type)),
  };
}

export async function normaliseEdit(
  edit: RecordEdit,
  zone: string,
  prefix = '',
): Promise<RecordEdit> {
  const key = normaliseKey(edit, zone, prefix);
  const readValue = (field: string, value: string): string =>
    inField(prefix + field, () => normaliseValue(key.type, value, zone));

  switch (edit.op) {
    case 'delete':
      return { ...edit, ...key };
    case 'set': {
      const values: string[] = [];
      for (const [place, value] of edit.content.entries()) {
        values.push(readValue(`content[${place}]`, value));
        await shareThread();
      }
      return { ...edit, ...key, content: sortContent(values) };
    }
    default:
      return { ...edit, ...key, value: readValue('value', edit.value) };
  }
}

export async function normaliseEdits(changes: RecordEdit[], zone: string): Promise<RecordEdit[]> {
  const edits: RecordEdit[] = [];
  for (const [place, edit] of changes.entries()) {
    edits.push(await normaliseEdit(edit, zone, `changes[${place}].`));
    await shareThread();
  }
  return edits;
}

/** Refuses a change as soon as a part of its result is too large, to spare the work on the rest. */
export function checkRecordCount(countSoFar: number): void {
  if (countSoFar <= LIMITS.recordsPerZone) return;
  const message = `the zone would have more than ${LIMITS.recordsPerZone} records`;
  throw invalid([{ field: 'records', message }], 'limit_exceeded');
}

/** A new zone's records. Of two sets with the same name and type, one would be lost unseen. */
export async function normaliseRecords(
  records: RecordSetInput[],
  zone: string,
): Promise<RecordEdit[]> {
  const edits: RecordEdit[] = [];
  const places = new Map<string, number>();
  let recordCount = 0;
  for (const [place, record] of records.entries()) {
    const edit = await normaliseEdit({ ...record, op: 'set' }, zone, `records[${place}].`);
    const earlier = places.get(keyOf(edit));
    if (earlier !== undefined) {
      const message = `repeats ${edit.name}/${edit.type} of records[${earlier}]; give its values in one set`;
      throw invalid([{ field: `records[${place}]`, message }]);
    }
    places.set(keyOf(edit), place);
    edits.push(edit);
    if (edit.op === 'set') recordCount += edit.content.length;
    checkRecordCount(recordCount);
  }
  return edits;
}
