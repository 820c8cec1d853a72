import { listSome, type RecordSet } from '@tidemark/contracts';
import { DnsError, quote } from '../error.ts';
import { APEX, fullOwnerName } from '../names/names.ts';
import { compareKeys } from './keys.ts';
import { ANSWER_BYTES, readTypedValue } from './values.ts';

/** An export names this server when the zone has none, because BIND loads no zone without. */
export const PLACEHOLDER_SERVER = 'placeholder.tidemark.invalid.';

// A compressed owner, the type, class, TTL and length.
const RECORD_HEADER_BYTES = 12;
// No notation is denser than a list of "::" addresses, so short text needs no measuring.
const MOST_BYTES_PER_CHARACTER = 16;
const LISTED_TYPES = 10;

function fitsInMessage({ type, content }: RecordSet, zone: string): boolean {
  function fits(size: (value: string) => number): boolean {
    let bytes = 0;
    return content.every((value) => {
      bytes += RECORD_HEADER_BYTES + size(value);
      return bytes <= ANSWER_BYTES;
    });
  }
  return (
    fits((value) => (value.length + 1) * MOST_BYTES_PER_CHARACTER) ||
    fits((value) => readTypedValue(type, value, zone).wireBytes)
  );
}

function findFault(set: RecordSet, setsPerType: Map<string, number>, zone: string): string | null {
  const { name, type, content } = set;
  if (content.length === 0) return `has no ${type} value`;
  if (setsPerType.get(type) !== 1) return `has two ${type} record sets`;
  if (type === 'CNAME') {
    if (name === APEX) return 'is the apex of the zone, where a CNAME is not allowed';
    const others = [...setsPerType.keys()].filter((other) => other !== type);
    if (others.length > 0)
      return `cannot have a CNAME beside other data (${listSome(others, LISTED_TYPES)})`;
  }
  if ((type === 'CNAME' || type === 'DNAME') && content.length > 1)
    return `can have only one ${type} value, not ${content.length}`;
  if (type === 'DS' && name === APEX) return 'is the apex: its DS records go in the parent zone';
  if ((type === 'NS' || type === 'DNAME') && name.startsWith('*'))
    return `is a wildcard, which cannot have ${type} records`;
  if (type === 'NS' && content.includes(PLACEHOLDER_SERVER)) {
    return `cannot be served by ${PLACEHOLDER_SERVER}, which only stands in for a name server`;
  }
  if (!fitsInMessage(set, zone)) {
    return `has ${type} values too large for a DNS message (${ANSWER_BYTES} bytes in all)`;
  }
  return null;
}

/** Checks the final state of all the normalised sets at one owner name. */
export function checkRecordSetsAtName(sets: readonly RecordSet[], zone: string): void {
  const setsPerType = new Map<string, number>();
  for (const { type } of sets) setsPerType.set(type, (setsPerType.get(type) ?? 0) + 1);
  for (const set of sets) {
    const fault = findFault(set, setsPerType, zone);
    if (fault) throw new DnsError(`${quote(fullOwnerName(set.name, zone))} ${fault}`);
  }
}

/** The apex first, then by name and type. */
export function compareRecordSets(left: RecordSet, right: RecordSet): number {
  return Number(right.name === APEX) - Number(left.name === APEX) || compareKeys(left, right);
}
