import { createECDH, createPrivateKey, createPublicKey, hash, type KeyObject } from 'node:crypto';
import type { KeyRole } from '@tidemark/contracts';
import { concatBytes, DnsError, integerBytes, keyTagOf, nameBytes, Wire } from '@tidemark/dns';

const PROTOCOL = 3;
const ECDSA_P256 = 13;
const SHA256_DIGEST = 2;
export const FLAGS = { zoneSigning: 256, keySigning: 257 };
const DS_DIGESTS: Record<number, string> = { 1: 'sha1', 2: 'sha256', 4: 'sha384' };

interface Algorithm {
  name: string;
  /** As a JSON Web Key has them. */
  kty: 'RSA' | 'EC' | 'OKP';
  crv?: string;
  digest: string | null;
}

export const ALGORITHMS: ReadonlyMap<number, Algorithm> = new Map([
  [8, { name: 'RSASHA256', kty: 'RSA', digest: 'sha256' }],
  [10, { name: 'RSASHA512', kty: 'RSA', digest: 'sha512' }],
  [13, { name: 'ECDSAP256SHA256', kty: 'EC', crv: 'P-256', digest: 'sha256' }],
  [14, { name: 'ECDSAP384SHA384', kty: 'EC', crv: 'P-384', digest: 'sha384' }],
  [15, { name: 'ED25519', kty: 'OKP', crv: 'Ed25519', digest: null }],
]);

/** The public half. It is stored in the zone's row. */
export interface ZoneKey {
  /** Unlike a tag, it is unique, and cannot be guessed before the key is published. */
  id: string;
  tag: number;
  algorithm: number;
  role: KeyRole;
  /** The data of its DNSKEY record, in base64. */
  dnskey: string;
  /** A rollover is replacing it. */
  isOld?: true;
}

export interface KeyPair {
  key: ZoneKey;
  privateKey: KeyObject;
}

export function algorithmOf(number: number): Algorithm {
  const algorithm = ALGORITHMS.get(number);
  if (algorithm) return algorithm;
  const supported = [...ALGORITHMS].map(([code, { name }]) => `${name} (${code})`).join(', ');
  throw new DnsError(`algorithm ${number} is not supported, only ${supported}`);
}

function publicBytesOf(privateKey: KeyObject): Uint8Array {
  const jwk = createPublicKey(privateKey).export({ format: 'jwk' });
  const bytesOf = (field = ''): Buffer => Buffer.from(field, 'base64url');
  if (jwk.kty !== 'RSA') return concatBytes([bytesOf(jwk.x), bytesOf(jwk.y)]);
  return concatBytes([[bytesOf(jwk.e).length], bytesOf(jwk.e), bytesOf(jwk.n)]);
}

export function keyPairOf(
  privateKey: KeyObject,
  { algorithm, flags, role }: { algorithm: number; flags: number; role: KeyRole },
): KeyPair {
  const header = [...integerBytes(flags, 16), PROTOCOL, algorithm];
  const data = Buffer.from(concatBytes([header, publicBytesOf(privateKey)]));
  const id = hash('sha256', data).slice(0, 16);
  const key = { id, tag: keyTagOf(data), algorithm, role, dnskey: data.toString('base64') };
  return { key, privateKey };
}

export function publicKeyOf(dnskey: Uint8Array): KeyObject {
  const wire = new Wire(dnskey.subarray(3));
  const { kty, crv } = algorithmOf(wire.integer(8));
  const text = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64url');
  const fromJwk = (fields: object): KeyObject =>
    createPublicKey({ format: 'jwk', key: { kty, crv, ...fields } });
  if (kty === 'RSA') return fromJwk({ e: text(wire.string()), n: text(wire.rest()) });
  const point = wire.rest();
  if (kty === 'OKP') return fromJwk({ x: text(point) });
  const half = point.length / 2;
  return fromJwk({ x: text(point.subarray(0, half)), y: text(point.subarray(half)) });
}

export function ecPrivateKeyOf(scalar: Buffer, crv: string): KeyObject {
  const curve = createECDH(crv === 'P-256' ? 'prime256v1' : 'secp384r1');
  curve.setPrivateKey(scalar);
  // After the byte which says that the point is not compressed.
  const point = curve.getPublicKey().subarray(1);
  const [x, y] = [point.subarray(0, point.length / 2), point.subarray(point.length / 2)];
  const [d, ...coordinates] = [scalar, x, y].map((bytes) => bytes.toString('base64url'));
  const key = { kty: 'EC', crv, d, x: coordinates[0], y: coordinates[1] };
  return createPrivateKey({ format: 'jwk', key });
}

/** The default: one ECDSA P-256 key that signs everything. */
export function keyPairFrom(secret: Buffer): KeyPair {
  const kind = { algorithm: ECDSA_P256, flags: FLAGS.keySigning, role: 'csk' } as const;
  return keyPairOf(ecPrivateKeyOf(secret, 'P-256'), kind);
}

/** The data of the key's DS record. Null for a kind of digest that we do not know. */
export function dsOf(zone: string, key: ZoneKey, digestType = SHA256_DIGEST): Buffer | null {
  const digest = DS_DIGESTS[digestType];
  if (!digest) return null;
  const hashed = concatBytes([nameBytes(zone), Buffer.from(key.dnskey, 'base64')]);
  const header = [...integerBytes(key.tag, 16), key.algorithm, digestType];
  return Buffer.concat([Buffer.from(header), hash(digest, hashed, 'buffer')]);
}

export function isDsOf(zone: string, key: ZoneKey, ds: Uint8Array): boolean {
  return dsOf(zone, key, ds[3])?.equals(ds) ?? false;
}
