import type { RecordEdit, RecordSetInput, SettingsChange } from '@tidemark/contracts';
import {
  DnsError,
  normaliseOrigin,
  normaliseOwnerName,
  normaliseType,
  normaliseValue,
  sortContent,
} from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';

// What users wrote, in its one canonical spelling, or a 422 that names the field.

export interface RecordKey {
  name: string;
  type: string;
}

export function keyOf({ name, type }: RecordKey): string {
  return `${type} ${name}`;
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

export function normaliseEdit(edit: RecordEdit, zone: string, prefix = ''): RecordEdit {
  const key = normaliseKey(edit, zone, prefix);
  const readValue = (field: string, value: string): string =>
    inField(prefix + field, () => normaliseValue(key.type, value, zone));

  switch (edit.op) {
    case 'delete':
      return { ...edit, ...key };
    case 'set': {
      const values = edit.content.map((value, place) => readValue(`content[${place}]`, value));
      return { ...edit, ...key, content: sortContent(values) };
    }
    default:
      return { ...edit, ...key, value: readValue('value', edit.value) };
  }
}

/** A new zone's records. Of two sets with the same name and type, one would be lost unseen. */
export function normaliseRecords(records: RecordSetInput[], zone: string): RecordEdit[] {
  const places = new Map<string, number>();
  return records.map((record, place) => {
    const edit = normaliseEdit({ ...record, op: 'set' }, zone, `records[${place}].`);
    const earlier = places.get(keyOf(edit));
    if (earlier !== undefined) {
      const message = `repeats ${edit.name}/${edit.type} of records[${earlier}]; give its values in one set`;
      throw invalid([{ field: `records[${place}]`, message }]);
    }
    places.set(keyOf(edit), place);
    return edit;
  });
}

export function normaliseSettings(settings: SettingsChange): SettingsChange {
  const { origin } = settings;
  if (typeof origin !== 'string') return settings;
  return { ...settings, origin: inField('settings.origin', () => normaliseOrigin(origin)) };
}
