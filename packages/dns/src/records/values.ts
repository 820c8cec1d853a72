import { DnsError, quote } from '../error.ts';
import { resolveTypedName } from '../names/names.ts';
import { type Token, tokenise } from '../text/tokens.ts';
import { Fields } from './fields.ts';
import { FORMATS, type Format } from './formats.ts';
import { readGenericData, spellGenericData } from './generic.ts';
import { normaliseTxt, txtWireBytes } from './txt.ts';
import { normaliseType } from './types.ts';
import { concatBytes, Wire } from './wire.ts';

/** A DNS message, less room for its header, the longest question, EDNS and a signature. */
export const ANSWER_BYTES = 65_000;
/** Room for the largest value with every byte escaped. */
export const VALUE_CHARACTERS = 300_000;

export interface Value {
  text: string;
  wireBytes: number;
}

function tooLarge(value: string): DnsError {
  return new DnsError(`${quote(value)} is too large for a DNS message`);
}

function typedFields(value: string, zone: string): Fields {
  if (/[\r\n]/.test(value)) throw new DnsError(`${quote(value)} must be on one line`);
  const tokens: Token[] = [];
  for (const token of tokenise(value)) {
    if (token.kind !== 'word' && token.kind !== 'string') {
      throw new DnsError(`${quote(value)} has a semicolon or a parenthesis outside quotes`);
    }
    tokens.push(token);
  }
  return new Fields(tokens, (name) => resolveTypedName(name, zone));
}

function decodeFields(format: Format, data: Uint8Array): Fields {
  const wire = new Wire(data);
  const notation = format.decode(wire).join(' ');
  wire.end();
  // Names on the wire are absolute, so the zone plays no part.
  return typedFields(notation, '');
}

/** Reads a value of any normalised type but TXT, in its own notation or the generic one. */
export function readValue(type: string, written: Fields): Value {
  const format = FORMATS.get(type);
  try {
    const data = readGenericData(written);
    if (!format) {
      if (!data) throw new DnsError('the value must be in the generic form');
      return { text: spellGenericData(data), wireBytes: data.length };
    }
    const fields = data ? decodeFields(format, data) : written;
    const text = format.read(fields).join(' ');
    fields.end();
    return { text, wireBytes: fields.wireBytes };
  } catch (error) {
    if (!(error instanceof DnsError)) throw error;
    const example = format?.example ?? '\\# 2 ABCD';
    throw new DnsError(`${error.message} (${type} values look like: ${example})`);
  }
}

/** The record data of a canonical value of any type but TXT. */
export function encodeFields(type: string, value: string): Uint8Array {
  const fields = typedFields(value, '');
  fields.wirePieces = [];
  readValue(type, fields);
  return concatBytes(fields.wirePieces);
}

export function readTypedValue(type: string, value: string, zone: string): Value {
  if (value.length > VALUE_CHARACTERS) throw tooLarge(value);
  if (type !== 'TXT') return readValue(type, typedFields(value, zone));
  const text = normaliseTxt(value);
  return { text, wireBytes: txtWireBytes(text) };
}

/** The canonical form of a value: zone-file notation, except for TXT. */
export function normaliseValue(type: string, value: string, zone: string): string {
  const { text, wireBytes } = readTypedValue(normaliseType(type), value, zone);
  if (wireBytes > ANSWER_BYTES) throw tooLarge(value);
  return text;
}

/** By code unit, so that the order is the same in every locale. */
export function sortContent(values: readonly string[]): string[] {
  return [...new Set(values)].sort();
}
