import { POOL_PATTERN } from '@tidemark/contracts';
import type { Position } from './entry.ts';

/** Names a node's whole configuration: the zones of a pool at a place in the log. */
export interface Cursor extends Position {
  pool: string;
}

/** A place in a listing that leads to `target`. It is no configuration, so it cannot be applied. */
export interface PageCursor {
  target: Cursor;
  /** A full listing, as opposed to the changes since a cursor. */
  full: boolean;
  /** The revision of the last entry listed. */
  listedTo: number;
}

// Nodes keep cursors on disk, so every later release must read these forms.
const CURSOR = /^c1\.([1-9]\d{0,14})\.([0-9a-f]{16})\.(.+)$/;
const PAGE_CURSOR = /^p1\.(full|delta)\.(0|[1-9]\d{0,14})\.(.+)$/;

export function formatCursor({ revision, mark, pool }: Cursor): string {
  return `c1.${revision}.${mark}.${pool}`;
}

export function formatPageCursor({ target, full, listedTo }: PageCursor): string {
  return `p1.${full ? 'full' : 'delta'}.${listedTo}.${formatCursor(target)}`;
}

export function parseCursor(text: string): Cursor | null {
  const [, revision, mark, pool] = CURSOR.exec(text) ?? [];
  if (!revision || !mark || !pool || !POOL_PATTERN.test(pool)) return null;
  return { revision: Number(revision), mark, pool };
}

export function parsePageCursor(text: string): PageCursor | null {
  const [, kind, listedTo, rest = ''] = PAGE_CURSOR.exec(text) ?? [];
  const target = parseCursor(rest);
  if (!target || Number(listedTo) > target.revision) return null;
  return { target, full: kind === 'full', listedTo: Number(listedTo) };
}
