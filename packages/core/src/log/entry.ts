import type { Rollback } from './ancestry.ts';
import type { Membership } from './memberships.ts';

// Entries are stored, as stored-entry.ts writes them. Fields may be added, but never removed.

/** A position in the log. The random mark distinguishes it from the same revision before a restore. */
export interface Position {
  revision: number;
  mark: string;
}

export interface EntryHeader extends Position {
  previousMark: string;
  atMs: number;
}

interface Subject {
  id: string;
  deleted: boolean;
}

export interface OrgState extends Subject {
  kind: 'org';
  name: string;
}

export interface TokenState extends Subject {
  kind: 'token';
  hash: string;
  role: 'operator' | 'write' | 'read' | 'join';
  orgId: string | null;
  expiresAtMs?: number;
}

export interface NodeState extends Subject {
  kind: 'node';
  name: string;
  pool: string;
  memberships: Membership[];
  tokenHash: string;
  createdAtMs: number;
  revoked: boolean;
}

export interface ZoneState extends Subject {
  kind: 'zone';
  orgId: string;
  name: string;
  version: number;
  /** The earlier entry that made this version. Absent if this entry did. */
  versionEntry?: Pick<EntryHeader, 'mark' | 'atMs'>;
  pools: string[];
  memberships: Membership[];
  /** About the size of its records as JSON, so that pages can be planned without fetching them. */
  sizeBytes: number;
  createdAtMs?: number;
  rollbacks?: Rollback[];
  /** The capabilities that a node needs to serve this version. */
  requires?: string[];
}

/** Postgres was restarted, restored or failed over. Entries from just before may have been lost. */
export interface DatabaseState extends Subject {
  kind: 'database';
  instance: string;
}

/** Holds the whole state of its zone, node, token or organisation, so the latest entry suffices. */
export type SubjectState = OrgState | TokenState | NodeState | ZoneState | DatabaseState;

export type OrgEntry = EntryHeader & OrgState;
export type TokenEntry = EntryHeader & TokenState;
export type NodeEntry = EntryHeader & NodeState;
export type ZoneEntry = EntryHeader & ZoneState;
export type DatabaseEntry = EntryHeader & DatabaseState;
export type LogEntry = OrgEntry | TokenEntry | NodeEntry | ZoneEntry | DatabaseEntry;

export interface LogSnapshot {
  head: Position;
  /** Cursors at or below this revision have expired. */
  compactedRevision: number;
  /** How many revisions a cursor stays good for. */
  window: number;
  /** In order: the state of every subject at the compacted revision, then every entry after it. */
  entries: LogEntry[];
}
