import type { Check, NodeAddresses, RolloutState } from '@tidemark/contracts';
import type { Rollback } from './ancestry.ts';
import type { Membership, Moment } from './memberships.ts';
import type { VersionRange } from './version-ranges.ts';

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
  zones?: string[];
  records?: string[];
}

export interface NodeState extends Subject {
  kind: 'node';
  name: string;
  pool: string;
  memberships: Membership[];
  /** Left out for a node that has only ever taken DNS zones. */
  subscriptions?: Membership[];
  tokenHash: string;
  createdAtMs: number;
  revoked: boolean;
  canary?: boolean;
  /** It stays here after its time is up. */
  drain?: { untilMs: number; reason: string | null };
  /** Of its latest drain. It stays here after the node is resumed. */
  drainRevision?: number;
  addresses?: Partial<NodeAddresses>;
}

/** The longest TTL among the answers that a version replaced. */
export interface ReplacedTtl {
  version: number;
  atMs: number;
  ttlSeconds: number;
}

/** Versions that brought hosts which the zone's certificate did not cover yet. */
export interface CertificateWait extends VersionRange {
  /** The version that covered them, or that gave them up. */
  endedIn?: number;
  isGivenUp?: true;
}

export interface FormerOrg {
  orgId: string;
  untilRevision: number;
}

export interface ZoneState extends Subject {
  kind: 'zone';
  orgId: string;
  formerOrgs?: FormerOrg[];
  name: string;
  version: number;
  pools: string[];
  memberships: Membership[];
  /** About the size of its records as JSON, so that pages can be planned without fetching them. */
  sizeBytes: number;
  createdAtMs?: number;
  rollbacks?: Rollback[];
  /** The capabilities that a node needs to serve this version. */
  requires?: string[];
  serial?: number;
  /** Its own, and the longer ones that earlier versions replaced at the same names. */
  replacedTtls?: ReplacedTtl[];
  hasOrigin?: true;
  certificateWaits?: CertificateWait[];
  /** The first few hosts that will get no certificate: its new ones, or all if it ends a wait. */
  hostsWithoutHttps?: string[];
}

export interface ZoneRejections {
  /** The versions that some node has been without because it rejected the zone. */
  rejected: VersionRange[];
  /** Those of them that a later edit has overwritten. */
  superseded: VersionRange[];
}

export interface RejectionsState extends Subject, ZoneRejections {
  kind: 'rejections';
  zoneId: string;
}

/** A zone's SOA serial was raised without a version, above one that some edge has served. */
export interface SerialState extends Subject {
  kind: 'serial';
  zoneId: string;
  pools: string[];
  serial: number;
}

export interface RolloutPlan {
  waves: string[];
  bakeMs: number;
  manual: boolean;
  checks: Check[];
  /** Nodes that can run its checks are taken first. */
  prefersChecks: boolean;
  /** It changes nothing that a web request could show. */
  isDnsOnly?: boolean;
  /** The capabilities that a node needs to serve the trial. */
  requires: string[];
}

export interface Wave extends Moment {
  /** Its place in the plan, from 1. */
  number: number;
  /** The nodes that it added, by `nodeNumberOf`, ascending. */
  nodes: number[];
}

/** It tells the rollout's whole past. `deleted` once it is completed or withdrawn. */
export interface RolloutSubject extends Subject {
  kind: 'rollout';
  orgId: string;
  zoneId: string;
  baseVersion: number;
  plan: RolloutPlan;
  /** How much the trial adds to the zone's size. */
  addedBytes: number;
  /** The longest TTL among the trial's own answers. */
  ttlSeconds?: number;
  state: RolloutState;
  why: string | null;
  started: Moment;
  ended: Moment | null;
  version: number | null;
  waves: Wave[];
  /** From the first wave on, they count traffic without the trial, for comparison. Ascending. */
  controls: number[];
  /** A person has resumed it since its last wave began. */
  isResumed: boolean;
  /** The nodes that a person chose not to wait for, by resuming. */
  excused: number[];
}

/** Postgres was restarted, restored or failed over. Entries from just before may have been lost. */
export interface DatabaseState extends Subject {
  kind: 'database';
  instance: string;
}

/** Holds the whole state of its subject, so the latest entry suffices. */
export type SubjectState =
  | OrgState
  | TokenState
  | NodeState
  | ZoneState
  | RejectionsState
  | SerialState
  | RolloutSubject
  | DatabaseState;

export type OrgEntry = EntryHeader & OrgState;
export type TokenEntry = EntryHeader & TokenState;
export type NodeEntry = EntryHeader & NodeState;
export type ZoneEntry = EntryHeader & ZoneState;
export type SerialEntry = EntryHeader & SerialState;
export type RolloutEntry = EntryHeader & RolloutSubject;
export type DatabaseEntry = EntryHeader & DatabaseState;
export type LogEntry =
  | OrgEntry
  | TokenEntry
  | NodeEntry
  | ZoneEntry
  | (EntryHeader & RejectionsState)
  | SerialEntry
  | RolloutEntry
  | DatabaseEntry;

export interface LogSnapshot {
  head: Position;
  /** Cursors at or below this revision have expired. */
  compactedRevision: number;
  /** How many revisions a cursor stays good for. */
  window: number;
  /** In order: the state of every subject at the compacted revision, then every entry after it. */
  entries: LogEntry[];
}
