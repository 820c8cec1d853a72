import { DnsError } from '../error.ts';
import { toBase64, toHex } from '../text/binary.ts';
import type { Fields, Spelling } from './fields.ts';

// Servers refuse a digest whose length is not that of its type.
const DS_DIGEST_BYTES: Record<number, number> = { 1: 20, 2: 32, 3: 32, 4: 48, 5: 32, 6: 32 };
const SSHFP_DIGEST_BYTES: Record<number, number> = { 1: 20, 2: 32 };
const DNSSEC_ALGORITHMS = new Map([
  ['RSAMD5', 1],
  ['DH', 2],
  ['DSA', 3],
  ['RSASHA1', 5],
  ['NSEC3DSA', 6],
  ['NSEC3RSASHA1', 7],
  ['RSASHA256', 8],
  ['RSASHA512', 10],
  ['ECCGOST', 12],
  ['ECDSAP256SHA256', 13],
  ['ECDSAP384SHA384', 14],
  ['ED25519', 15],
  ['ED448', 16],
  ['INDIRECT', 252],
  ['PRIVATEDNS', 253],
  ['PRIVATEOID', 254],
]);
const CERTIFICATE_TYPES = new Map([
  ['PKIX', 1],
  ['SPKI', 2],
  ['PGP', 3],
  ['IPKIX', 4],
  ['ISPKI', 5],
  ['IPGP', 6],
  ['ACPKIX', 7],
  ['IACPKIX', 8],
  ['URI', 253],
  ['OID', 254],
]);

function readDigest(fields: Fields, what: string, expectedBytes?: number): string {
  const digest = fields.hex(what);
  if (expectedBytes !== undefined && digest.length !== expectedBytes) {
    throw new DnsError(`the ${what} has ${digest.length} bytes, but its type has ${expectedBytes}`);
  }
  return toHex(digest);
}

export function readDs(fields: Fields): Spelling {
  const key = [fields.integer('key tag', 16), fields.mnemonic('algorithm', 8, DNSSEC_ALGORITHMS)];
  const digestType = fields.integer('digest type', 8);
  return [...key, digestType, readDigest(fields, 'digest', DS_DIGEST_BYTES[digestType])];
}

export function readSshfp(fields: Fields): Spelling {
  const algorithm = fields.integer('algorithm', 8);
  const digestType = fields.integer('fingerprint type', 8);
  return [algorithm, digestType, readDigest(fields, 'fingerprint', SSHFP_DIGEST_BYTES[digestType])];
}

export function readTlsa(fields: Fields): Spelling {
  return [
    fields.integer('usage', 8),
    fields.integer('selector', 8),
    fields.integer('matching type', 8),
    readDigest(fields, 'certificate data'),
  ];
}

export function readCert(fields: Fields): Spelling {
  return [
    fields.mnemonic('certificate type', 16, CERTIFICATE_TYPES),
    fields.integer('key tag', 16),
    fields.mnemonic('algorithm', 8, DNSSEC_ALGORITHMS),
    toBase64(fields.base64('certificate')),
  ];
}
