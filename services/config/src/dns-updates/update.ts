import { isDeepStrictEqual } from 'node:util';
import { type RecordEdit, type RecordSet, Ttl } from '@tidemark/contracts';
import {
  APEX,
  CLASS,
  DnsError,
  decodeValue,
  isWithin,
  keyOf,
  normaliseType,
  type RecordKey,
  type ResourceRecord,
  relativeName,
  sortContent,
  TYPE,
  typeOfCode,
} from '@tidemark/dns';
import { shareThread } from '../zones/time-slices.ts';
import { Refusal } from './refusal.ts';

// The rules of RFC 2136, sections 3.2 and 3.4. Where it says to ignore an addition, we refuse it.

/** A name has one of each, so a new value replaces the old. */
const SINGLE_VALUE_TYPES = ['CNAME', 'DNAME'];
const FIRST_META_TYPE = 128;

/** A record of an update, with its name relative to the zone. */
export interface Instruction extends RecordKey {
  record: ResourceRecord;
}

export function readInstructions(records: ResourceRecord[], zoneName: string): Instruction[] {
  return records.map((record) => {
    if (!isWithin(record.name, zoneName))
      throw new Refusal('NOTZONE', `${record.name} is outside ${zoneName}.`);
    return { name: relativeName(record.name, zoneName), type: typeOfCode(record.type), record };
  });
}

/** The sets at the names that an update mentions. */
export class SetsByName {
  readonly #byName = new Map<string, Map<string, RecordSet>>();

  constructor(sets: RecordSet[]) {
    for (const set of sets) this.put(set);
  }

  /** All at the name for the type ANY. */
  matching({ name, type, record }: Instruction): RecordSet[] {
    const atName = [...(this.#byName.get(name)?.values() ?? [])];
    return atName.filter(
      (set) => set.content.length > 0 && (record.type === TYPE.ANY || set.type === type),
    );
  }

  put(set: RecordSet): void {
    this.#byName.set(set.name, (this.#byName.get(set.name) ?? new Map()).set(set.type, set));
  }
}

function malformed({ name, type }: Instruction): Refusal {
  return new Refusal(
    'FORMERR',
    `The record for ${name}/${type} has a class, TTL or data that it cannot have.`,
  );
}

/** Null for a value that no zone can have, and that therefore matches none. */
function valueOrNull({ record }: Instruction): string | null {
  try {
    return decodeValue(record);
  } catch (error) {
    if (error instanceof DnsError) return null;
    throw error;
  }
}

function checkExistence(sets: SetsByName, prerequisite: Instruction): void {
  const { name, type, record } = prerequisite;
  if (record.data.length > 0 || (record.class !== CLASS.any && record.class !== CLASS.none))
    throw malformed(prerequisite);
  const exists = sets.matching(prerequisite).length > 0;
  if (exists === (record.class === CLASS.any)) return;
  if (record.type === TYPE.ANY)
    throw new Refusal(
      exists ? 'YXDOMAIN' : 'NXDOMAIN',
      `${name} has ${exists ? '' : 'no '}records.`,
    );
  throw new Refusal(
    exists ? 'YXRRSET' : 'NXRRSET',
    `${name}/${type} ${exists ? 'exists' : 'does not exist'}.`,
  );
}

export async function checkPrerequisites(
  sets: SetsByName,
  prerequisites: Instruction[],
): Promise<void> {
  const wantedByKey = new Map<string, { first: Instruction; values: Set<string | null> }>();
  for (const prerequisite of prerequisites) {
    const { record } = prerequisite;
    if (record.ttl !== 0) throw malformed(prerequisite);
    if (record.class === CLASS.internet) {
      const wanted = wantedByKey.get(keyOf(prerequisite)) ?? {
        first: prerequisite,
        values: new Set(),
      };
      wanted.values.add(valueOrNull(prerequisite));
      wantedByKey.set(keyOf(prerequisite), wanted);
    } else {
      checkExistence(sets, prerequisite);
    }
    await shareThread();
  }
  for (const { first, values } of wantedByKey.values()) {
    if (isDeepStrictEqual(new Set(sets.matching(first)[0]?.content), values)) continue;
    throw new Refusal('NXRRSET', `${first.name}/${first.type} has other values.`);
  }
}

function afterAddition(sets: SetsByName, addition: Instruction): RecordSet {
  const { name, record } = addition;
  const type = normaliseType(addition.type);
  if (!Ttl.safeParse(record.ttl).success) throw malformed(addition);
  const kept = SINGLE_VALUE_TYPES.includes(type) ? [] : (sets.matching(addition)[0]?.content ?? []);
  return { name, type, ttl: record.ttl, content: [...kept, decodeValue(record)] };
}

/** The zone keeps its SOA, and at least one name server. */
function afterDeletion(sets: SetsByName, deletion: Instruction): RecordSet[] {
  const { record } = deletion;
  const isOfValue = record.class === CLASS.none;
  const isWellFormed = isOfValue
    ? record.type !== TYPE.ANY
    : record.class === CLASS.any && record.data.length === 0;
  if (!isWellFormed || record.ttl !== 0) throw malformed(deletion);
  const value = isOfValue ? valueOrNull(deletion) : null;
  return sets
    .matching(deletion)
    .map((set) => ({
      ...set,
      content: isOfValue ? set.content.filter((each) => each !== value) : [],
    }))
    .filter(
      ({ name, type, content }) =>
        type !== 'SOA' && (name !== APEX || type !== 'NS' || content.length > 0),
    );
}

/** Applies the changes in order, and returns one edit for each set that they name. */
export async function editsOf(sets: SetsByName, changes: Instruction[]): Promise<RecordEdit[]> {
  const edited = new Map<string, RecordSet>();
  for (const change of changes) {
    const { type, class: recordClass } = change.record;
    const isMetaType = type >= FIRST_META_TYPE && type <= TYPE.ANY;
    if (isMetaType && (type !== TYPE.ANY || recordClass === CLASS.internet))
      throw malformed(change);
    for (const set of recordClass === CLASS.internet
      ? [afterAddition(sets, change)]
      : afterDeletion(sets, change)) {
      sets.put(set);
      edited.set(keyOf(set), set);
    }
    await shareThread();
  }
  return [...edited.values()].map(({ name, type, ttl, content }) =>
    content.length > 0
      ? { op: 'set', name, type, ttl, content: sortContent(content) }
      : { op: 'delete', name, type },
  );
}
