import { DnsError } from '../error.ts';
import { toHex } from '../text/binary.ts';
import { type Fields, parseInteger } from './fields.ts';

const MARK = '\\#';

/** The data of a value in RFC 3597's form, `\# length hex`; null for any other form. */
export function readGenericData(fields: Fields): Uint8Array | null {
  const first = fields.peek();
  if (first?.kind !== 'word' || first.text !== MARK) return null;
  fields.word('mark');
  const length = parseInteger(fields.word('length'), 'length', 65535);
  const data = fields.peek() ? fields.hex('data') : new Uint8Array();
  if (data.length !== length) {
    throw new DnsError(`the length is given as ${length}, but the data has ${data.length} bytes`);
  }
  return data;
}

export function spellGenericData(data: Uint8Array): string {
  return `${MARK} ${data.length} ${toHex(data)}`.trimEnd();
}
