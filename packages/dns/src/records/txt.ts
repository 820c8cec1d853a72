import { DnsError, quote } from '../error.ts';
import { quotedString, utf8Bytes } from '../text/escapes.ts';
import { STRING_BYTES } from './fields.ts';

const NEEDS_ESCAPE = /[^ -~]|["\\]/;

export function checkTxt(text: string): void {
  if (text.includes('\0')) {
    throw new DnsError(`${quote(text)} holds a NUL character, which cannot be stored`);
  }
}

export function txtWireBytes(text: string): number {
  checkTxt(text);
  const { length } = NEEDS_ESCAPE.test(text) ? utf8Bytes(text) : text;
  return length + Math.max(1, Math.ceil(length / STRING_BYTES));
}

export function renderTxt(text: string): string {
  if (text.length <= STRING_BYTES && !NEEDS_ESCAPE.test(text)) return `"${text}"`;
  const bytes = utf8Bytes(text);
  const strings = [quotedString(bytes.subarray(0, STRING_BYTES))];
  for (let start = STRING_BYTES; start < bytes.length; start += STRING_BYTES) {
    strings.push(quotedString(bytes.subarray(start, start + STRING_BYTES)));
  }
  return strings.join(' ');
}
