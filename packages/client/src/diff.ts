import {
  count,
  type FileDiff,
  findTxtSlip,
  type RecordDiff,
  type ZoneDiff,
} from '@tidemark/contracts';

export interface DiffLine {
  change: 'added' | 'removed';
  subject: string;
  value: string;
}

/** Escaped where something would go unseen, or pass for zone-file notation. */
function showValue(type: string, value: string): string {
  const isUnclear = findTxtSlip(value) || /^\s|\s$|[\r\n]/.test(value);
  return type === 'TXT' && isUnclear ? JSON.stringify(value) : value;
}

/** Removed values, then added ones. Values that stay are left out, unless their TTL changed. */
export function recordDiffLines({ name, type, before, after }: RecordDiff): DiffLine[] {
  function only(side: typeof before, other: typeof before, change: DiffLine['change']): DiffLine[] {
    if (side === null) return [];
    const kept = new Set(other?.ttl === side.ttl ? other.content : []);
    const subject = `${name} ${side.ttl} ${type}`;
    return side.content
      .filter((value) => !kept.has(value))
      .map((value) => ({ change, subject, value: showValue(type, value) }));
  }
  return [...only(before, after, 'removed'), ...only(after, before, 'added')];
}

/** Record sets that the server counted, but that are not among the `listed` ones. */
export function omittedRecordSets(diff: ZoneDiff, listed = diff.records): number {
  const { added, changed, removed } = diff.record_sets;
  return added + changed + removed - listed.length;
}

export interface PatchLine {
  kind: 'file' | 'note' | 'added' | 'removed' | 'same';
  text: string;
}

const LINE_KINDS: Record<string, PatchLine['kind']> = { '+': 'added', '-': 'removed', ' ': 'same' };

/** `added, 12 bytes, executable` */
export function describeFileDiff({ before, after }: FileDiff): string {
  if (!after) return 'deleted';
  if (!before)
    return `added, ${count(after.size, 'byte')}${after.executable ? ', executable' : ''}`;
  const changes = [
    before.sha256 !== after.sha256 && `changed, ${before.size} → ${count(after.size, 'byte')}`,
    before.executable !== after.executable &&
      `${after.executable ? 'now' : 'no longer'} executable`,
  ];
  return changes.filter(Boolean).join(', ');
}

/** A heading, and then the unified diff. */
export function patchLines(file: FileDiff): PatchLine[] {
  const heading: PatchLine = { kind: 'file', text: `${file.path} (${describeFileDiff(file)})` };
  if (file.patch === null) {
    const isSame = file.before?.sha256 === file.after?.sha256;
    return isSame
      ? [heading]
      : [heading, { kind: 'note', text: 'Not compared: it is not text, or the change is large.' }];
  }
  const lines = file.patch === '' ? [] : file.patch.split('\n');
  return [heading, ...lines.map((text) => ({ kind: LINE_KINDS[text.charAt(0)] ?? 'note', text }))];
}
