import { DnsError, quote } from '../error.ts';
import { resolveTypedName } from '../names/names.ts';
import { type Token, tokenise } from '../text/tokens.ts';
import { Fields } from './fields.ts';
import { FORMATS } from './formats.ts';
import { txtWireBytes } from './txt.ts';
import { normaliseType } from './types.ts';

/** A DNS message, less room for its header, the longest question, EDNS and a signature. */
export const ANSWER_BYTES = 65_000;

export interface Value {
  text: string;
  wireBytes: number;
}

function tokeniseValue(value: string): Token[] {
  if (/[\r\n]/.test(value)) throw new DnsError(`${quote(value)} must be on one line`);
  const tokens: Token[] = [];
  for (const token of tokenise(value)) {
    if (token.kind !== 'word' && token.kind !== 'string') {
      throw new DnsError(`${quote(value)} has a semicolon or a parenthesis outside quotes`);
    }
    tokens.push(token);
  }
  return tokens;
}

export function readTypedValue(type: string, value: string, zone: string): Value {
  const format = FORMATS.get(type);
  if (!format) return { text: value, wireBytes: txtWireBytes(value) };
  const fields = new Fields(tokeniseValue(value), (name) => resolveTypedName(name, zone));
  try {
    const text = format.read(fields).join(' ');
    fields.end();
    return { text, wireBytes: fields.wireBytes };
  } catch (error) {
    if (!(error instanceof DnsError)) throw error;
    throw new DnsError(`${error.message} (${type} values look like: ${format.example})`);
  }
}

/** The one spelling of a value: zone-file notation, except that TXT is its plain text. */
export function normaliseValue(type: string, value: string, zone: string): string {
  const { text, wireBytes } = readTypedValue(normaliseType(type), value, zone);
  if (wireBytes > ANSWER_BYTES)
    throw new DnsError(`${quote(value)} is too large for a DNS message`);
  return text;
}

/** By code unit, so that the order is the same in every locale. */
export function sortContent(values: readonly string[]): string[] {
  return [...new Set(values)].sort();
}
