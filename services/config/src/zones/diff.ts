import {
  DEFAULT_TTL_SECONDS,
  LIMITS,
  type RecordDiff,
  type RecordEdit,
  type RecordSet,
  type ZoneDiff,
  type ZoneSettings,
} from '@tidemark/contracts';
import { checkRecordSetsAtName, sortContent } from '@tidemark/dns';
import { invalid } from '@tidemark/runtime';
import { inField, keyOf } from './input.ts';

function sameList(a: readonly string[], b: readonly string[]): boolean {
  return a.length === b.length && a.every((value, place) => value === b[place]);
}

function contentAfter(edit: RecordEdit, content: string[]): string[] {
  switch (edit.op) {
    case 'set':
      return edit.content;
    case 'delete':
      return [];
    case 'add':
      return sortContent([...content, edit.value]);
    case 'remove':
      return content.filter((value) => value !== edit.value);
  }
}

/** Applies normalised edits in order, to every record set at the names that they touch. */
export function applyEdits(before: RecordSet[], edits: RecordEdit[]): RecordSet[] {
  const sets = new Map(before.map((set) => [keyOf(set), set]));
  for (const edit of edits) {
    const { name, type } = edit;
    const current = sets.get(keyOf(edit));
    const ttl = ('ttl' in edit ? edit.ttl : undefined) ?? current?.ttl ?? DEFAULT_TTL_SECONDS;
    // An emptied set stays until the end, so that a later edit of the batch finds its TTL.
    sets.set(keyOf(edit), { name, type, ttl, content: contentAfter(edit, current?.content ?? []) });
  }
  return [...sets.values()].filter((set) => set.content.length > 0);
}

/** Judges the final state only, so the order of a batch's edits does not matter. */
export function checkRecordSets(sets: RecordSet[], zone: string): void {
  const byName = new Map<string, RecordSet[]>();
  for (const set of sets) {
    if (set.content.length > LIMITS.valuesPerRecordSet) {
      const message = `would have more than ${LIMITS.valuesPerRecordSet} values`;
      throw invalid([{ field: `${set.name}/${set.type}`, message }], 'limit_exceeded');
    }
    byName.set(set.name, [...(byName.get(set.name) ?? []), set]);
  }
  for (const [name, atName] of byName) inField(name, () => checkRecordSetsAtName(atName, zone));
}

export function diffRecordSets(before: RecordSet[], after: RecordSet[]): RecordDiff[] {
  const diffs = new Map<string, RecordDiff>();
  for (const { name, type, ttl, content } of before) {
    diffs.set(keyOf({ name, type }), { name, type, before: { ttl, content }, after: null });
  }
  for (const { name, type, ttl, content } of after) {
    const key = keyOf({ name, type });
    const old = diffs.get(key)?.before ?? null;
    if (old?.ttl === ttl && sameList(old.content, content)) diffs.delete(key);
    else diffs.set(key, { name, type, before: old, after: { ttl, content } });
  }
  const sortKey = (diff: RecordDiff): string => `${diff.name} ${diff.type}`;
  return [...diffs.values()].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
}

export function diffSettings(
  before: ZoneSettings | null,
  after: ZoneSettings,
): ZoneDiff['settings'] {
  const names = Object.keys(after).sort() as (keyof ZoneSettings)[];
  return names
    .map((name) => ({ name, before: before?.[name] ?? null, after: after[name] }))
    .filter((change) => change.before !== change.after);
}

export function diffPools(before: string[], after: string[]): ZoneDiff['pools'] {
  return sameList(before, after) ? null : { before, after };
}

export function countRecordSets(diffs: RecordDiff[]): ZoneDiff['record_sets'] {
  const added = diffs.filter((diff) => diff.before === null).length;
  const removed = diffs.filter((diff) => diff.after === null).length;
  return { added, changed: diffs.length - added - removed, removed };
}

/** By how many records and bytes the diffs grow the zone. */
export function growthOf(diffs: RecordDiff[]): { records: number; bytes: number } {
  const growth = { records: 0, bytes: 0 };
  for (const { name, type, before, after } of diffs) {
    const bytesOf = (data: RecordDiff['after']): number =>
      data ? Buffer.byteLength(JSON.stringify({ name, type, ...data })) : 0;
    growth.records += (after?.content.length ?? 0) - (before?.content.length ?? 0);
    growth.bytes += bytesOf(after) - bytesOf(before);
  }
  return growth;
}
