import { hash } from 'node:crypto';
import type { RecordSet } from '@tidemark/contracts';
import {
  concatBytes,
  NEGATIVE_TTL_SECONDS,
  nameBytes,
  readNsec3,
  toBase32Hex,
} from '@tidemark/dns';

/** SHA-1, no opt-out, no further iterations and no salt, as RFC 9276 advises. */
export const NSEC3_PARAMETERS = [1, 0, 0, 0, 0];
const HASH_BYTES = 20;

/** The label of the full name's NSEC3 record. These sort as the hashes do. */
export function hashName(fullName: string): string {
  return toBase32Hex(hash('sha1', Uint8Array.from(nameBytes(fullName)), 'buffer'));
}

/** An NSEC3 record. */
export interface Link {
  hash: string;
  next: string;
  types: number[];
}

export function denies({ hash, next }: Link, wanted: string): boolean {
  return hash < next ? hash < wanted && wanted < next : hash < wanted || wanted < next;
}

export function readLink(label: string, data: Uint8Array): Link {
  const { nextHash, types } = readNsec3(data);
  return { hash: label, next: toBase32Hex(nextHash), types };
}

function linkOf({ name, content }: RecordSet): Link {
  return readLink(name, Buffer.from(content[0] ?? '', 'base64'));
}

function bytesOfHash(label: string): Buffer {
  const digits = [...label].map((digit) => BigInt(Number.parseInt(digit, 32)));
  const number = digits.reduce((total, digit) => total * 32n + digit);
  return Buffer.from(number.toString(16).padStart(2 * HASH_BYTES, '0'), 'hex');
}

/** RFC 4034, section 4.1.2. */
function typeBitmap(types: number[]): Uint8Array {
  const windows = new Map<number, number[]>();
  for (const type of types.toSorted((a, b) => a - b)) {
    const bytes = windows.get(type >> 8) ?? [];
    const place = (type & 0xff) >> 3;
    while (bytes.length <= place) bytes.push(0);
    bytes[place] = (bytes[place] ?? 0) | (0x80 >> (type & 7));
    windows.set(type >> 8, bytes);
  }
  return concatBytes([...windows].flatMap(([window, bytes]) => [[window, bytes.length], bytes]));
}

/** What the records, as a resolver reads them, prove of each hash: its types, or null for no such name. Throws if they leave one open. */
function* readProofs(
  chain: RecordSet[],
  hashes: Iterable<string>,
): Generator<void, Map<string, number[] | null>> {
  const links = new Map<string, Link>();
  for (const set of chain) {
    links.set(set.name, linkOf(set));
    yield;
  }
  const sorted = [...new Set([...links.keys(), ...hashes])].sort();
  const proofs = new Map<string, number[] | null>();
  let previous = links.get(sorted.findLast((label) => links.has(label)) ?? '');
  for (const label of sorted) {
    const link = links.get(label);
    const isDenied = previous !== undefined && denies(previous, label);
    if (isDenied === (link !== undefined)) throw new Error(`the NSEC3 chain is broken at ${label}`);
    proofs.set(label, link?.types ?? null);
    previous = link ?? previous;
    yield;
  }
  return proofs;
}

/** Throws unless the chain proves of each changed hash what it should, and `known` was enough to link it. */
export function* checkChain(
  known: RecordSet[],
  changed: Map<string, number[] | null>,
  chain: RecordSet[],
): Generator<void> {
  if (known.length > 0) yield* readProofs(known, changed.keys());
  const proofs = yield* readProofs(chain, changed.keys());
  for (const [label, types] of changed) {
    if (String(proofs.get(label)) !== String(types?.toSorted((a, b) => a - b) ?? null))
      throw new Error(`the NSEC3 record at ${label} has the wrong types`);
    yield;
  }
}

/**
 * Links NSEC3 records again. `changed` has the types at each hash, or null for a name that does not exist.
 * `known` must have the present record of each such hash and the one before it; the rest of the chain is not needed.
 */
export function* linkChain(
  known: RecordSet[],
  changed: Map<string, number[] | null>,
): Generator<void, RecordSet[]> {
  const typesByHash = new Map<string, number[]>();
  const hashes = new Set<string>();
  for (const set of known) {
    const { next, types } = linkOf(set);
    typesByHash.set(set.name, types);
    hashes.add(set.name).add(next);
    yield;
  }
  for (const [label, types] of changed) {
    if (types) hashes.add(label);
    else hashes.delete(label);
    if (types) typesByHash.set(label, types);
  }

  const sorted = [...hashes].sort();
  const sets: RecordSet[] = [];
  for (const [place, name] of sorted.entries()) {
    const types = typesByHash.get(name);
    if (!types) continue;
    const next = bytesOfHash(sorted[(place + 1) % sorted.length] ?? name);
    const data = concatBytes([NSEC3_PARAMETERS, [HASH_BYTES], next, typeBitmap(types)]);
    const content = [Buffer.from(data).toString('base64')];
    sets.push({ name, type: 'NSEC3', ttl: NEGATIVE_TTL_SECONDS, content });
    yield;
  }
  return sets;
}
