// A zone's content is named by its last write and the rollouts' edits that it has besides, such as
// `write-a-3+edit-b-1`. A body that is a trial adds which one: `write-a-3+edit-b-1 trying edit-b-1`.

export const EDIT_PREFIX = 'edit-';
const TRYING = ' trying ';

export function nameContent(write: string, edits: string[], trial?: string): string {
  const content = [write, ...[...new Set(edits)].sort()].join('+');
  return trial === undefined ? content : content + TRYING + trial;
}

export function readContent(content: string): { write: string; edits: string[]; trial?: string } {
  const [records, trial] = content.split(TRYING);
  const [write, ...edits] = records.split('+');
  return { write, edits, trial };
}

export function withTrial(content: string, edit: string): string {
  const { write, edits } = readContent(content);
  return nameContent(write, [...edits, edit], edit);
}

/** The contents of the versions that a node has. A trial has the one below it, and the one it makes. */
export function versionsIn(content: string | undefined): string[] {
  if (content === undefined) return [];
  const { write, edits, trial } = readContent(content);
  if (trial === undefined) return [content];
  const committed = edits.filter((edit) => edit !== trial);
  return [nameContent(write, committed), nameContent(write, edits)];
}
