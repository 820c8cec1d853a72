// Everything that a run records. It is plain data, and all times are this machine's clock.
import type {
  NodeEvent,
  NodeRole,
  Propagation,
  ResyncEvent,
  RolloutChange,
  RolloutState,
  ZoneChangedEvent,
  ZonePropagatedEvent,
} from '@tidemark/contracts';

export interface Period {
  fromMs: number;
  untilMs: number;
}

interface Logged {
  revision: number;
  mark: string;
  /** Shortly before it was committed. */
  atMs: number;
  id: string;
}

export interface LoggedZone extends Logged {
  kind: 'zone';
  name: string;
  hasOrigin?: boolean;
  version: number;
  pools: string[];
  deleted: boolean;
  /** The write that made it. */
  write: string;
  /** The name of its records, as in edits.ts. */
  content: string;
}

export interface LoggedNode extends Logged {
  kind: 'node';
  pool: string;
}

export interface LoggedRollout extends Logged {
  kind: 'rollout';
  zoneId: string;
  /** The record that it adds, and the write of the version that it makes. */
  edit: string;
  state: RolloutState;
  why: string | null;
  withdrawn: boolean;
  version: number | null;
  bakeMs: number;
  manual: boolean;
  waves: { number: number; revision: number; atMs: number; nodeIds: string[] }[];
  isResumed: boolean;
  excusedIds: string[];
}

export type LogRow =
  | LoggedZone
  | LoggedNode
  | LoggedRollout
  | (Logged & { kind: 'rejections'; zoneId: string; superseded: { from: number; to: number }[] })
  | (Logged & { kind: 'org' | 'token' | 'database' | 'serial' });

/** The database from one restore or promotion to the next, read straight from Postgres. */
export interface Timeline extends Period {
  /** The last revision of the dump or standby that it began with. */
  restoredTo: number;
  /** Every revision, from the first. */
  log: LogRow[];
}

/** Its period is that of the attempt that was answered. */
export interface AcknowledgedChange extends Period {
  write: string;
  zoneId: string;
  version: number;
  changeId?: string;
}

/** Its period covers every attempt. */
export interface AcknowledgedMove extends Period {
  nodeId: string;
  pool: string;
}

/** What a person asked of a rollout, and when they first did. */
export interface Steering {
  atMs: number;
  rolloutId: string;
  action: 'pause' | 'resume' | 'promote' | 'abort';
}

export type RolloutSummary = Omit<RolloutChange, 'why'>;

/** From zone id to the name of its content, as in edits.ts. */
export type Contents = Record<string, string>;

export interface Poll extends Period {
  /** Which of the node's holdings it reported. */
  holding: number;
  /** Which of the configurations that it was handed it reported; -1 before the first. */
  handed: number;
  isAnswered: boolean;
}

export interface NodeHistory {
  id: string;
  name: string;
  refusesBadZones: boolean;
  /** The one that it declares. Without it, it has both. */
  role?: NodeRole;
  /** What it really served, from each moment on. */
  holdings: { atMs: number; contents: Contents }[];
  /** Its whole configuration after each complete listing, refused zones included. */
  handed: { atMs: number; cursor: string; contents: Contents }[];
  polls: Poll[];
  /** When it was not trying to poll. */
  absences: Period[];
}

/** From the request to this answer, or to this event of a stream. */
export interface Answer extends Period {
  via: 'read' | 'wait' | 'stream' | 'client';
  zoneId: string;
  /** The change that it was asked about, if it was asked by `change_id`. */
  awaited?: AcknowledgedChange;
  /** It was asked only about the nodes with this role. */
  role?: NodeRole;
  /** Null for a 404. */
  body: Propagation | null;
}

export interface ReceivedEvent {
  subject: string;
  receivedAtMs: number;
  body: ZoneChangedEvent | ZonePropagatedEvent | NodeEvent | ResyncEvent;
}

/** The API's answers, read after so many events. */
export interface Reading {
  atMs: number;
  eventCount: number;
  answers: Propagation[];
}

/** How things stood when a round had settled, or when the harness gave up waiting. */
export interface Settlement extends Reading {
  /** The latest entry of each live zone, and of each that was deleted in this round. */
  zones: LoggedZone[];
  nodes: { id: string; pool: string; contents: Contents }[];
  /** The latest entry of each rollout that has had none since the faults ended. */
  rollouts: LoggedRollout[];
  /** The zone and the time of each rollout's abort. */
  aborts: { id: string; atMs: number }[];
  writesInFlight: number;
}

export interface Round {
  startedAtMs: number;
  faults: (Period & { name: string; losesData: boolean })[];
  healedAtMs: number;
  /** When everything agreed but the changes that rollouts made after that, if there were any. */
  recoveredAtMs?: number;
  settlement: Settlement;
}

export interface History {
  timelines: Timeline[];
  changes: AcknowledgedChange[];
  moves: AcknowledgedMove[];
  steerings: Steering[];
  rolloutAnswers: (Period & { body: RolloutSummary })[];
  nodes: NodeHistory[];
  answers: Answer[];
  /** In the order received, redeliveries included. */
  events: ReceivedEvent[];
  /** What the subscriber read on each `resync`. */
  rereadings: Reading[];
  failures: { atMs: number; request: 'poll' | 'write' | 'read'; status: number }[];
  exits: (Period & { replica: string; sent: 'SIGTERM' | 'SIGKILL' | null; code: number | null })[];
  /** While Redis was being emptied or put back. */
  reportLosses: Period[];
  rounds: Round[];
}

export function emptyHistory(): History {
  return {
    timelines: [],
    changes: [],
    moves: [],
    steerings: [],
    rolloutAnswers: [],
    nodes: [],
    answers: [],
    events: [],
    rereadings: [],
    failures: [],
    exits: [],
    reportLosses: [],
    rounds: [],
  };
}

export function hasRole(node: NodeHistory, role: NodeRole | undefined): boolean {
  return !role || !node.role || node.role === role;
}

export function overlaps(a: Period, b: Period): boolean {
  return a.fromMs <= b.untilMs && b.fromMs <= a.untilMs;
}

/** Finite, so that a history survives being saved as JSON. */
export const FOR_EVER_MS = Number.MAX_SAFE_INTEGER;
