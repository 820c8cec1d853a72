import { DnsError, quote } from '../error.ts';

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const HEX_PAIRS = Array.from({ length: 256 }, (_, byte) =>
  byte.toString(16).padStart(2, '0').toUpperCase(),
);

export function toHex(bytes: Uint8Array): string {
  const pairs: (string | undefined)[] = [];
  for (const byte of bytes) pairs.push(HEX_PAIRS[byte]);
  return pairs.join('');
}

export function fromHex(text: string, what: string): Uint8Array {
  if (/[^0-9a-f]/i.test(text) || text.length % 2 !== 0) {
    throw new DnsError(`the ${what} ${quote(text)} is not an even number of hexadecimal digits`);
  }
  return new Uint8Array(text.length / 2).map((_, place) =>
    Number.parseInt(text.slice(2 * place, 2 * place + 2), 16),
  );
}

/** One character for each byte. */
export function toLatin1(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
}

export function fromLatin1(text: string): Uint8Array {
  return Uint8Array.from(text, (character) => character.charCodeAt(0));
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(toLatin1(bytes));
}

export function fromBase64(text: string, what: string): Uint8Array {
  if (text.length % 4 !== 0 || !/^[a-z0-9+/]+={0,2}$/i.test(text)) {
    throw new DnsError(`the ${what} ${quote(text)} is not base64`);
  }
  return fromLatin1(atob(text));
}

/** Null when the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | null {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return null;
  }
}
