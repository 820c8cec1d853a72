import { DnsError, quote } from '../error.ts';

const encoder = new TextEncoder();
const PIECES = /\\(\d{1,3})|\\(.?)|[^\\]+/gsu;

export function utf8Bytes(text: string): Uint8Array {
  if (/\p{Surrogate}/u.test(text)) throw new DnsError(`${quote(text)} is not valid Unicode`);
  return encoder.encode(text);
}

/** The bytes that zone-file text stands for: `\DDD` is a decimal byte, `\X` is X. */
export function unescapeBytes(text: string): Uint8Array {
  if (!text.includes('\\')) return utf8Bytes(text);
  const bytes: number[] = [];
  for (const [piece, digits, character] of text.matchAll(PIECES)) {
    if (character === '') throw new DnsError(`${quote(text)} ends in a backslash`);
    if (digits === undefined) {
      for (const byte of utf8Bytes(character ?? piece)) bytes.push(byte);
    } else if (digits.length === 3 && Number(digits) <= 255) {
      bytes.push(Number(digits));
    } else {
      throw new DnsError(`${quote(text)} has the escape ${piece}; it must be \\000 to \\255`);
    }
  }
  return Uint8Array.from(bytes);
}

export function decimalEscape(byte: number): string {
  return `\\${String(byte).padStart(3, '0')}`;
}

function spellByte(byte: number): string {
  const character = String.fromCharCode(byte);
  if (character < ' ' || character > '~') return decimalEscape(byte);
  return character === '"' || character === '\\' ? `\\${character}` : character;
}

const BYTE_SPELLINGS = Array.from({ length: 256 }, (_, byte) => spellByte(byte));

/** A quoted string of printable ASCII, whatever the bytes. */
export function quotedString(bytes: Uint8Array): string {
  // Joined once: a string that grows by `+=` keeps some 30 bytes of memory for every piece.
  const pieces: (string | undefined)[] = [];
  for (const byte of bytes) pieces.push(BYTE_SPELLINGS[byte]);
  return `"${pieces.join('')}"`;
}
