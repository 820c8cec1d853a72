import type { RecordSet } from '@tidemark/contracts';

const DIGEST_DIGITS = 32;

export const DIGEST_OF_NO_RECORDS: string = '0'.repeat(DIGEST_DIGITS);

/** Of two groups of sets together. */
export function joinDigests(first: string, second: string): string {
  return (BigInt(`0x${first}`) ^ BigInt(`0x${second}`)).toString(16).padStart(DIGEST_DIGITS, '0');
}

/** Gives a text's SHA-256 in hex. It is passed in, since this package also runs in a browser. */
export type Sha256 = (text: string) => string;

/**
 * A zone's digest is the exclusive or of its sets' hashes. So the same call adds sets to it and
 * takes them out, and a change costs the same in any zone. It finds accidents, not forgeries.
 */
export function toggleInDigest(digest: string, sets: RecordSet[], sha256: Sha256): string {
  let bits = BigInt(`0x${digest}`);
  for (const { name, type, ttl, content } of sets) {
    const hash = sha256([name, type, ttl, ...content].join('\n'));
    bits ^= BigInt(`0x${hash.slice(0, DIGEST_DIGITS)}`);
  }
  return bits.toString(16).padStart(DIGEST_DIGITS, '0');
}
