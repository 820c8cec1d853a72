import { createPrivateKey, type KeyObject } from 'node:crypto';
import type { KeyFile, KeyRole } from '@tidemark/contracts';
import { DnsError, normaliseFullName } from '@tidemark/dns';
import { ALGORITHMS, algorithmOf, ecPrivateKeyOf, FLAGS, type KeyPair, keyPairOf } from './keys.ts';

const RSA_BITS = { least: 1024, most: 4096 };
/** PKCS #8 for an Ed25519 key, up to its 32 bytes. */
const ED25519_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');
const RSA_FIELDS = {
  n: 'Modulus',
  e: 'PublicExponent',
  d: 'PrivateExponent',
  p: 'Prime1',
  q: 'Prime2',
  dp: 'Exponent1',
  dq: 'Exponent2',
  qi: 'Coefficient',
};
const DNSKEY_LINE = /^(\S+)\s+(?:\w+\s+){0,2}DNSKEY\s+(\d+)\s+3\s+(\d+)\s+([\w+/=\s]+)$/i;

interface PrivateHalf {
  privateKey: KeyObject;
  algorithm: number;
}

interface PublicHalf {
  flags: number;
  algorithm: number;
  key: string;
}

function readBindKey(text: string): PrivateHalf {
  const fieldOf = (name: string): string => {
    const value = new RegExp(`^\\s*${name}:[ \\t]*(\\S+)`, 'm').exec(text)?.[1];
    if (value) return value;
    throw new DnsError(`the private key has no ${name} line`);
  };
  const bytesOf = (name: string): Buffer => Buffer.from(fieldOf(name), 'base64');
  const algorithm = Number(fieldOf('Algorithm'));
  const { kty, crv = '' } = algorithmOf(algorithm);
  if (kty === 'EC') return { algorithm, privateKey: ecPrivateKeyOf(bytesOf('PrivateKey'), crv) };
  if (kty === 'OKP') {
    const key = Buffer.concat([ED25519_PREFIX, bytesOf('PrivateKey')]);
    return { algorithm, privateKey: createPrivateKey({ key, format: 'der', type: 'pkcs8' }) };
  }
  const fields = Object.entries(RSA_FIELDS).map(([field, name]) => [
    field,
    bytesOf(name).toString('base64url'),
  ]);
  const key = { kty, ...Object.fromEntries(fields) };
  return { algorithm, privateKey: createPrivateKey({ format: 'jwk', key }) };
}

/** An RSA key does not say which digest it signs with, so its DNSKEY may. */
function readPemKey(text: string, wanted: number | undefined): PrivateHalf {
  if (text.includes('ENCRYPTED')) throw new DnsError('the private key has a passphrase; remove it');
  const privateKey = createPrivateKey(text);
  const { kty, crv } = privateKey.export({ format: 'jwk' });
  const fitting = [...ALGORITHMS].filter(([, each]) => each.kty === kty && each.crv === crv);
  const [algorithm] = fitting.find(([code]) => code === wanted) ?? fitting[0] ?? [];
  if (algorithm) return { privateKey, algorithm };
  throw new DnsError(`a key on the curve ${crv} is not supported`);
}

function readPrivateHalf(text: string, wanted: number | undefined): PrivateHalf {
  const isBind = text.includes('Private-key-format:');
  if (!isBind && !text.includes('PRIVATE KEY-----'))
    throw new DnsError("the private key is neither BIND's .private file nor PEM");
  try {
    return isBind ? readBindKey(text) : readPemKey(text, wanted);
  } catch (error) {
    if (error instanceof DnsError) throw error;
    throw new DnsError('the private key is damaged, or of a kind that DNSSEC does not use');
  }
}

function readPublicHalf(text: string, zone: string): PublicHalf {
  const record = text.replace(/;.*/g, '').replace(/[()]/g, ' ').trim();
  const [, owner, flags, algorithm, key = ''] = DNSKEY_LINE.exec(record) ?? [];
  if (!owner) throw new DnsError('the public key is not one DNSKEY record');
  if (owner !== '@' && normaliseFullName(owner) !== zone)
    throw new DnsError(`the key is for ${owner}, not for ${zone}`);
  if (!Object.values(FLAGS).includes(Number(flags)))
    throw new DnsError(`the key's flags are ${flags}, and not 256 or 257`);
  algorithmOf(Number(algorithm));
  return { flags: Number(flags), algorithm: Number(algorithm), key: key.replace(/\s/g, '') };
}

function readPair(file: KeyFile, stated: PublicHalf | null, flags: number, role: KeyRole): KeyPair {
  const { privateKey, algorithm } = readPrivateHalf(file.private_key, stated?.algorithm);
  const bits = privateKey.asymmetricKeyDetails?.modulusLength ?? RSA_BITS.least;
  if (bits < RSA_BITS.least || bits > RSA_BITS.most)
    throw new DnsError(`the RSA key has ${bits} bits, not ${RSA_BITS.least} to ${RSA_BITS.most}`);
  const pair = keyPairOf(privateKey, { algorithm, flags, role });
  const publicKey = Buffer.from(pair.key.dnskey, 'base64').subarray(4).toString('base64');
  if (stated && (stated.key !== publicKey || stated.algorithm !== algorithm))
    throw new DnsError('the private key does not belong to the public key');
  return pair;
}

/** One key signs everything. Of two, the one that the DS names comes first, unless their flags tell. */
export function readKeyFiles(files: KeyFile[], zone: string): KeyPair[] {
  const flagsSeen = new Set<number>();
  const pairs = files.map((file, place) => {
    const stated = file.public_key ? readPublicHalf(file.public_key, zone) : null;
    const flags = stated?.flags ?? (place === 0 ? FLAGS.keySigning : FLAGS.zoneSigning);
    const role = flags === FLAGS.keySigning ? 'ksk' : 'zsk';
    flagsSeen.add(flags);
    return readPair(file, stated, flags, files.length === 1 ? 'csk' : role);
  });
  if (flagsSeen.size < files.length)
    throw new DnsError('of two keys, one must have the flags 257 and the other 256');
  if (new Set(pairs.map(({ key }) => key.algorithm)).size > 1)
    throw new DnsError('the two keys have different algorithms');
  return pairs;
}
