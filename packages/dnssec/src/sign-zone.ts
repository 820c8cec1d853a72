import { hash } from 'node:crypto';
import type { RecordSet } from '@tidemark/contracts';
import {
  APEX,
  fullOwnerName,
  keyOf,
  NEGATIVE_TTL_SECONDS,
  recordsOf,
  SOA_TTL_SECONDS,
  selfAndParents,
  signatureTypeOf,
  toServedSet,
  typeCodeOf,
} from '@tidemark/dns';
import { dsOf, type KeyPair, type ZoneKey } from './keys.ts';
import { checkChain, hashName, linkChain, NSEC3_PARAMETERS } from './nsec3.ts';
import { findSignatureFault, signRecords } from './signatures.ts';

const DAY_SECONDS = 86_400;
/** Each gets up to a week more, so that a zone's signatures do not come due together. */
const VALID_SECONDS = { least: 28 * DAY_SECONDS, spread: 7 * DAY_SECONDS };
/** A zone is signed again once a signature has less left. */
export const RENEW_SECONDS = 21 * DAY_SECONDS;
/** A day's worth is renewed at once. */
const REUSED_SECONDS = RENEW_SECONDS + DAY_SECONDS;
/** What the parent is to have, RFC 8078: no DS. */
const DELETE_DS = { CDS: 'AAAAAAA=', CDNSKEY: 'AAADAAA=' };
const KEY_TYPES = ['DNSKEY', 'CDS', 'CDNSKEY'];

/** A set that signing adds. The further fields are a signature's. */
export interface SignedSet extends RecordSet {
  /** A digest of what it signs, and with which keys. */
  source?: string | null;
  expires?: number | null;
}

export interface SigningInput {
  zone: string;
  keys: KeyPair[];
  /** Whose DS the parent should have, for the CDS records. Null says nothing, and none asks for its removal. */
  offered: ZoneKey[] | null;
  /** To sign only these, which must include the apex and their own parents. Null for all. */
  names: ReadonlySet<string> | null;
  /** As served. For some names: the sets at those, and a set from below each that has any. */
  sets: RecordSet[];
  /** From the last signing. For some names: the sets at those, at their hashes and at the hashes before those. */
  signed: SignedSet[];
  /** Other signatures, to take where they still fit. */
  spare?: SignedSet[];
  nowSeconds: number;
}

export interface SigningResult {
  /** They are replaced, or gone. */
  ended: SignedSet[];
  begun: SignedSet[];
}

/** The name and its parents up to the apex. An asterisk that comes first is a wildcard's, however it was spelt. */
export function namesUpToApex(name: string): string[] {
  if (name === APEX) return [APEX];
  return [...selfAndParents(name).map((each) => each.replace(/^\\042(?=\.|$)/, '*')), APEX];
}

function keySets({ zone, keys, offered }: SigningInput): RecordSet[] {
  const setOf = (type: string, content: string[]): RecordSet => {
    const ttl = type === 'NSEC3PARAM' ? NEGATIVE_TTL_SECONDS : SOA_TTL_SECONDS;
    return { name: APEX, type, ttl, content };
  };
  const dnskeys = keys.map(({ key }) => key.dnskey);
  const parameters = Buffer.from(NSEC3_PARAMETERS).toString('base64');
  const own = [setOf('DNSKEY', dnskeys), setOf('NSEC3PARAM', [parameters])];
  if (!offered) return own;
  const cds = offered.map((key) => dsOf(zone, key)?.toString('base64') ?? '');
  const cdnskeys = offered.map(({ dnskey }) => dnskey);
  return [
    ...own,
    setOf('CDS', offered.length > 0 ? cds : [DELETE_DS.CDS]),
    setOf('CDNSKEY', offered.length > 0 ? cdnskeys : [DELETE_DS.CDNSKEY]),
  ];
}

/** Each name that exists, with its sets. An empty non-terminal has none. */
function* groupByName(sets: RecordSet[]): Generator<void, Map<string, RecordSet[]>> {
  const byName = new Map<string, RecordSet[]>();
  for (const set of sets) {
    for (const name of namesUpToApex(set.name)) if (!byName.has(name)) byName.set(name, []);
    byName.get(set.name)?.push(set);
    yield;
  }
  return byName;
}

/** The sets that the zone signs at a name, and the types for its NSEC3. Null if the zone has no such name. */
function authorityAt(
  name: string,
  byName: Map<string, RecordSet[]>,
): { sets: RecordSet[]; types: number[] } | null {
  const has = (owner: string, wanted: string): boolean =>
    byName.get(owner)?.some(({ type }) => type === wanted) ?? false;
  const isCut = (owner: string): boolean => owner !== APEX && has(owner, 'NS');
  const above = namesUpToApex(name).slice(1);
  const here = byName.get(name);
  if (!here || above.some((owner) => isCut(owner) || has(owner, 'DNAME'))) return null;

  const sets = isCut(name) ? here.filter(({ type }) => type === 'DS') : here;
  const types = sets.map(({ type }) => type);
  if (isCut(name)) types.push('NS');
  if (sets.length > 0) types.push('RRSIG');
  return { sets, types: types.map(typeCodeOf) };
}

function signatureOf(
  set: RecordSet,
  earlier: (SignedSet | undefined)[],
  { zone, keys, nowSeconds }: SigningInput,
): SignedSet {
  const { name, type, ttl, content } = set;
  const leftOutRole = KEY_TYPES.includes(type) ? 'zsk' : 'ksk';
  const signers = keys.filter(({ key }) => key.role !== leftOutRole);
  const signerIds = signers.map(({ key }) => key.id);
  const source = hash('sha256', JSON.stringify([name, ttl, content, signerIds])).slice(0, 32);
  const reusable = earlier.find(
    (each) => each?.source === source && (each.expires ?? 0) > nowSeconds + REUSED_SECONDS,
  );
  if (reusable) return reusable;

  const extraSeconds = Number.parseInt(source.slice(0, 8), 16) % VALID_SECONDS.spread;
  const expires = nowSeconds + VALID_SECONDS.least + extraSeconds;
  const records = recordsOf(toServedSet(set), zone);
  const dnskeys = keys.map(({ key }) => Buffer.from(key.dnskey, 'base64'));
  const signatures = signers.map((pair) => {
    const rrsig = signRecords(records, pair, { zone, nowSeconds, expiresAtSeconds: expires });
    const fault = findSignatureFault(records, rrsig, { zone, dnskeys, nowSeconds });
    if (fault) throw new Error(`the new signature of ${name}/${type} ${fault}`);
    return rrsig.toString('base64');
  });
  if (signatures.length === 0) throw new Error(`no key signs ${name}/${type}`);
  return { name, type: signatureTypeOf(type), ttl, content: signatures, source, expires };
}

/** What must change among the sets that signing adds. It works in short steps, and throws rather than give a bad signature or chain. */
export function* signZone(input: SigningInput): Generator<void, SigningResult> {
  const { zone, names, signed } = input;
  const ownSets = keySets(input);
  const byName = yield* groupByName([...input.sets, ...ownSets]);

  const authoritative: RecordSet[] = [];
  const typesByHash = new Map<string, number[] | null>();
  for (const name of names ?? byName.keys()) {
    const authority = authorityAt(name, byName);
    typesByHash.set(hashName(fullOwnerName(name, zone)), authority?.types ?? null);
    authoritative.push(...(authority?.sets ?? []));
    yield;
  }
  const knownChain = names ? signed.filter(({ type }) => type === 'NSEC3') : [];
  const chain = yield* linkChain(knownChain, typesByHash);
  yield* checkChain(knownChain, typesByHash, chain);

  const previous = new Map<string, SignedSet>();
  for (const set of signed) {
    if (!names || names.has(set.name) || set.type.endsWith('NSEC3')) previous.set(keyOf(set), set);
    yield;
  }
  const result: SigningResult = { ended: [], begun: [] };
  function want(set: SignedSet): void {
    const old = previous.get(keyOf(set));
    previous.delete(keyOf(set));
    if (old?.ttl === set.ttl && String(old.content) === String(set.content)) return;
    if (old) result.ended.push(old);
    result.begun.push(set);
  }
  for (const set of [...ownSets, ...chain]) {
    want(set);
    yield;
  }
  const spare = new Map(input.spare?.map((set) => [keyOf(set), set]));
  for (const set of [...authoritative, ...chain]) {
    const key = keyOf({ name: set.name, type: signatureTypeOf(set.type) });
    want(signatureOf(set, [previous.get(key), spare.get(key)], input));
    yield;
  }
  return { ...result, ended: [...result.ended, ...previous.values()] };
}
