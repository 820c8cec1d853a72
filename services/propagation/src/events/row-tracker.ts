import { type StatusChange, statusSubjects, type ZoneChangedEvent } from '@tidemark/contracts';
import { type Evidence, type LogIndex, rejectionsOf, type ZoneEntry } from '@tidemark/core';
import { stamp, type TaggedEvent } from './event.ts';
import { COMPARISONS_PER_ROUND, COMPARISONS_PER_ZONE, RECENT_MS } from './limits.ts';
import type { NodeChanges } from './node-tracker.ts';
import { type SavedRows, ZoneRows } from './zone-rows.ts';

/** With this much queued, a zone is given time to propagate, so that it needs one event and not two. */
const BURST = { zones: 10, comparisons: 10_000, delayMs: 2000 };
const MAX_ROWS = 500_000;
const MAX_QUEUED_COMPARISONS = 5_000_000;
// NATS stops at 1 MB, and one character can take six bytes of JSON.
const BYTES_PER_EVENT = 512 * 1024;
const BYTES_PER_CHANGE = 320;
const BYTES_PER_CHARACTER = 6;

export type SavedZones = [zoneId: string, SavedRows][];

/** Makes the `changed` events: which rows of which zones differ from those last published. */
export class RowTracker {
  /** Only zones that have changed lately, or that some node rejects. */
  readonly #zones = new Map<string, ZoneRows>();
  /** Zones in which every node is to be compared, oldest first. */
  readonly #queue = new Set<string>();
  #hasMoreWork = false;

  constructor(saved: SavedZones) {
    for (const [zoneId, rows] of saved) {
      this.#zones.set(zoneId, new ZoneRows(rows));
      if (rows.stage !== 'closed') this.#queue.add(zoneId);
    }
  }

  get backlog(): number {
    return this.#queue.size;
  }

  get hasMoreWork(): boolean {
    return this.#hasMoreWork;
  }

  isQueued(zoneId: string): boolean {
    return this.#queue.has(zoneId);
  }

  save(): SavedZones {
    return [...this.#zones].map(([zoneId, rows]) => [zoneId, rows.save()]);
  }

  /** `version` is the one that subscribers last knew of. */
  addEntry(zone: ZoneEntry, version = zone.version - 1, revision = zone.revision - 1): void {
    this.#queue.add(zone.id);
    const known = this.#zones.get(zone.id);
    if (known && known.stage !== 'closed') return;
    const rows = known?.save().rows ?? [];
    this.#zones.set(zone.id, new ZoneRows({ stage: 'opening', version, revision, rows }));
  }

  replay(index: LogIndex, event: ZoneChangedEvent): void {
    this.#rowsOf(index, event.zone_id, event.desired_version).replay(event.changes);
  }

  /** A bulk import onto a large fleet would be gigabytes of rows. True if it dropped the queue. */
  dropOversizedQueue({ index }: Evidence): boolean {
    if (this.#queue.size * index.nodesByName().length <= MAX_QUEUED_COMPARISONS) return false;
    for (const zoneId of this.#queue) this.#zones.delete(zoneId);
    this.#queue.clear();
    return true;
  }

  round(evidence: Evidence, nodes: NodeChanges): TaggedEvent[] {
    return this.#compareAffected(evidence, nodes).concat(this.#compareQueued(evidence, nodes));
  }

  /** Closes the zones that are done or old. True if it closed all to stay within its memory bound. */
  closeZones({ index, nowMs }: Evidence, isPropagated: (zoneId: string) => boolean): boolean {
    let rowCount = 0;
    for (const { stage, size } of this.#zones.values()) rowCount += stage === 'open' ? size : 0;
    const isOverfull = rowCount > MAX_ROWS;

    for (const [zoneId, rows] of this.#zones) {
      const zone = index.latestZone(zoneId);
      if (rows.stage === 'open' && !this.#queue.has(zoneId)) {
        const isDone = isPropagated(zoneId) && rows.isSettled;
        const isOld = !zone || nowMs - zone.atMs > RECENT_MS;
        if (isDone || isOld || isOverfull) rows.close();
      }
      if (!zone || (rows.stage === 'closed' && rows.size === 0)) this.#zones.delete(zoneId);
    }
    return isOverfull;
  }

  #rowsOf({ head }: LogIndex, zoneId: string, version: number): ZoneRows {
    const rows =
      this.#zones.get(zoneId) ??
      new ZoneRows({ stage: 'closed', version, revision: head.revision, rows: [] });
    this.#zones.set(zoneId, rows);
    return rows;
  }

  #compareAffected(evidence: Evidence, nodes: NodeChanges): TaggedEvent[] {
    const { index, nowMs } = evidence;
    const rejecting = rejectingNodesByZone(evidence, nodes.reported);
    for (const zoneId of rejecting.keys()) {
      const zone = index.latestZone(zoneId);
      if (zone) this.#rowsOf(index, zoneId, zone.version);
    }

    const isTooMuchAtOnce = nodes.dirty.size * this.#zones.size > COMPARISONS_PER_ROUND;
    const events: TaggedEvent[] = [];
    for (const [zoneId, rows] of this.#zones) {
      if (isTooMuchAtOnce && rows.stage === 'open') this.#queue.add(zoneId);
      const zone = index.latestZone(zoneId);
      if (!zone || this.#queue.has(zoneId)) continue;
      const changes = rows.compareAffected({ evidence, nodes, zone }, rejecting.get(zoneId) ?? []);
      events.push(...changedEvents(zone, changes, nowMs));
    }
    return events;
  }

  #compareQueued(evidence: Evidence, nodes: NodeChanges): TaggedEvent[] {
    const { index, nowMs } = evidence;
    const nodeCount = index.nodesByName().length;
    const { size } = this.#queue;
    const isBurst = size >= BURST.zones && size * nodeCount >= BURST.comparisons;
    const events: TaggedEvent[] = [];
    let budget = COMPARISONS_PER_ROUND;
    for (const zoneId of this.#queue) {
      if (budget <= 0) break;
      const [zone, rows] = [index.latestZone(zoneId), this.#zones.get(zoneId)];
      if (isBurst && rows && hasJustChanged(evidence, zoneId, rows)) continue;
      this.#queue.delete(zoneId);
      budget -= nodeCount + COMPARISONS_PER_ZONE;
      if (!zone || !rows) continue;
      events.push(...changedEvents(zone, rows.compareAll({ evidence, nodes, zone }), nowMs));
    }
    this.#hasMoreWork = budget <= 0;
    return events;
  }
}

function rejectingNodesByZone(evidence: Evidence, nodeIds: Set<string>): Map<string, string[]> {
  const byZone = new Map<string, string[]>();
  for (const nodeId of nodeIds) {
    const node = evidence.index.nodes.byId(nodeId);
    for (const zoneId of node ? rejectionsOf(evidence, node).keys() : []) {
      const rejecting = byZone.get(zoneId) ?? [];
      rejecting.push(nodeId);
      byZone.set(zoneId, rejecting);
    }
  }
  return byZone;
}

function hasJustChanged({ index, nowMs }: Evidence, zoneId: string, rows: ZoneRows): boolean {
  const firstUnpublished = index.versionOrLater(zoneId, rows.version + 1);
  if (rows.stage !== 'opening' || !firstUnpublished) return false;
  return Math.abs(nowMs - firstUnpublished.atMs) < BURST.delayMs;
}

/** As many events as the changes need to fit NATS messages. */
function changedEvents(zone: ZoneEntry, changes: StatusChange[], nowMs: number): TaggedEvent[] {
  const batches: StatusChange[][] = [];
  let bytes = BYTES_PER_EVENT;
  for (const change of changes) {
    if (bytes >= BYTES_PER_EVENT) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(change);
    bytes += BYTES_PER_CHANGE + (change.rejection?.reason.length ?? 0) * BYTES_PER_CHARACTER;
  }
  return batches.map((batch) => ({
    kind: 'changed',
    subject: statusSubjects.changed(zone.orgId, zone.id),
    body: { ...stamp(nowMs), zone_id: zone.id, desired_version: zone.version, changes: batch },
  }));
}
