import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { RecordSet, ZoneBody } from '@tidemark/contracts';

export const BAD_SUFFIX = '-bad';
export const BULKY_PREFIX = 'write-bulky-';

// Three such zones exceed a page of a listing, and a NATS message.
const BULKY_RECORD_SETS = 180;
const BULKY_VALUE_BYTES = 2000;

export function isBad(write: string): boolean {
  return write.endsWith(BAD_SUFFIX);
}

function textRecord(name: string, text: string): RecordSet {
  return { name, type: 'TXT', ttl: 300, content: [text] };
}

/** A zone's whole content after a write, by name. No two writes give the same. */
export function recordsOf(write: string): RecordSet[] {
  const length = write.startsWith(BULKY_PREFIX) ? BULKY_RECORD_SETS : 0;
  const filling = Array.from({ length }, (_unused, place) => {
    const noise = createHash('shake128', { outputLength: BULKY_VALUE_BYTES });
    return textRecord(`filling-${1000 + place}`, noise.update(write + place).digest('hex'));
  });
  return [textRecord('begin', write), ...filling, textRecord('last', write)];
}

/** The write whose content a body has. A partial or mixed body belongs to no write. */
export function writeOf({ records }: ZoneBody): string {
  const write = records[0]?.content[0] ?? '';
  return isDeepStrictEqual(records, recordsOf(write)) ? write : `damaged ${write}`;
}
