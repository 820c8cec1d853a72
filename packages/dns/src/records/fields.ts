import { DnsError, quote } from '../error.ts';
import { addressBytes, normaliseIpv4, normaliseIpv6 } from '../names/addresses.ts';
import { nameWireBytes } from '../names/labels.ts';
import { fromBase64, fromHex } from '../text/binary.ts';
import { unescapeBytes } from '../text/escapes.ts';
import type { Token } from '../text/tokens.ts';
import { integerBytes, nameBytes } from './wire.ts';

export const STRING_BYTES = 255;

/** The fields of a value, to be joined by spaces. */
export type Spelling = (string | number)[];

/** Turns a name as written into a full name. Zone files and typed values differ in this. */
export type ResolveName = (written: string) => string;

/** Reads the fields of one value in order, and adds up the bytes they take in a DNS message. */
export class Fields {
  wireBytes = 0;
  /** Set it to a list to have those bytes too. */
  wirePieces: ArrayLike<number>[] | null = null;
  /** What reading changed, beyond spelling. */
  readonly notices: string[] = [];
  readonly #tokens: Token[];
  readonly #resolveName: ResolveName;
  #position = 0;

  constructor(tokens: Token[], resolveName: ResolveName) {
    this.#tokens = tokens;
    this.#resolveName = resolveName;
  }

  /** The bytes are made only if they are wanted, since an import reads millions of fields. */
  addToWire(count: number, bytesOf: () => ArrayLike<number>): void {
    this.wireBytes += count;
    this.wirePieces?.push(bytesOf());
  }

  peek(): Token | undefined {
    return this.#tokens[this.#position];
  }

  token(what: string): Token {
    const token = this.peek();
    if (!token) throw new DnsError(`the ${what} is missing`);
    this.#position += 1;
    return token;
  }

  word(what: string): string {
    const { kind, text } = this.token(what);
    if (kind !== 'word') throw new DnsError(`the ${what} ${quote(text)} must not be in quotes`);
    return text;
  }

  integer(what: string, bits: 8 | 16): number {
    const number = parseInteger(this.word(what), what, 2 ** bits - 1);
    this.addToWire(bits / 8, () => integerBytes(number, bits));
    return number;
  }

  ipv4(): string {
    const address = normaliseIpv4(this.word('address'));
    this.addToWire(4, () => addressBytes(address));
    return address;
  }

  ipv6(): string {
    const address = normaliseIpv6(this.word('address'));
    this.addToWire(16, () => addressBytes(address));
    return address;
  }

  name(what: string): string {
    const fullName = this.#resolveName(this.word(what));
    if (/^\d+(\.\d+){3}$/.test(fullName)) {
      throw new DnsError(`the ${what} ${quote(fullName)} must be a name, not an address`);
    }
    this.addToWire(nameWireBytes(fullName), () => nameBytes(fullName));
    return `${fullName}.`;
  }

  bytes(what: string): Uint8Array {
    const bytes = unescapeBytes(this.token(what).text);
    this.addToWire(bytes.length, () => bytes);
    return bytes;
  }

  string(what: string): Uint8Array {
    const bytes = unescapeBytes(this.token(what).text);
    if (bytes.length > STRING_BYTES) {
      throw new DnsError(`the ${what} is over ${STRING_BYTES} bytes`);
    }
    this.addToWire(1 + bytes.length, () => [bytes.length, ...bytes]);
    return bytes;
  }

  hex(what: string): Uint8Array {
    return this.#decodeRest(what, fromHex);
  }

  base64(what: string): Uint8Array {
    return this.#decodeRest(what, fromBase64);
  }

  /** An integer that can also be written as one of these words. */
  mnemonic(what: string, bits: 8 | 16, numbers: ReadonlyMap<string, number>): number {
    const number = numbers.get(this.peek()?.text.toUpperCase() ?? '');
    if (number === undefined) return this.integer(what, bits);
    this.word(what);
    this.addToWire(bits / 8, () => integerBytes(number, bits));
    return number;
  }

  /** All the remaining words, since long data is often broken by spaces. */
  #decodeRest(what: string, decode: typeof fromHex): Uint8Array {
    let text = this.word(what);
    while (this.peek()) text += this.word(what);
    const bytes = decode(text, what);
    this.addToWire(bytes.length, () => bytes);
    return bytes;
  }

  end(): void {
    const extra = this.peek();
    if (extra) throw new DnsError(`${quote(extra.text)} is one field too many`);
  }
}

export function parseInteger(text: string, what: string, largest: number): number {
  if (/^\d+$/.test(text) && Number(text) <= largest) return Number(text);
  throw new DnsError(`the ${what} ${quote(text)} is not a whole number from 0 to ${largest}`);
}
