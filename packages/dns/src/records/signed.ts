import { DnsError } from '../error.ts';
import { fromBase64, toBase64, toHex } from '../text/binary.ts';
import { spellType } from './types.ts';
import { Wire } from './wire.ts';

// The records that signing adds. Nobody types them, so a value is its record data in base64.
// Signatures have the TTL of what they sign, so each type's are a set of their own: `RRSIG:A`.

const SIGNATURE_PREFIX = 'RRSIG:';
const BASE32_HEX = '0123456789abcdefghijklmnopqrstuv';

export interface Rrsig {
  typeCovered: number;
  algorithm: number;
  labels: number;
  originalTtl: number;
  expiresAtSeconds: number;
  inceptionSeconds: number;
  keyTag: number;
  /** With its final dot. */
  signer: string;
  signature: Uint8Array;
}

export interface Nsec3 {
  nextHash: Uint8Array;
  types: number[];
}

export function signatureTypeOf(type: string): string {
  return SIGNATURE_PREFIX + type;
}

/** The type that a set's records have in DNS. */
export function recordTypeOf(setType: string): string {
  return setType.startsWith(SIGNATURE_PREFIX) ? 'RRSIG' : setType;
}

/** For whole groups of five bytes, as a SHA-1 hash is. */
export function toBase32Hex(bytes: Uint8Array): string {
  const bits = Array.from(bytes, (byte) => byte.toString(2).padStart(8, '0')).join('');
  return bits.replace(/.{5}/g, (group) => BASE32_HEX[Number.parseInt(group, 2)] ?? '');
}

/** RFC 4034, appendix B. */
export function keyTagOf(dnskey: Uint8Array): number {
  const sum = dnskey.reduce((total, byte, place) => total + (place % 2 ? byte : byte << 8), 0);
  return (sum + (sum >> 16)) & 0xffff;
}

export function readRrsig(data: Uint8Array): Rrsig {
  const wire = new Wire(data);
  return {
    typeCovered: wire.integer(16),
    algorithm: wire.integer(8),
    labels: wire.integer(8),
    originalTtl: wire.integer(32),
    expiresAtSeconds: wire.integer(32),
    inceptionSeconds: wire.integer(32),
    keyTag: wire.integer(16),
    signer: wire.name(),
    signature: wire.rest(),
  };
}

export function readNsec3(data: Uint8Array): Nsec3 {
  const wire = new Wire(data);
  // The hash algorithm, flags and iterations, and then the salt.
  wire.take(4);
  wire.string();
  const nextHash = wire.string();
  const types: number[] = [];
  while (!wire.done) {
    const window = wire.integer(8);
    for (const [place, byte] of wire.string().entries()) {
      for (let bit = 0; bit < 8; bit += 1)
        if (byte & (0x80 >> bit)) types.push(window * 256 + place * 8 + bit);
    }
  }
  return { nextHash, types };
}

function spellTime(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(0, 19).replace(/\D/g, '');
}

function fieldsOf(type: string, data: Uint8Array): (string | number)[] {
  const wire = new Wire(data);
  const header = (): number[] => [wire.integer(16), wire.integer(8), wire.integer(8)];
  const parameters = (): (string | number)[] => [
    wire.integer(8),
    wire.integer(8),
    wire.integer(16),
    toHex(wire.string()) || '-',
  ];
  switch (type) {
    case 'DNSKEY':
    case 'CDNSKEY':
      return [...header(), toBase64(wire.rest())];
    case 'CDS':
      return [...header(), toHex(wire.rest())];
    case 'NSEC3PARAM':
      return parameters();
    case 'NSEC3': {
      const { nextHash, types } = readNsec3(data);
      const names = types.map((code) => spellType(`TYPE${code}`));
      return [...parameters(), toBase32Hex(nextHash), ...names];
    }
    case 'RRSIG': {
      const rrsig = readRrsig(data);
      return [
        spellType(`TYPE${rrsig.typeCovered}`),
        rrsig.algorithm,
        rrsig.labels,
        rrsig.originalTtl,
        spellTime(rrsig.expiresAtSeconds),
        spellTime(rrsig.inceptionSeconds),
        rrsig.keyTag,
        rrsig.signer,
        toBase64(rrsig.signature),
      ];
    }
    default:
      throw new DnsError(`signing makes no ${type} records`);
  }
}

/** In zone-file notation. */
export function spellSignedValue(type: string, value: string): string {
  return fieldsOf(type, fromBase64(value, 'data')).join(' ');
}
