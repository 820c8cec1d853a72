import { POOL_PATTERN } from '@tidemark/contracts';
import type { Position } from './entry.ts';

/** Names a node's whole configuration: the zones of a pool at one revision. */
export interface Cursor extends Position {
  pool: string;
  /** A digest of the capabilities that the node had when it was sent the zones, if it had any. */
  capabilitiesTag?: string;
}

/** Where a paged listing continues. A node cannot report it as applied, only `target`. */
export interface PageCursor {
  target: Cursor;
  /** A full listing, as opposed to the changes since a cursor. */
  full: boolean;
  /** The revision of the last entry listed. */
  listedTo: number;
  /** Set when capabilities changed: zones unchanged since then are resent only if they need one. */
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
