import type { RecordSet } from '@tidemark/contracts';
import { DnsError } from '../error.ts';
import { fullOwnerName, normaliseFullName } from '../names/names.ts';
import { spellGenericData } from '../records/generic.ts';
import { recordTypeOf } from '../records/signed.ts';
import { stringsOf, txtOf, txtValuesOf } from '../records/txt.ts';
import { isDnssecType, spellType, typeCodeOf } from '../records/types.ts';
import { encodeFields, normaliseValue } from '../records/values.ts';
import { concatBytes, integerBytes, nameBytes, Wire } from '../records/wire.ts';
import { fromBase64 } from '../text/binary.ts';
import { CLASS, type ResourceRecord, TYPE } from './message.ts';

// Between our record sets and the records of a message.

/** The serial and four timers. */
const SOA_NUMBERS = 5;

export function typeOfCode(code: number): string {
  return spellType(`TYPE${code}`);
}

function encodeSoa(value: string): Uint8Array {
  const [server = '', mailbox = '', ...numbers] = value.split(' ');
  const names = [server, mailbox].map((name) => nameBytes(normaliseFullName(name)));
  return concatBytes([...names, ...numbers.map((number) => integerBytes(Number(number), 32))]);
}

/** `value` is canonical. */
export function encodeValue(type: string, value: string): Uint8Array {
  if (type === 'SOA') return encodeSoa(value);
  if (isDnssecType(type)) return fromBase64(value, 'data');
  if (type === 'TXT')
    return concatBytes(stringsOf(value).flatMap((string) => [[string.length], string]));
  return encodeFields(type, value);
}

/** The canonical value. Throws a `DnsError` for one that could not be stored. */
export function decodeValue({ type, data }: Pick<ResourceRecord, 'type' | 'data'>): string {
  const wire = new Wire(data);
  if (type === TYPE.SOA) {
    const names = [wire.name(), wire.name()];
    return [...names, ...Array.from({ length: SOA_NUMBERS }, () => wire.integer(32))].join(' ');
  }
  const name = typeOfCode(type);
  if (name !== 'TXT') return normaliseValue(name, spellGenericData(data), '');
  if (wire.done) throw new DnsError('a TXT record has no string');
  return txtOf(wire.list(() => wire.string()));
}

/** `set` is as a node gets it. */
export function recordsOf(set: RecordSet, zone: string): ResourceRecord[] {
  const type = recordTypeOf(set.type);
  const head = {
    name: fullOwnerName(set.name, zone),
    type: typeCodeOf(type),
    class: CLASS.internet,
    ttl: set.ttl,
  };
  const values = set.type === 'TXT' ? txtValuesOf(set) : set.content;
  return values.map((value) => ({ ...head, data: encodeValue(type, value) }));
}

/** Of the zone's SOA record among these, or null. */
export function serialAmong(records: ResourceRecord[], zone: string): number | null {
  const soa = records.find(({ name, type }) => name === zone && type === TYPE.SOA);
  if (!soa || soa.data.length < 4 * SOA_NUMBERS) return null;
  return new Wire(soa.data.subarray(-4 * SOA_NUMBERS)).integer(32);
}

/** Serials wrap, RFC 1982. */
export function isLaterSerial(serial: number, other: number): boolean {
  return ((serial - other) | 0) > 0;
}
