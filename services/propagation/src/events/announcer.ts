import { statusSubjects } from '@tidemark/contracts';
import { type Evidence, rejectionsOf } from '@tidemark/core';
import { type StatusEvent, stamp } from './event.ts';
import type { Ledger } from './ledger.ts';
import { NodeReviewer } from './node-reviewer.ts';
import {
  closeZoneNote,
  isSettled,
  newZoneNote,
  reviewNodesOfZone,
  reviewWholeZone,
  type ZoneNote,
} from './zone-notes.ts';

/** For how long after its change a zone repeats what happens to whole nodes. */
export const RECENT_MS = 15 * 60_000;
/** Keeps a round short, so that answers and time-driven events are not held up by a backlog. */
const COMPARISONS_PER_ROUND = 40_000;
/** With this much waiting, a zone is given time to propagate, and is told of once and not twice. */
const RUSH = { zones: 10, comparisons: 10_000, patienceMs: 2000 };
const MAX_ROWS = 500_000;
const MAX_COMPARISONS_OWED = 5_000_000;

export function resyncEvent(nowMs: number): StatusEvent {
  return { subject: statusSubjects.resync, body: stamp(nowMs) };
}

/** Works out the next events, and writes them into the ledger as told. It does no I/O. */
export class Announcer {
  readonly ledger: Ledger;
  readonly #nodes: NodeReviewer;
  #isBehind = false;

  constructor(ledger: Ledger) {
    this.ledger = ledger;
    this.#nodes = new NodeReviewer(ledger);
  }

  get backlog(): number {
    return this.ledger.zonesToReview.size + this.ledger.unpropagated.due.size;
  }

  /** The last round left work that could be done at once. */
  get isBehind(): boolean {
    return this.#isBehind;
  }

  /** Null when any node's report may have changed. */
  noteReports(nodeIds: string[] | null): void {
    this.#nodes.noteReports(nodeIds);
  }

  round(evidence: Evidence): StatusEvent[] {
    const { ledger } = this;
    const { index, reports, nowMs } = evidence;
    const epoch = reports.recording?.epoch ?? ledger.epoch;
    const wereReportsLost = ledger.epoch !== null && epoch !== ledger.epoch;
    ledger.epoch = epoch;
    if ((index.databaseStart?.revision ?? 0) > ledger.position.revision) this.noteReports(null);
    ledger.takeIn(index);
    const wasBacklogDropped = this.#dropHopelessBacklog(evidence);

    const news = this.#nodes.review(evidence);
    const { reported } = news;
    for (const nodeId of [...reported, ...news.shaken]) ledger.unpropagated.stir(nodeId);

    // Zones are compared with what was told of the nodes before this round.
    this.#noteRejectedZones(evidence, reported);
    const changed = this.#reviewNotedZones(evidence, reported, news.shaken);
    const reviewed = this.#workOffBacklog(evidence);
    for (const [nodeId, note] of news.notes) {
      if (note) ledger.nodes.set(nodeId, note);
      else ledger.nodes.delete(nodeId);
    }

    const wereRowsDropped = this.#closeZones(evidence);
    const resync =
      wereReportsLost || wasBacklogDropped || wereRowsDropped ? [resyncEvent(nowMs)] : [];
    return news.events.concat(changed, reviewed, resync);
  }

  /** A bulk import onto a large fleet would be gigabytes of rows. `propagated` is still told. */
  #dropHopelessBacklog({ index }: Evidence): boolean {
    const { zones, zonesToReview } = this.ledger;
    if (zonesToReview.size * index.nodesByName().length <= MAX_COMPARISONS_OWED) return false;
    for (const zoneId of zonesToReview) zones.delete(zoneId);
    zonesToReview.clear();
    return true;
  }

  #noteRejectedZones(evidence: Evidence, reported: Set<string>): void {
    const { index } = evidence;
    for (const nodeId of reported) {
      const node = index.nodes.byId(nodeId);
      for (const zoneId of node ? rejectionsOf(evidence, node).keys() : []) {
        const zone = index.latestZone(zoneId);
        if (!zone) continue;
        const note =
          this.ledger.zones.get(zoneId) ?? newZoneNote('closed', zone.version, index.head.revision);
        this.ledger.zones.set(zoneId, note);
        note.rejecting.add(nodeId);
      }
    }
  }

  #reviewNotedZones(evidence: Evidence, reported: Set<string>, shaken: Set<string>): StatusEvent[] {
    const { zones, zonesToReview, nodes: nodeNotes } = this.ledger;
    const isTooMuchAtOnce = shaken.size * zones.size > COMPARISONS_PER_ROUND;
    const events: StatusEvent[] = [];
    for (const [zoneId, note] of zones) {
      if (isTooMuchAtOnce && note.stage === 'open') zonesToReview.add(zoneId);
      if (zonesToReview.has(zoneId)) continue;
      const nodeIds = nodesToCompare(note, reported, shaken, evidence.nowMs);
      const zone = nodeIds.size > 0 ? evidence.index.latestZone(zoneId) : undefined;
      if (zone) events.push(...reviewNodesOfZone({ evidence, nodeNotes, zone, note }, nodeIds));
    }
    return events;
  }

  #workOffBacklog(evidence: Evidence): StatusEvent[] {
    const { zones, zonesToReview, unpropagated, nodes: nodeNotes } = this.ledger;
    const events: StatusEvent[] = [];
    const nodeCount = evidence.index.nodesByName().length;
    const isRush =
      zonesToReview.size >= RUSH.zones && zonesToReview.size * nodeCount >= RUSH.comparisons;
    let budget = COMPARISONS_PER_ROUND;
    for (const zoneId of zonesToReview) {
      if (budget <= 0) break;
      const [zone, note] = [evidence.index.latestZone(zoneId), zones.get(zoneId)];
      if (isRush && note && isJustOpened(evidence, zoneId, note)) continue;
      zonesToReview.delete(zoneId);
      if (zone && note) events.push(...reviewWholeZone({ evidence, nodeNotes, zone, note }));
      budget -= nodeCount + 10;
    }
    this.#isBehind = budget <= 0;

    budget = COMPARISONS_PER_ROUND;
    for (const zoneId of unpropagated.due) {
      if (budget <= 0) break;
      // Its nodes' changes come first.
      if (zonesToReview.has(zoneId)) continue;
      const { event, cost } = unpropagated.check(evidence, zoneId);
      if (event) events.push(event);
      budget -= cost + 10;
    }
    this.#isBehind ||= budget <= 0;
    return events;
  }

  /** True when it had to give up on open zones to stay within its memory bound. */
  #closeZones({ index, nowMs }: Evidence): boolean {
    const { zones, zonesToReview, unpropagated } = this.ledger;
    let rowCount = 0;
    for (const { stage, rows } of zones.values()) rowCount += stage === 'open' ? rows.size : 0;
    const isOverfull = rowCount > MAX_ROWS;

    for (const [zoneId, note] of zones) {
      const zone = index.latestZone(zoneId);
      if (note.stage === 'open' && !zonesToReview.has(zoneId)) {
        const isDone = !unpropagated.has(zoneId) && isSettled(note);
        const isOld = !zone || nowMs - zone.atMs > RECENT_MS;
        if (isDone || isOld || isOverfull) closeZoneNote(note);
      }
      if (!zone || (note.stage === 'closed' && note.rows.size === 0)) zones.delete(zoneId);
    }
    return isOverfull;
  }
}

function isJustOpened({ index, nowMs }: Evidence, zoneId: string, note: ZoneNote): boolean {
  const firstUntold = index.versionOrLater(zoneId, note.version + 1);
  if (note.stage !== 'opening' || !firstUntold) return false;
  return Math.abs(nowMs - firstUntold.atMs) < RUSH.patienceMs;
}

function nodesToCompare(
  note: ZoneNote,
  reported: Set<string>,
  shaken: Set<string>,
  nowMs: number,
): Set<string> {
  const nodeIds = new Set(note.stage === 'open' ? [...shaken, ...note.rejecting] : note.rejecting);
  note.rejecting.clear();
  const isDue = nowMs >= note.dueAtMs;
  if (isDue) note.dueAtMs = Number.POSITIVE_INFINITY;

  if (isDue || note.stage === 'closed' || note.rows.size <= reported.size) {
    for (const nodeId of note.rows.keys()) {
      if (isDue || reported.has(nodeId) || shaken.has(nodeId)) nodeIds.add(nodeId);
    }
  } else {
    for (const nodeId of reported) if (note.rows.has(nodeId)) nodeIds.add(nodeId);
  }
  return nodeIds;
}
