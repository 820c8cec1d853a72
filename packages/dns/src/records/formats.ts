import { DnsError, quote } from '../error.ts';
import { addressFromBytes } from '../names/addresses.ts';
import { toBase64, toHex, toLatin1 } from '../text/binary.ts';
import { quotedString } from '../text/escapes.ts';
import { readCert, readDs, readSshfp, readTlsa } from './digests.ts';
import type { Fields, Spelling } from './fields.ts';
import { decodeLocation, readLocation } from './location.ts';
import { readNaptr } from './naptr.ts';
import { decodeServiceBinding, readServiceBinding } from './service-binding.ts';
import { labelBytes, type Wire } from './wire.ts';

export interface Format {
  /** The number that `TYPE…` names it by. */
  code: number;
  /** Shown when a value is refused. */
  example: string;
  /** Checks a value and returns its canonical form. */
  read(fields: Fields): Spelling;
  /** Turns the generic form's bytes into notation, which is then read like any other. */
  decode(wire: Wire): Spelling;
}

function checkCaaTag(tag: string): string {
  if (/^[a-z0-9]{1,15}$/i.test(tag)) return tag.toLowerCase();
  throw new DnsError(`the tag ${quote(tag)} is not 1 to 15 letters or digits`);
}

function readCaa(fields: Fields): Spelling {
  const flags = fields.integer('flags field', 8);
  const tag = checkCaaTag(fields.word('tag'));
  fields.addToWire(1 + tag.length, () => labelBytes(tag));
  return [flags, tag, quotedString(fields.bytes('value'))];
}

function readUri(fields: Fields): Spelling {
  const numbers = [fields.integer('priority', 16), fields.integer('weight', 16)];
  const target = fields.bytes('target');
  if (target.length === 0) throw new DnsError('the target is empty');
  return [...numbers, quotedString(target)];
}

function readDhcid(fields: Fields): Spelling {
  const data = fields.base64('data');
  // Knot and newer versions of NSD refuse the whole zone over it.
  if (data.length < 3) throw new DnsError('the data is too short for its type');
  return [toBase64(data)];
}

const certificateAssociation: Omit<Format, 'code'> = {
  example: '3 1 1 <64 hexadecimal digits>',
  read: readTlsa,
  decode: (wire) => [wire.integer(8), wire.integer(8), wire.integer(8), toHex(wire.rest())],
};

const singleName: Omit<Format, 'code'> = {
  example: 'host.example.com.',
  read: (fields) => [fields.name('target')],
  decode: (wire) => [wire.name()],
};

const serviceBinding: Omit<Format, 'code'> = {
  example: '1 . alpn="h2,h3"',
  read: readServiceBinding,
  decode: decodeServiceBinding,
};

/** Every type but TXT, whose value is plain text. */
export const FORMATS: ReadonlyMap<string, Format> = new Map(
  Object.entries<Format>({
    A: {
      code: 1,
      example: '192.0.2.1',
      read: (fields) => [fields.ipv4()],
      decode: (wire) => [addressFromBytes(wire.take(4))],
    },
    AAAA: {
      code: 28,
      example: '2001:db8::1',
      read: (fields) => [fields.ipv6()],
      decode: (wire) => [addressFromBytes(wire.take(16))],
    },
    CAA: {
      code: 257,
      example: '0 issue "ca.example.net"',
      read: readCaa,
      decode: (wire) => [
        wire.integer(8),
        checkCaaTag(toLatin1(wire.string())),
        quotedString(wire.rest()),
      ],
    },
    CERT: {
      code: 37,
      example: 'PGP 0 0 <base64>',
      read: readCert,
      decode: (wire) => [
        wire.integer(16),
        wire.integer(16),
        wire.integer(8),
        toBase64(wire.rest()),
      ],
    },
    CNAME: { code: 5, ...singleName },
    DHCID: {
      code: 49,
      example: '<base64>',
      read: readDhcid,
      decode: (wire) => [toBase64(wire.rest())],
    },
    DNAME: { code: 39, ...singleName },
    DS: {
      code: 43,
      example: '2371 13 2 <64 hexadecimal digits>',
      read: readDs,
      decode: (wire) => [wire.integer(16), wire.integer(8), wire.integer(8), toHex(wire.rest())],
    },
    HINFO: {
      code: 13,
      example: '"x86-64" "Linux"',
      read: (fields) => [fields.string('CPU'), fields.string('operating system')].map(quotedString),
      decode: (wire) => [wire.string(), wire.string()].map(quotedString),
    },
    HTTPS: { code: 65, ...serviceBinding },
    LOC: {
      code: 29,
      example: '52 22 23 N 4 53 32 E 10m',
      read: readLocation,
      decode: decodeLocation,
    },
    MX: {
      code: 15,
      example: '10 mail.example.com.',
      read: (fields) => [fields.integer('preference', 16), fields.name('mail server')],
      decode: (wire) => [wire.integer(16), wire.name()],
    },
    NAPTR: {
      code: 35,
      example: '100 10 "S" "SIP+D2U" "" _sip._udp.example.com.',
      read: readNaptr,
      decode: (wire) => [
        wire.integer(16),
        wire.integer(16),
        ...[wire.string(), wire.string(), wire.string()].map(quotedString),
        wire.name(),
      ],
    },
    NS: { code: 2, ...singleName },
    OPENPGPKEY: {
      code: 61,
      example: '<base64>',
      read: (fields) => [toBase64(fields.base64('key'))],
      decode: (wire) => [toBase64(wire.rest())],
    },
    PTR: { code: 12, ...singleName },
    RP: {
      code: 17,
      example: 'admin.example.com. contact.example.com.',
      read: (fields) => [fields.name('mailbox'), fields.name('TXT name')],
      decode: (wire) => [wire.name(), wire.name()],
    },
    SMIMEA: { code: 53, ...certificateAssociation },
    SRV: {
      code: 33,
      example: '10 5 5060 sip.example.com.',
      read: (fields) => [
        fields.integer('priority', 16),
        fields.integer('weight', 16),
        fields.integer('port', 16),
        fields.name('target'),
      ],
      decode: (wire) => [wire.integer(16), wire.integer(16), wire.integer(16), wire.name()],
    },
    SSHFP: {
      code: 44,
      example: '4 2 <64 hexadecimal digits>',
      read: readSshfp,
      decode: (wire) => [wire.integer(8), wire.integer(8), toHex(wire.rest())],
    },
    SVCB: { code: 64, ...serviceBinding },
    TLSA: { code: 52, ...certificateAssociation },
    URI: {
      code: 256,
      example: '10 1 "https://www.example.com/"',
      read: readUri,
      decode: (wire) => [wire.integer(16), wire.integer(16), quotedString(wire.rest())],
    },
  }),
);
