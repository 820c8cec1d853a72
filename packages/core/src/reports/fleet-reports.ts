import type { Rejection, TrialReport } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import type { NodeEntry } from '../log/entry.ts';
import { type Confirmation, Confirmations } from './confirmations.ts';

/** What a node last said of itself. */
export interface Report {
  applied: Cursor | null;
  rejections: ReadonlyMap<string, Rejection>;
  /** The organisations whose rejections are too many to list. All their zones count as rejected. */
  exceptOrgs?: ReadonlySet<string>;
  /** Those of them whose zones it has yet to take, and has not refused. */
  pendingOrgs?: ReadonlySet<string>;
  /** By rollout id. */
  trials: ReadonlyMap<string, TrialReport>;
  error: string | null;
  agentVersion: string | null;
  capabilities: readonly string[];
  /** A cursor with another tag was issued before the node had these capabilities. */
  capabilitiesTag: string | undefined;
  /** A second process has its token, until the recording clock shows that one has stopped. */
  cloned: { sinceMs: number; untilClockMs: number } | null;
  /** The rejected zones whose kept copy it had confirmed with its present capabilities. */
  wholeCopies: ReadonlySet<string>;
  roles?: string[];
  evidence?: string;
  bundleEvidence?: string;
  /** While `applied` is null: when it cleared its cursor, and that cursor if it is known. */
  clearedCursor: { cursor: Cursor | null; atMs: number } | null;
}

export interface Heartbeat {
  atMs: number;
  /** The recording clock at that time. */
  clockMs: number;
}

/** The recording clock stands still while no gateway can record polls, and restarts on a wipe. */
export interface Recording {
  /** Random; a new one means that earlier reports were lost. */
  epoch: string;
  sinceMs: number;
  /** When the store was last found restarted, failed over or restored; zeros if never. */
  gap: { atMs: number; clockMs: number };
  clockMs: number;
}

export interface ReportsUpdate {
  /** Null when the store is empty. */
  recording: Recording | null;
  /** `report` is left out when it is unchanged. */
  polls: { nodeId: string; heartbeat: Heartbeat; report?: Report }[];
  confirmations: (Confirmation & { nodeId: string })[];
  /** Earlier confirmations have been pushed out of the store. */
  oldestSequence: number;
}

export interface NodeRecord {
  report: Report;
  heartbeat: Heartbeat;
  confirmations: Confirmations;
}

const SWEEP_EVERY_CONFIRMATIONS = 50_000;

/** Everything that the gateways have recorded about the nodes, in memory. */
export class FleetReports {
  #recording: Recording | null = null;
  #oldestSequence = 0;
  #sweptAtSequence = 0;
  readonly #records = new Map<string, NodeRecord>();
  /** The real reports of cloned nodes, which count again once only one process is left. */
  readonly #untrustedReports = new Map<string, Report>();

  get recording(): Recording | null {
    return this.#recording;
  }

  /** Returns the nodes whose reports have changed. */
  apply(update: ReportsUpdate): string[] {
    this.#recording = update.recording;
    const changed: string[] = [];
    for (const { nodeId, heartbeat, report: given } of update.polls) {
      const report = given && this.#asFarAsTrusted(nodeId, given, heartbeat);
      if (report) changed.push(nodeId);
      const record = this.#records.get(nodeId);
      if (record) {
        record.heartbeat = heartbeat;
        record.report = report ?? record.report;
      } else if (report) {
        this.#records.set(nodeId, { report, heartbeat, confirmations: new Confirmations() });
      }
    }
    for (const { nodeId, sequence, atMs, before, after, ended } of update.confirmations) {
      this.#records.get(nodeId)?.confirmations.add({ sequence, atMs, before, after, ended });
    }
    this.#forgetBefore(update.oldestSequence);
    return changed.concat(this.#releaseClones());
  }

  of(nodeId: string): NodeRecord | undefined {
    return this.#records.get(nodeId);
  }

  nodeIds(): IterableIterator<string> {
    return this.#records.keys();
  }

  forget(nodeId: string): void {
    this.#records.delete(nodeId);
    this.#untrustedReports.delete(nodeId);
  }

  /** The node is older than the data in Redis, so earlier reports of it may be lost. */
  predatesRecording(node: NodeEntry): boolean {
    return this.#recording === null || node.createdAtMs < this.#recording.sinceMs;
  }

  /** Reports from before this time may be missing. */
  get completeSinceMs(): number {
    if (!this.#recording) return Number.POSITIVE_INFINITY;
    return Math.max(this.#recording.sinceMs, this.#recording.gap.atMs);
  }

  isLost(node: NodeEntry): boolean {
    return !this.#records.has(node.id) && this.predatesRecording(node);
  }

  /** Redis has lost its report or may have, and it has not polled since. */
  isAwaited(node: NodeEntry): boolean {
    const heartbeat = this.of(node.id)?.heartbeat;
    return heartbeat ? heartbeat.clockMs < (this.#recording?.gap.clockMs ?? 0) : this.isLost(node);
  }

  /** How long gateways have been listening without hearing from it. Null if it never polled. */
  silentForMs(node: NodeEntry, record = this.of(node.id)): number | null {
    const clockMs = this.#recording?.clockMs ?? 0;
    if (record) return Math.max(0, clockMs - record.heartbeat.clockMs);
    return this.isLost(node) ? clockMs : null;
  }

  confirmationOf(nodeId: string, revision: number, zoneId: string): Confirmation | undefined {
    const found = this.#records.get(nodeId)?.confirmations.confirmationOf(revision, zoneId);
    return found && found.sequence >= this.#oldestSequence ? found : undefined;
  }

  #asFarAsTrusted(nodeId: string, report: Report, heartbeat: Heartbeat): Report {
    const { cloned } = report;
    if (cloned && !this.#hasPassed(cloned.untilClockMs)) {
      // The report is of one process, and the other may serve something else.
      this.#untrustedReports.set(nodeId, report);
      return { ...report, applied: null, clearedCursor: { cursor: null, atMs: cloned.sinceMs } };
    }
    this.#untrustedReports.delete(nodeId);
    const trusted = cloned ? { ...report, cloned: null } : report;
    const gap = this.#recording?.gap;
    if (!gap || heartbeat.clockMs >= gap.clockMs) return trusted;
    // It is from before a gap: Redis may have lost a later report, so this one proves nothing.
    const clearedCursor = report.applied
      ? { cursor: report.applied, atMs: gap.atMs }
      : report.clearedCursor;
    return { ...trusted, applied: null, roles: undefined, clearedCursor };
  }

  #hasPassed(clockMs: number): boolean {
    return clockMs < (this.#recording?.clockMs ?? 0);
  }

  #releaseClones(): string[] {
    const released: string[] = [];
    for (const [nodeId, report] of this.#untrustedReports) {
      const record = this.#records.get(nodeId);
      if (!record || !this.#hasPassed(report.cloned?.untilClockMs ?? 0)) continue;
      record.report = this.#asFarAsTrusted(nodeId, report, record.heartbeat);
      released.push(nodeId);
    }
    return released;
  }

  #forgetBefore(sequence: number): void {
    this.#oldestSequence = sequence;
    if (sequence - this.#sweptAtSequence < SWEEP_EVERY_CONFIRMATIONS) return;
    this.#sweptAtSequence = sequence;
    for (const record of this.#records.values()) record.confirmations.forgetBefore(sequence);
  }
}
