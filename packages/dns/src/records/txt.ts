import type { RecordSet } from '@tidemark/contracts';
import { DnsError, quote } from '../error.ts';
import { decodeUtf8 } from '../text/binary.ts';
import { quotedString, unescapeBytes, utf8Bytes } from '../text/escapes.ts';
import { STRING_BYTES } from './fields.ts';
import { concatBytes } from './wire.ts';

// A TXT value is plain text, which is served in strings of 255 bytes. Where the strings are others,
// as for DNS-SD, it is a list of them in zone-file notation: ("txtvers=1" "path=/").

const NEEDS_ESCAPE = /[^ -~]|["\\]/;
const STRING = /"([^"\\]*(?:\\.[^"\\]*)*)"/gs;
const STRING_LIST = new RegExp(String.raw`^\(\s*(?:${STRING.source}\s*)+\)$`, 's');

function isList(value: string): boolean {
  return value.startsWith('(') && STRING_LIST.test(value);
}

function splitLong(bytes: Uint8Array): Uint8Array[] {
  const strings = [bytes.subarray(0, STRING_BYTES)];
  for (let start = STRING_BYTES; start < bytes.length; start += STRING_BYTES) {
    strings.push(bytes.subarray(start, start + STRING_BYTES));
  }
  return strings;
}

export function stringsOf(value: string): Uint8Array[] {
  if (!isList(value)) return splitLong(utf8Bytes(value));
  return [...value.matchAll(STRING)].flatMap(([, text = '']) => splitLong(unescapeBytes(text)));
}

function joinStrings(strings: Uint8Array[]): string {
  const bytes = concatBytes(strings);
  const text = decodeUtf8(bytes);
  if (text !== null) return checkText(text);
  const shown = quote(quotedString(bytes).slice(1, -1));
  throw new DnsError(`${shown} is not UTF-8, and a TXT value is stored as text`);
}

function checkText(text: string): string {
  if (!text.includes('\0')) return text;
  throw new DnsError(`${quote(text)} holds a NUL character, which cannot be stored`);
}

/** Every string but the last is full, and the last is empty only when it is the only one. */
function isSplitAsText(strings: Uint8Array[]): boolean {
  const leading = strings.slice(0, -1);
  const endsInEmpty = leading.length > 0 && strings.at(-1)?.length === 0;
  return !endsInEmpty && leading.every(({ length }) => length === STRING_BYTES);
}

/** The canonical value with these strings. */
export function txtOf(given: Uint8Array[]): string {
  const strings = given.flatMap(splitLong);
  const text = joinStrings(strings);
  if (isSplitAsText(strings) && !isList(text)) return text;
  return `(${strings.map(quotedString).join(' ')})`;
}

export function normaliseTxt(value: string): string {
  return isList(value) ? txtOf(stringsOf(value)) : checkText(value);
}

export function txtWireBytes(value: string): number {
  if (!NEEDS_ESCAPE.test(value))
    return value.length + Math.max(1, Math.ceil(value.length / STRING_BYTES));
  return stringsOf(value).reduce((sum, { length }) => sum + length + 1, 0);
}

/** In zone-file notation. */
export function renderTxt(value: string): string {
  if (value.length <= STRING_BYTES && !NEEDS_ESCAPE.test(value)) return `"${value}"`;
  return stringsOf(value).map(quotedString).join(' ');
}

/** How many values a node would split wrongly if it knew only their text. */
export function countSplitValues(type: string, content: string[] = []): number {
  if (type !== 'TXT') return 0;
  return content.filter((value) => isList(value) && !isSplitAsText(stringsOf(value))).length;
}

/** As a node gets a set: `content` is always plain text, so that any node can serve that much. */
export function toServedSet(set: RecordSet): RecordSet {
  if (set.type !== 'TXT' || !set.content.some(isList)) return set;
  const content = set.content.map((value) => joinStrings(stringsOf(value)));
  return { ...set, content, strings: set.content.map(renderTxt) };
}

/** The reverse. */
export function txtValuesOf({ content, strings }: RecordSet): string[] {
  if (!strings) return content.map((text) => (isList(text) ? txtOf([utf8Bytes(text)]) : text));
  return strings.map(toTxtList);
}

/** The value for strings in zone-file notation. */
export function toTxtList(notation: string): string {
  if (isList(`(${notation})`)) return `(${notation})`;
  throw new DnsError(`${quote(notation)} is not a list of quoted strings`);
}
