import { POOL_PATTERN } from '@tidemark/contracts';
import type { Position } from './entry.ts';

/** Names a node's whole configuration: the zones of a pool at a place in the log. */
export interface Cursor extends Position {
  pool: string;
  /** Stands for the capabilities that the node had when it was sent the zones, if it had any. */
  capabilitiesTag?: string;
}

/** A place in a listing that leads to `target`. It is no configuration, so it cannot be applied. */
export interface PageCursor {
  target: Cursor;
  /** A full listing, as opposed to the changes since a cursor. */
  full: boolean;
  /** The revision of the last entry listed. */
  listedTo: number;
  /** Of the zones that have not changed after this revision, only those that need a capability. */
  resendUpTo?: number;
}

// Nodes keep cursors on disk, so every later release must read these forms.
const CURSOR = /^c1\.([1-9]\d{0,14})\.([0-9a-f]{16})\.([^.]+)(?:\.([0-9a-f]{16}))?$/;
const PAGE_CURSOR = /^p1\.(?:(full)|delta|resend-([1-9]\d{0,14}))\.(0|[1-9]\d{0,14})\.(.+)$/;

export function formatCursor({ revision, mark, pool, capabilitiesTag }: Cursor): string {
  const cursor = `c1.${revision}.${mark}.${pool}`;
  return capabilitiesTag === undefined ? cursor : `${cursor}.${capabilitiesTag}`;
}

export function formatPageCursor({ target, full, listedTo, resendUpTo }: PageCursor): string {
  const changes = resendUpTo === undefined ? 'delta' : `resend-${resendUpTo}`;
  return `p1.${full ? 'full' : changes}.${listedTo}.${formatCursor(target)}`;
}

export function parseCursor(text: string): Cursor | null {
  const [, revision, mark, pool, capabilitiesTag] = CURSOR.exec(text) ?? [];
  if (!revision || !mark || !pool || !POOL_PATTERN.test(pool)) return null;
  return { revision: Number(revision), mark, pool, capabilitiesTag };
}

export function parsePageCursor(text: string): PageCursor | null {
  const [, full, resendUpTo, listedTo, rest = ''] = PAGE_CURSOR.exec(text) ?? [];
  const target = parseCursor(rest);
  if (!target || Number(listedTo) > target.revision) return null;
  const page = { target, full: full !== undefined, listedTo: Number(listedTo) };
  return resendUpTo === undefined ? page : { ...page, resendUpTo: Number(resendUpTo) };
}
