import type { Evidence, LogIndex, Position, RolloutEntry } from '@tidemark/core';
import { baselineOf } from './baseline.ts';
import { resyncEvent, type TaggedEvent } from './event.ts';
import { RECENT_MS } from './limits.ts';
import { NodeTracker, type SavedNodes } from './node-tracker.ts';
import { RolloutTracker } from './rollout-tracker.ts';
import { RowTracker, type SavedZones } from './row-tracker.ts';
import { type SavedVerdicts, VerdictTracker } from './verdict-tracker.ts';

/** Stored in checkpoints. */
export interface SavedState {
  /** The last log entry that it has read. */
  position: Position;
  /** Of the data in Redis that the reports came from. */
  epoch: string | null;
  /** When that data last had a gap. */
  gapAtMs: number;
  nodes: SavedNodes;
  zones: SavedZones;
  unpropagated: SavedVerdicts;
}

/** False after a restore, or when the log's window has moved past the position. */
export function canFollow(index: LogIndex, position: Position): boolean {
  return position.revision === 0 ? index.compactedRevision === 0 : index.knows(position);
}

/**
 * Owns the state that was last published, and turns its difference from the facts into events. It
 * does no I/O. Each kind of event but `resync` has a tracker, with its own part of that state.
 */
export class StatusTracker {
  readonly #nodes: NodeTracker;
  readonly #rows: RowTracker;
  readonly #verdicts: VerdictTracker;
  readonly #rollouts = new RolloutTracker();
  #position: Position;
  #epoch: string | null;
  #gapAtMs: number;

  /** `canFollow` must hold for the saved position. */
  constructor(saved: SavedState, index: LogIndex) {
    this.#nodes = new NodeTracker(saved.nodes);
    this.#rows = new RowTracker(saved.zones);
    this.#verdicts = new VerdictTracker(saved.unpropagated, index);
    this.#position = saved.position;
    this.#epoch = saved.epoch;
    this.#gapAtMs = saved.gapAtMs;
    this.#readLog(index);
  }

  /** For subscribers that have just read the API: only changes under way will get events. */
  static fromBaseline(evidence: Evidence): StatusTracker {
    const { index, reports, nowMs } = evidence;
    const { nodes, zonesUnderWay } = baselineOf(evidence);
    const epoch = reports.recording?.epoch ?? null;
    const gapAtMs = reports.recording?.gap.atMs ?? 0;
    const saved = { position: index.head, epoch, gapAtMs, nodes, zones: [], unpropagated: [] };
    const tracker = new StatusTracker(saved, index);
    for (const zone of zonesUnderWay) {
      if (nowMs - zone.atMs < RECENT_MS) tracker.#rows.addEntry(zone);
      tracker.#verdicts.addEntry(zone);
    }
    return tracker;
  }

  get position(): Position {
    return this.#position;
  }

  get backlog(): number {
    return this.#rows.backlog + this.#verdicts.backlog;
  }

  /** The last round left work that could be done at once. */
  get hasMoreWork(): boolean {
    return this.#rows.hasMoreWork || this.#verdicts.hasMoreWork;
  }

  save(): SavedState {
    return {
      position: this.#position,
      epoch: this.#epoch,
      gapAtMs: this.#gapAtMs,
      nodes: this.#nodes.save(),
      zones: this.#rows.save(),
      unpropagated: this.#verdicts.save(),
    };
  }

  /** Null when any node's report may have changed. */
  addReports(nodeIds: string[] | null): void {
    this.#nodes.addReports(nodeIds);
  }

  /** For an event that was published after the state was saved. */
  replay(index: LogIndex, { kind, body }: TaggedEvent): void {
    if (kind === 'node') this.#nodes.replay(index, body);
    else if (kind === 'changed' && body.rollout) this.#rollouts.replay(body);
    else if (kind === 'changed') this.#rows.replay(index, body);
    else if (kind === 'propagated') this.#verdicts.replay(body);
    else kind satisfies 'resync';
  }

  /** The next events, in order. From here on they count as published. */
  round(evidence: Evidence): TaggedEvent[] {
    const epoch = evidence.reports.recording?.epoch ?? this.#epoch;
    const wereReportsLost = this.#epoch !== null && epoch !== this.#epoch;
    this.#epoch = epoch;
    if (wereReportsLost) this.#nodes.resetAll();
    this.#noticeGap(evidence);
    this.#readLog(evidence.index);
    const wasQueueDropped = this.#rows.dropOversizedQueue(evidence);

    const nodes = this.#nodes.round(evidence);
    const changed = this.#rows.round(evidence, nodes);
    // A zone's `changed` events come before its `propagated`.
    const propagated = this.#verdicts.round(evidence, nodes, (id) => this.#rows.isQueued(id));
    const wereRowsDropped = this.#rows.closeZones(evidence, (id) => !this.#verdicts.isWaiting(id));

    const events = nodes.events.concat(this.#rollouts.round(evidence), changed, propagated);
    if (wereReportsLost || wasQueueDropped || wereRowsDropped) {
      events.push(resyncEvent(evidence.nowMs));
    }
    return events;
  }

  #noticeGap({ reports }: Evidence): void {
    const gapAtMs = reports.recording?.gap.atMs ?? this.#gapAtMs;
    if (gapAtMs !== this.#gapAtMs) this.#nodes.resetAll();
    this.#gapAtMs = gapAtMs;
  }

  #addRollout(index: LogIndex, rollout: RolloutEntry): void {
    this.#rollouts.addEntry(rollout);
    // The nodes that had its trial are behind again, with no new version.
    const zone = rollout.state === 'aborted' && index.zoneAt(rollout.zoneId, rollout.revision);
    if (zone) this.#rows.addEntry(zone, zone.version, rollout.revision);
  }

  #readLog(index: LogIndex): void {
    for (let revision = this.#position.revision + 1; revision <= index.head.revision; revision++) {
      const entry = index.entryAt(revision);
      if (entry?.kind === 'node') this.#nodes.addEntry(entry);
      if (entry?.kind === 'database') this.#nodes.resetAll();
      if (entry?.kind === 'rollout') this.#addRollout(index, entry);
      if (entry?.kind !== 'zone') continue;
      this.#rows.addEntry(entry);
      this.#verdicts.addEntry(entry);
    }
    this.#position = index.head;
  }
}
