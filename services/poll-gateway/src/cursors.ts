import type { PollRequest } from '@tidemark/contracts';
import { type Cursor, parseCursor, parsePageCursor, type Resume } from '@tidemark/core';
import { invalid } from '@tidemark/runtime';

function refuse(field: 'applied' | 'after', message: string): never {
  throw invalid([{ field, message }], 'invalid_cursor');
}

function readApplied(text: string): Cursor {
  const cursor = parseCursor(text);
  if (cursor) return cursor;
  if (!parsePageCursor(text)) refuse('applied', 'is not a cursor');
  return refuse('applied', 'is a page cursor; send it as `after` until `more` is false');
}

function readAfter(text: string): Resume {
  return parseCursor(text) ?? parsePageCursor(text) ?? refuse('after', 'is not a cursor');
}

/** What the node serves, and where its next answer starts. */
export function readCursors(poll: PollRequest): { applied: Cursor | null; resume: Resume | null } {
  const text = poll.partly_applied?.cursor ?? poll.applied;
  const applied = text === null ? null : readApplied(text);
  return { applied, resume: typeof poll.after === 'string' ? readAfter(poll.after) : applied };
}
