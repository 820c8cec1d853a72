import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { RecordSet, ZoneBody } from '@tidemark/contracts';
import { EDIT_PREFIX, nameContent, readContent } from '../edits.ts';

export const BAD_SUFFIX = '-bad';
export const REFUSED_SUFFIX = '-refused';
export const FAILING_SUFFIX = '-failing';
export const BULKY_PREFIX = 'write-bulky-';

// Three such zones exceed a page of a listing, and a NATS message.
const BULKY_RECORD_SETS = 180;
const BULKY_VALUE_BYTES = 2000;

/** Whether the nodes that refuse bad zones refuse this content. */
export function isRefused(content: string): boolean {
  return readContent(content).write.endsWith(BAD_SUFFIX) || isRefusedTrial(content);
}

export function isRefusedTrial(content: string): boolean {
  return readContent(content).trial?.endsWith(REFUSED_SUFFIX) ?? false;
}

/** Whether the check of this edit's trial fails, which it does on every node. */
export function failsCheck(edit: string): boolean {
  return edit.endsWith(FAILING_SUFFIX);
}

function textRecord(name: string, text: string): RecordSet {
  return { name, type: 'TXT', ttl: 300, content: [text] };
}

export function editRecord(edit: string): RecordSet {
  return textRecord(edit, 'added by a rollout');
}

/** The records that a write sets, by name. No two writes give the same. */
export function recordsOf(write: string): RecordSet[] {
  const length = write.startsWith(BULKY_PREFIX) ? BULKY_RECORD_SETS : 0;
  const filling = Array.from({ length }, (_unused, place) => {
    const noise = createHash('shake128', { outputLength: BULKY_VALUE_BYTES });
    return textRecord(`filling-${1000 + place}`, noise.update(write + place).digest('hex'));
  });
  return [textRecord('begin', write), ...filling, textRecord('last', write)];
}

/** The name of a body's content. A partial or mixed body belongs to no write. */
export function contentIn({ records, rollout }: ZoneBody): string {
  const write = records[0]?.content[0] ?? '';
  const edits = records.map(({ name }) => name).filter((name) => name.startsWith(EDIT_PREFIX));
  const [first, ...rest] = recordsOf(write);
  const isWhole = isDeepStrictEqual(records, [first, ...edits.map(editRecord), ...rest]);
  const trial = rollout?.trial ? rollout.checks[0]?.path.slice(1) : undefined;
  return nameContent(isWhole ? write : `damaged ${write}`, edits, trial);
}
