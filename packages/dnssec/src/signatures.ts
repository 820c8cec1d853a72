import { type KeyObject, sign, verify } from 'node:crypto';
import {
  CLASS,
  concatBytes,
  integerBytes,
  keyTagOf,
  nameBytes,
  type ResourceRecord,
  readRrsig,
} from '@tidemark/dns';
import { LRUCache } from 'lru-cache';
import { ALGORITHMS, algorithmOf, type KeyPair, publicKeyOf } from './keys.ts';

/** For resolvers whose clocks are behind. */
const BACKDATED_SECONDS = 3600;
const RAW_ECDSA = { dsaEncoding: 'ieee-p1363' } as const;

const publicKeys = new LRUCache<string, KeyObject>({
  max: 1000,
  memoMethod: (dnskey) => publicKeyOf(Buffer.from(dnskey, 'base64')),
});

/** A wildcard's own label does not count. */
export function labelCountOf(name: string): number {
  return name.split('.').length - (name.startsWith('*.') ? 1 : 0);
}

/** RFC 4034, section 3.1.8.1. The names in our records' data are in lower case already. */
function signedBytes(
  header: Uint8Array,
  owner: string,
  ttl: number,
  records: ResourceRecord[],
): Uint8Array {
  const fields = [integerBytes(records[0]?.type ?? 0, 16), integerBytes(CLASS.internet, 16)];
  const head = concatBytes([nameBytes(owner), ...fields, integerBytes(ttl, 32)]);
  const values = records.map(({ data }) => data).sort(Buffer.compare);
  const distinct = values.filter(
    (data, place) => place === 0 || Buffer.compare(data, values[place - 1] ?? data) !== 0,
  );
  const pieces = distinct.flatMap((data) => [head, integerBytes(data.length, 16), data]);
  return concatBytes([header, ...pieces]);
}

/** The data of the RRSIG record for one record set. */
export function signRecords(
  records: ResourceRecord[],
  { key, privateKey }: KeyPair,
  validity: { zone: string; nowSeconds: number; expiresAtSeconds: number },
): Buffer {
  const { name = '', type = 0, ttl = 0 } = records[0] ?? {};
  const header = concatBytes([
    integerBytes(type, 16),
    [key.algorithm, labelCountOf(name)],
    integerBytes(ttl, 32),
    integerBytes(validity.expiresAtSeconds, 32),
    integerBytes(validity.nowSeconds - BACKDATED_SECONDS, 32),
    integerBytes(key.tag, 16),
    nameBytes(validity.zone),
  ]);
  const data = signedBytes(header, name, ttl, records);
  const { digest } = algorithmOf(key.algorithm);
  return Buffer.concat([header, sign(digest, data, { key: privateKey, ...RAW_ECDSA })]);
}

/** Null if the signature is valid now, by one of these keys of the zone. */
export function findSignatureFault(
  records: ResourceRecord[],
  rrsigData: Uint8Array,
  { zone, dnskeys, nowSeconds }: { zone: string; dnskeys: Uint8Array[]; nowSeconds: number },
): string | null {
  const rrsig = readRrsig(rrsigData);
  const { algorithm, keyTag, labels, signature } = rrsig;
  if (nowSeconds > rrsig.expiresAtSeconds) return 'has expired';
  if (nowSeconds < rrsig.inceptionSeconds) return 'is not valid yet';
  const candidates = dnskeys.filter((key) => key[3] === algorithm && keyTagOf(key) === keyTag);
  if (rrsig.signer !== `${zone}.` || candidates.length === 0 || !ALGORITHMS.has(algorithm))
    return `is by key ${keyTag}, which the zone does not have`;

  const name = records[0]?.name ?? '';
  const nameLabels = name.split('.');
  const owner = labels < nameLabels.length ? ['*', ...nameLabels.slice(-labels)].join('.') : name;
  const header = rrsigData.subarray(0, -signature.length);
  const data = signedBytes(header, owner, rrsig.originalTtl, records);
  const isValid = candidates.some((dnskey) => {
    const key = publicKeys.memo(Buffer.from(dnskey).toString('base64'));
    return verify(algorithmOf(algorithm).digest, data, { key, ...RAW_ECDSA }, signature);
  });
  return isValid ? null : 'does not match the records';
}
