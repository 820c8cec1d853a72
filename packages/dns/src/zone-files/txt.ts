import { DnsError, quote } from '../error.ts';
import { type Fields, STRING_BYTES } from '../records/fields.ts';
import { readGenericData } from '../records/generic.ts';
import { checkTxt } from '../records/txt.ts';
import { Wire } from '../records/wire.ts';
import { decodeUtf8 } from '../text/binary.ts';
import { quotedString } from '../text/escapes.ts';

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

function concatenate(strings: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(strings.reduce((sum, string) => sum + string.length, 0));
  let offset = 0;
  for (const string of strings) {
    bytes.set(string, offset);
    offset += string.length;
  }
  return bytes;
}

/** Every string but the last is full, and the last is empty only when it is the only one. */
function isSplitAsServed(strings: Uint8Array[]): boolean {
  const leading = strings.slice(0, -1);
  const endsInEmpty = leading.length > 0 && strings.at(-1)?.length === 0;
  return !endsInEmpty && leading.every(({ length }) => length === STRING_BYTES);
}

/** Joins a TXT record's strings into its plain text. */
export function readTxt(fields: Fields): string {
  const strings = readStrings(fields);
  if (strings.length === 0) throw new DnsError('the text is missing');
  const bytes = concatenate(strings);
  const text = decodeUtf8(bytes);
  if (text === null) {
    const shown = quote(quotedString(bytes).slice(1, -1));
    throw new DnsError(`${shown} is not UTF-8, and a TXT value is stored as text`);
  }
  if (!isSplitAsServed(strings)) {
    fields.notices.push(
      `the strings of a TXT record were joined with nothing between them, and are served split every ${STRING_BYTES} bytes`,
    );
  }
  checkTxt(text);
  return text;
}
