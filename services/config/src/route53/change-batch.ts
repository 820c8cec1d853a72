import { isDeepStrictEqual } from 'node:util';
import { LIMITS, type RecordEdit, type RecordSet } from '@tidemark/contracts';
import {
  APEX,
  DnsError,
  fullOwnerName,
  keyOf,
  normaliseType,
  quote,
  relativeName,
  sortContent,
  toServedSet,
} from '@tidemark/dns';
import { inField } from '../zones/input.ts';
import { shareThread } from '../zones/time-slices.ts';
import { Route53Error } from './errors.ts';
import { readName, readValue, writeName, writeValue } from './notation.ts';
import type { Change } from './requests.ts';
import {
  type StoredSet,
  toWrittenSet,
  type WrittenSet,
  type WrittenValue,
} from './written-sets.ts';

/** Only the values count towards an organisation's size, so their spelling may not be much longer. */
const longestText = (plainText: string): number => 4 * plainText.length + 64;

export interface BatchChange extends WrittenSet {
  action: Change['Action'];
  setId: string | undefined;
  /** As Route 53's errors name it, which clients match. */
  label: string;
}

function readWrittenValue(type: string, text: string, setId: string | undefined): WrittenValue {
  const value = readValue(type, text);
  if (Buffer.byteLength(text) > longestText(writeValue(type, value)))
    throw new DnsError(`${quote(text)} has too much padding`);
  return { value, text, setId };
}

export async function readChanges(changes: Change[], zoneName: string): Promise<BatchChange[]> {
  const read: BatchChange[] = [];
  for (const { Action: action, ResourceRecordSet: given } of changes) {
    const { TTL: ttl, SetIdentifier: setId } = given;
    const name = inField('Name', () => relativeName(readName(given.Name), zoneName));
    const fullName = writeName(fullOwnerName(name, zoneName));
    const type = inField(fullName, () => normaliseType(given.Type));
    const values: WrittenValue[] = [];
    for (const { Value: text } of given.ResourceRecords) {
      values.push(inField(`${fullName}/${type}`, () => readWrittenValue(type, text, setId)));
      await shareThread();
    }
    const identifier = setId === undefined ? '' : `, set-identifier='${setId}'`;
    const label = `resource record set [name='${fullName}', type='${type}'${identifier}]`;
    read.push({ action, name, type, ttl, values, setId, label });
  }
  return read;
}

/** Whatever their spelling, or where a TXT value is split: clients delete by what they made of a listing. */
function haveSameValues({ name, type, ttl }: WrittenSet, ...lists: WrittenValue[][]): boolean {
  const [first, second] = lists.map((values) => {
    const content = values.map(({ value }) => value);
    return sortContent(toServedSet({ name, type, ttl, content }).content);
  });
  return isDeepStrictEqual(first, second);
}

function valuesAfterDeletion(
  set: WrittenSet,
  { setId, ttl, values, label }: BatchChange,
): WrittenValue[] {
  // cert-manager's identifier is its value, so it needs none to be stored, as after a rollback.
  const deleted = set.values.filter(
    (each) => each.setId === setId || (!each.setId && each.text === setId),
  );
  if (deleted.length === 0)
    throw new Route53Error('InvalidChangeBatch', `[Tried to delete ${label} but it was not found]`);
  // Multi-value answers share the TTL that was given last.
  const hasSameTtl = ttl === set.ttl || setId !== undefined;
  if (hasSameTtl && haveSameValues(set, deleted, values))
    return set.values.filter((each) => !deleted.includes(each));
  const detail = `[Tried to delete ${label} but the values provided do not match the current values]`;
  throw new Route53Error('InvalidInput', detail);
}

function valuesAfterWrite(
  set: WrittenSet,
  { action, setId, values, label }: BatchChange,
): WrittenValue[] {
  if (action === 'CREATE' && set.values.some((each) => each.setId === setId))
    throw new Route53Error(
      'InvalidChangeBatch',
      `[Tried to create ${label} but it already exists]`,
    );
  // A multi-value answer takes over its value from the plain ones, to which a rollback may have brought it.
  const isReplaced = (each: WrittenValue): boolean =>
    each.setId === setId || (!each.setId && each.value === values[0]?.value);
  const after = [...set.values.filter((each) => !isReplaced(each)), ...values];

  const refuse = (fault: string): Route53Error =>
    new Route53Error('InvalidInput', `[Tried to write ${label} but it would have ${fault}]`);
  if (new Set(after.map(({ value }) => value)).size < after.length) throw refuse('a value twice');
  if (after.filter((each) => each.setId).length > LIMITS.multiValueAnswersPerSet)
    throw refuse(`over ${LIMITS.multiValueAnswersPerSet} multi-value answers`);
  return after;
}

function setAfter(set: WrittenSet, change: BatchChange): WrittenSet {
  if (change.action === 'DELETE') return { ...set, values: valuesAfterDeletion(set, change) };
  return { ...set, ttl: change.ttl, values: valuesAfterWrite(set, change) };
}

/**
 * The sets that the changes name, as they leave them. `fleetSets` are those that a zone has without
 * storing them. A change sees those before it, as in Route 53.
 */
export async function applyChanges(
  changes: BatchChange[],
  stored: StoredSet[],
  fleetSets: RecordSet[],
): Promise<WrittenSet[]> {
  const before = new Map<string, StoredSet>(
    [...fleetSets, ...stored].map((set) => [keyOf(set), set]),
  );
  const after = new Map<string, WrittenSet>();
  const writtenLabels = new Set<string>();
  for (const change of changes) {
    const { name, type, ttl, action, label } = change;
    if (writtenLabels.has(label))
      throw new Route53Error('InvalidInput', `[The batch changes ${label} again after writing it]`);
    if (action !== 'DELETE') writtenLabels.add(label);
    const key = keyOf(change);
    const set = after.get(key) ?? toWrittenSet(before.get(key) ?? { name, type, ttl, content: [] });
    after.set(key, setAfter(set, change));
    await shareThread();
  }
  if (fleetSets.some((set) => after.get(keyOf(set))?.values.length === 0))
    throw new Route53Error(
      'InvalidInput',
      "The fleet's name servers can be replaced, but not deleted.",
    );
  return [...after.values()];
}

export function touchesApexServers(changes: BatchChange[]): boolean {
  return changes.some(({ name, type }) => name === APEX && type === 'NS');
}

export function toEdit({ name, type, ttl, values }: WrittenSet): RecordEdit {
  if (values.length === 0) return { op: 'delete', name, type };
  return { op: 'set', name, type, ttl, content: sortContent(values.map(({ value }) => value)) };
}
