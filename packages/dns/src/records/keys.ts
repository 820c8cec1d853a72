import type { RecordSet } from '@tidemark/contracts';

export type RecordKey = Pick<RecordSet, 'name' | 'type'>;

export function keyOf({ name, type }: RecordKey): string {
  return `${type} ${name}`;
}

/** The order of a zone's record sets, in Postgres and on every node. */
export function compareKeys(a: RecordKey, b: RecordKey): number {
  if (a.name !== b.name) return a.name < b.name ? -1 : 1;
  return a.type < b.type ? -1 : 1;
}
