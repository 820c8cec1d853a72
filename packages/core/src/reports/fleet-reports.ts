import type { Rejection } from '@tidemark/contracts';
import type { Cursor } from '../log/cursor.ts';
import type { NodeEntry } from '../log/entry.ts';
import { type Confirmation, Confirmations } from './confirmations.ts';

/** What a node last said of itself. */
export interface Report {
  applied: Cursor | null;
  rejections: ReadonlyMap<string, Rejection>;
  error: string | null;
  agentVersion: string | null;
  capabilities: readonly string[];
  /** A cursor with another tag was issued before the node had these capabilities. */
  capabilitiesTag: string | undefined;
  /** Since when two processes have been taking turns with its token. */
  clonedAtMs: number | null;
  /** The revisions at which it was sent new zones that it has not confirmed: it may serve them. */
  offered: { from: number; to: number } | null;
  /** While `applied` is null: when it stopped claiming a configuration, and which, if known. */
  lapsed: { cursor: Cursor | null; atMs: number } | null;
}

export interface Sighting {
  atMs: number;
  /** The recording clock at that time. */
  clockMs: number;
}

/** The recording clock stands still while no gateway can record polls, and restarts on a wipe. */
export interface Recording {
  /** Random; a new one means that earlier reports were lost. */
  epoch: string;
  sinceMs: number;
  /** When the store was last found restarted, failed over or put back; 0 if never. */
  gapAtMs: number;
  clockMs: number;
}

export interface ReportsUpdate {
  /** Null when the store is empty. */
  recording: Recording | null;
  /** `report` is left out when it is unchanged. */
  polls: { nodeId: string; sighting: Sighting; report?: Report }[];
  confirmations: (Confirmation & { nodeId: string })[];
  /** Earlier confirmations have been pushed out of the store. */
  oldestSequence: number;
}

export interface NodeRecord {
  report: Report;
  sighting: Sighting;
  confirmations: Confirmations;
}

const SWEEP_EVERY_CONFIRMATIONS = 50_000;

/** One of two processes says nothing of what the other serves. */
function distrustClone(report: Report): Report {
  if (report.clonedAtMs === null) return report;
  return { ...report, applied: null, lapsed: { cursor: null, atMs: report.clonedAtMs } };
}

/** Everything that the gateways have recorded about the nodes, in memory. */
export class FleetReports {
  #recording: Recording | null = null;
  #oldestSequence = 0;
  #sweptAtSequence = 0;
  readonly #records = new Map<string, NodeRecord>();

  get recording(): Recording | null {
    return this.#recording;
  }

  apply(update: ReportsUpdate): void {
    this.#recording = update.recording;
    for (const { nodeId, sighting, report: given } of update.polls) {
      const report = given && distrustClone(given);
      const record = this.#records.get(nodeId);
      if (record) {
        record.sighting = sighting;
        record.report = report ?? record.report;
      } else if (report) {
        this.#records.set(nodeId, { report, sighting, confirmations: new Confirmations() });
      }
    }
    for (const { nodeId, sequence, atMs, before, after, cleared } of update.confirmations) {
      this.#records.get(nodeId)?.confirmations.add({ sequence, atMs, before, after, cleared });
    }
    this.#forgetBefore(update.oldestSequence);
  }

  of(nodeId: string): NodeRecord | undefined {
    return this.#records.get(nodeId);
  }

  nodeIds(): IterableIterator<string> {
    return this.#records.keys();
  }

  forget(nodeId: string): void {
    this.#records.delete(nodeId);
  }

  /** Such a node may have said things that we have since lost. */
  predatesRecording(node: NodeEntry): boolean {
    return this.#recording === null || node.createdAtMs < this.#recording.sinceMs;
  }

  /** Offers and reports from before this time may be missing. */
  get completeSinceMs(): number {
    if (!this.#recording) return Number.POSITIVE_INFINITY;
    return Math.max(this.#recording.sinceMs, this.#recording.gapAtMs);
  }

  isLost(node: NodeEntry): boolean {
    return !this.#records.has(node.id) && this.predatesRecording(node);
  }

  /** How long gateways have been listening without hearing from it. Null if it never polled. */
  silentForMs(node: NodeEntry, record = this.of(node.id)): number | null {
    const clockMs = this.#recording?.clockMs ?? 0;
    if (record) return Math.max(0, clockMs - record.sighting.clockMs);
    return this.isLost(node) ? clockMs : null;
  }

  lastStepTo(nodeId: string, revision: number, zoneId: string): Confirmation | undefined {
    const step = this.#records.get(nodeId)?.confirmations.lastStepTo(revision, zoneId);
    return step && step.sequence >= this.#oldestSequence ? step : undefined;
  }

  #forgetBefore(sequence: number): void {
    this.#oldestSequence = sequence;
    if (sequence - this.#sweptAtSequence < SWEEP_EVERY_CONFIRMATIONS) return;
    this.#sweptAtSequence = sequence;
    for (const record of this.#records.values()) record.confirmations.forgetBefore(sequence);
  }
}
