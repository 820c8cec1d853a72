import {
  DEFAULT_TTL_SECONDS,
  FILE_TYPE,
  LIMITS,
  parseFileValue,
  type RecordDiff,
  type RecordEdit,
  type RecordSet,
  type ZoneDiff,
} from '@tidemark/contracts';
import {
  checkRecordSetsAtName,
  compareKeys,
  countSplitValues,
  keyOf,
  sortContent,
} from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import { jsonBytes, takeWithinBytes } from '../database/paging.ts';
import { inField } from './input.ts';
import { shareThread } from './time-slices.ts';

function sameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((value, place) => value === b[place]);
}

/** Its values stay in a `Set` from the first `add` or `remove`, so that each costs the same. */
interface OpenSet extends Omit<RecordSet, 'content'> {
  content: string[] | Set<string>;
}

function contentAfter(edit: RecordEdit, content: OpenSet['content']): OpenSet['content'] {
  if (edit.op === 'set') return edit.content;
  if (edit.op === 'delete') return [];
  const values = Array.isArray(content) ? new Set(content) : content;
  if (edit.op === 'add') values.add(edit.value);
  else values.delete(edit.value);
  return values;
}

/** Applies normalised edits in order. */
export async function applyEdits(before: RecordSet[], edits: RecordEdit[]): Promise<RecordSet[]> {
  const sets = new Map<string, OpenSet>(before.map((set) => [keyOf(set), set]));
  for (const edit of edits) {
    const { name, type } = edit;
    const key = keyOf(edit);
    const current = sets.get(key);
    const ttl = ('ttl' in edit ? edit.ttl : undefined) ?? current?.ttl ?? DEFAULT_TTL_SECONDS;
    // An emptied set stays until the end, so that a later edit of the batch finds its TTL.
    sets.set(key, { name, type, ttl, content: contentAfter(edit, current?.content ?? []) });
    await shareThread();
  }

  const after: RecordSet[] = [];
  for (const { name, type, ttl, content: values } of sets.values()) {
    if ((Array.isArray(values) ? values.length : values.size) > LIMITS.valuesPerRecordSet) {
      const message = `would have more than ${LIMITS.valuesPerRecordSet} values`;
      throw invalid([{ field: `${name}/${type}`, message }], 'limit_exceeded');
    }
    const content = Array.isArray(values) ? values : sortContent([...values]);
    if (content.length > 0) after.push({ name, type, ttl, content });
    await shareThread();
  }
  return after;
}

/** Judges the final state only, so the order of a batch's edits does not matter. */
export async function checkRecordSets(sets: RecordSet[], zone: string): Promise<void> {
  // Only a CNAME conflicts with another set, so the others are checked one at a time.
  const aliases = new Map(
    sets.filter(({ type }) => type === 'CNAME').map((set) => [set.name, [set]]),
  );
  for (const set of sets) {
    if (set.type !== 'CNAME') aliases.get(set.name)?.push(set);
  }
  for (const set of sets) {
    const together = aliases.get(set.name) ?? [set];
    inField(set.name, () => checkRecordSetsAtName(together, zone));
    await shareThread();
  }
}

export async function diffRecordSets(
  before: RecordSet[],
  after: RecordSet[],
): Promise<RecordDiff[]> {
  const diffs = new Map<string, RecordDiff>();
  for (const { name, type, ttl, content } of before) {
    diffs.set(keyOf({ name, type }), { name, type, before: { ttl, content }, after: null });
    await shareThread();
  }
  for (const { name, type, ttl, content } of after) {
    const key = keyOf({ name, type });
    const old = diffs.get(key)?.before ?? null;
    if (old?.ttl === ttl && sameList(old.content, content)) diffs.delete(key);
    else diffs.set(key, { name, type, before: old, after: { ttl, content } });
    await shareThread();
  }
  return [...diffs.values()].sort(compareKeys);
}

/** The sets that the diffs replace, or those that they write. */
export function setsOn(side: 'before' | 'after', diffs: RecordDiff[]): RecordSet[] {
  const sets: RecordSet[] = [];
  for (const { name, type, [side]: data } of diffs) {
    if (data) sets.push({ name, type, ttl: data.ttl, content: data.content });
  }
  return sets;
}

/** The part of a diff that the answer to a change lists. */
export function shortenDiff(diffs: RecordDiff[]): RecordDiff[] {
  return takeWithinBytes(diffs.slice(0, LIMITS.recordsPerDiff), LIMITS.diffBytes);
}

export function diffPools(before: string[], after: string[]): ZoneDiff['pools'] {
  return sameList(before, after) ? null : { before, after };
}

export function countRecordSets(diffs: RecordDiff[]): ZoneDiff['record_sets'] {
  const added = diffs.filter((diff) => diff.before === null).length;
  const removed = diffs.filter((diff) => diff.after === null).length;
  return { added, changed: diffs.length - added - removed, removed };
}

export interface Growth {
  sets: number;
  records: number;
  bytes: number;
  replacedBytes: number;
  splitValues: number;
}

/** By how many records and bytes the diffs grow the zone. */
export async function growthOf(diffs: RecordDiff[]): Promise<Growth> {
  const growth = { sets: 0, records: 0, bytes: 0, replacedBytes: 0, splitValues: 0 };
  for (const { name, type, before, after } of diffs) {
    const bytesOf = (data: RecordDiff['after']): number => {
      if (!data) return 0;
      const fileBytes = type === FILE_TYPE ? parseFileValue(data.content).size : 0;
      return jsonBytes({ name, type, ...data }) + fileBytes;
    };
    growth.sets += Number(before === null) - Number(after === null);
    growth.records += (after?.content.length ?? 0) - (before?.content.length ?? 0);
    const replacedBytes = bytesOf(before);
    growth.bytes += bytesOf(after) - replacedBytes;
    growth.replacedBytes += replacedBytes;
    growth.splitValues +=
      countSplitValues(type, after?.content) - countSplitValues(type, before?.content);
    await shareThread();
  }
  return growth;
}
