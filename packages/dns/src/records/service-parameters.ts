import { DnsError, quote } from '../error.ts';
import {
  addressBytes,
  addressFromBytes,
  normaliseIpv4,
  normaliseIpv6,
} from '../names/addresses.ts';
import { decodeUtf8, fromLatin1, toLatin1 } from '../text/binary.ts';
import { quotedString } from '../text/escapes.ts';
import { parseInteger } from './fields.ts';
import { integerBytes, Wire } from './wire.ts';

// The parameters of HTTPS and SVCB, RFC 9460. A value goes from text to bytes and back, so that
// `port=443`, `key3="\001\187"` and the generic form all end in one spelling.

interface Parameter {
  name: string;
  /** `text` has one character for each byte. */
  encode(text: string): Iterable<number>;
  /** Also checks the value. An empty spelling is a key that stands alone. */
  spell(wire: Wire): string;
}

export const KEYS = { mandatory: 0, alpn: 1, noDefaultAlpn: 2 };
const LARGEST_KEY = 65534;
// NSD refuses a zone over a very long list of addresses.
const MOST_ITEMS = 1000;
// Servers disagree on how a comma or a backslash is escaped, and no registered protocol has one.
const PROTOCOL = /^[\w./+-]{1,255}$/;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;
const DOH_PATH = /^\/[\w./?&=~-]*\{[?&]?(\w+(?:,\w+)*)\}[\w./?&=~-]*$/;

function uint16Bytes(value: number): number[] {
  return integerBytes(value, 16);
}

function checkProtocol(id: string): string {
  if (PROTOCOL.test(id)) return id;
  throw new DnsError(`the alpn id ${quote(id)} must be letters, digits or "._/+-"`);
}

function commaList(wire: Wire, spellItem: () => string): string {
  if (wire.done) throw new DnsError('a parameter that takes a list has no value');
  const items = wire.list(spellItem);
  if (items.length > MOST_ITEMS) throw new DnsError(`a list has more than ${MOST_ITEMS} items`);
  return items.join(',');
}

function addressHint(name: string, size: number, normalise: (text: string) => string): Parameter {
  return {
    name,
    encode: (text) => text.split(',').flatMap((address) => addressBytes(normalise(address))),
    spell: (wire) => commaList(wire, () => addressFromBytes(wire.take(size))),
  };
}

function flag(name: string): Parameter {
  return {
    name,
    encode: fromLatin1,
    spell(wire) {
      if (!wire.done) throw new DnsError(`${name} takes no value`);
      return '';
    },
  };
}

/** In the order of their keys. */
const PARAMETERS: Parameter[] = [
  {
    name: 'mandatory',
    encode: (text) =>
      text
        .split(',')
        .map(parseKey)
        .sort((left, right) => left - right)
        .flatMap(uint16Bytes),
    spell: (wire) => commaList(wire, () => spellKey(wire.integer(16))),
  },
  {
    name: 'alpn',
    encode: (text) =>
      text.split(',').flatMap((id) => [id.length, ...fromLatin1(checkProtocol(id))]),
    spell: (wire) => `"${commaList(wire, () => checkProtocol(toLatin1(wire.string())))}"`,
  },
  flag('no-default-alpn'),
  {
    name: 'port',
    encode: (text) => uint16Bytes(parseInteger(text, 'port', 65535)),
    spell: (wire) => String(wire.integer(16)),
  },
  addressHint('ipv4hint', 4, normaliseIpv4),
  {
    name: 'ech',
    encode(text) {
      if (BASE64.test(text) && text.length % 4 === 0) return fromLatin1(atob(text));
      throw new DnsError(`the ech value ${quote(text)} is not base64`);
    },
    spell(wire) {
      if (wire.done) throw new DnsError('ech has no value');
      return btoa(toLatin1(wire.rest()));
    },
  },
  addressHint('ipv6hint', 16, normaliseIpv6),
  {
    name: 'dohpath',
    encode: fromLatin1,
    spell(wire) {
      const path = decodeUtf8(wire.rest()) ?? '';
      // Looking for `dns` within the pattern would try every place in the list: quadratic time.
      const variables = DOH_PATH.exec(path)?.[1]?.split(',');
      if (variables?.includes('dns')) return `"${path}"`;
      throw new DnsError(`the dohpath ${quote(path)} is not a template like /dns-query{?dns}`);
    },
  },
  flag('ohttp'),
];
// Later keys are spelled by number, which servers older than their names also read.
const LAST_KEY_SPELLED_BY_NAME = 6;

export function parseKey(name: string): number {
  const lower = name.toLowerCase();
  const key = PARAMETERS.findIndex((parameter) => parameter.name === lower);
  if (key >= 0) return key;
  if (!lower.startsWith('key')) throw new DnsError(`${quote(name)} is not a known parameter`);
  return parseInteger(lower.slice('key'.length), 'key', LARGEST_KEY);
}

export function spellKey(key: number): string {
  return (key <= LAST_KEY_SPELLED_BY_NAME && PARAMETERS[key]?.name) || `key${key}`;
}

export function encodeParameter(name: string, written: Uint8Array): Uint8Array {
  const parameter = PARAMETERS.find((known) => known.name === name.toLowerCase());
  return parameter ? Uint8Array.from(parameter.encode(toLatin1(written))) : written;
}

export function spellParameter(key: number, value: Uint8Array): string {
  const wire = new Wire(value);
  const opaque = (): string => (wire.done ? '' : quotedString(wire.rest()));
  const text = PARAMETERS[key]?.spell(wire) ?? opaque();
  wire.end();
  return text === '' ? spellKey(key) : `${spellKey(key)}=${text}`;
}
