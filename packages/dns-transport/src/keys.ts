import { createHmac } from 'node:crypto';
import type { TsigKey } from '@tidemark/dns';

/** RFC 8945 forbids HMAC-MD5. */
export const TSIG_ALGORITHMS = [
  'hmac-sha256',
  'hmac-sha384',
  'hmac-sha512',
  'hmac-sha224',
  'hmac-sha1',
] as const;
export type TsigAlgorithm = (typeof TSIG_ALGORITHMS)[number];

export function isTsigAlgorithm(name: string): name is TsigAlgorithm {
  return TSIG_ALGORITHMS.some((algorithm) => algorithm === name);
}

/** `name` is canonical, and `secret` is in base64. */
export function tsigKey(name: string, algorithm: TsigAlgorithm, secret: string): TsigKey {
  const [hash, bytes] = [algorithm.replace('hmac-', ''), Buffer.from(secret, 'base64')];
  return { name, algorithm, hmac: (data) => createHmac(hash, bytes).update(data).digest() };
}

export function nowSeconds(): number {
  return Math.floor(Date.now() / 1000);
}
