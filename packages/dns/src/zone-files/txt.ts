import { DnsError, quote } from '../error.ts';
import type { Fields } from '../records/fields.ts';
import { readGenericData } from '../records/generic.ts';
import { txtOf } from '../records/txt.ts';
import { Wire } from '../records/wire.ts';

function readStrings(fields: Fields): Uint8Array[] {
  const data = readGenericData(fields);
  if (data) {
    const wire = new Wire(data);
    return wire.list(() => wire.string());
  }
  const strings: Uint8Array[] = [];
  for (let token = fields.peek(); token; token = fields.peek()) {
    if (token.kind === 'word' && /^[“”„]/.test(token.text)) {
      throw new DnsError(
        `${quote(token.text)} starts with a typographic quote: use a straight one`,
      );
    }
    strings.push(fields.bytes('text'));
  }
  return strings;
}

export function readTxt(fields: Fields): string {
  const strings = readStrings(fields);
  if (strings.length === 0) throw new DnsError('the text is missing');
  return txtOf(strings);
}
