import { LIMITS, statusSubjects, type ZonePropagatedEvent } from '@tidemark/contracts';
import {
  ancestorOf,
  blocksVerdict,
  changeIdOf,
  commonAncestor,
  decide,
  type Evidence,
  emptyPoolsOf,
  type LogIndex,
  mustServe,
  type StatusRow,
  statusRowOf,
  undoneBy,
  undoneRanges,
  type VersionRange,
  type ZoneEntry,
  type ZoneSnapshot,
} from '@tidemark/core';
import { stamp, type TaggedEvent } from './event.ts';
import { COMPARISONS_PER_ROUND, COMPARISONS_PER_ZONE } from './limits.ts';
import type { NodeChanges } from './node-tracker.ts';

/** Stands in for the blocking node when a zone's pools have none. */
const ANY_NODE = '*';

/** A deleted zone is saved whole, since the index may drop it. Any other is saved by its id. */
export type SavedVerdicts = [zone: string | ZoneEntry, publishedVersion: number][];

interface WaitingZone {
  zone: ZoneEntry;
  /** The version of its last `propagated` event. */
  publishedVersion: number;
}

/**
 * Makes the `propagated` events. Each zone that is not propagated waits on one node that blocks it,
 * and is checked again only when that node changes. So any number of zones can wait at no cost.
 */
export class VerdictTracker {
  readonly #waiting = new Map<string, WaitingZone>();
  readonly #zoneIdsByBlocker = new Map<string, Set<string>>();
  readonly #queue = new Set<string>();
  #budget = COMPARISONS_PER_ROUND;

  constructor(saved: SavedVerdicts, index: LogIndex) {
    for (const [stored, publishedVersion] of saved) {
      const zone = typeof stored === 'string' ? index.latestZone(stored) : stored;
      if (zone) this.addEntry(zone, publishedVersion);
    }
  }

  get backlog(): number {
    return this.#queue.size;
  }

  get hasMoreWork(): boolean {
    return this.#budget <= 0;
  }

  isWaiting(zoneId: string): boolean {
    return this.#waiting.has(zoneId);
  }

  save(): SavedVerdicts {
    return [...this.#waiting.values()].map(({ zone, publishedVersion }) => [
      zone.deleted ? zone : zone.id,
      publishedVersion,
    ]);
  }

  addEntry(zone: ZoneEntry, assumedVersion = zone.version - 1): void {
    const publishedVersion = this.#waiting.get(zone.id)?.publishedVersion ?? assumedVersion;
    this.#waiting.set(zone.id, { zone, publishedVersion });
    this.#queue.add(zone.id);
  }

  replay({ zone_id: zoneId, version }: ZonePropagatedEvent): void {
    const waiting = this.#waiting.get(zoneId);
    if (!waiting) return;
    waiting.publishedVersion = Math.max(waiting.publishedVersion, version);
    if (version >= waiting.zone.version) this.#waiting.delete(zoneId);
  }

  /** Zones for which `mustWait` holds stay in the queue. */
  round(evidence: Evidence, nodes: NodeChanges, mustWait: (id: string) => boolean): TaggedEvent[] {
    for (const nodeId of [...nodes.reported, ...nodes.dirty]) {
      this.#unblock(nodeId);
      this.#unblock(ANY_NODE);
    }

    const events: TaggedEvent[] = [];
    this.#budget = COMPARISONS_PER_ROUND;
    for (const zoneId of this.#queue) {
      if (this.hasMoreWork) break;
      if (mustWait(zoneId)) continue;
      this.#queue.delete(zoneId);
      this.#budget -= COMPARISONS_PER_ZONE;
      const waiting = this.#waiting.get(zoneId);
      const snapshot = waiting && this.#newlyPropagated(evidence, waiting);
      if (!snapshot) continue;

      const body = propagatedBody(snapshot);
      const subject = statusSubjects.propagated(waiting.zone.orgId, zoneId);
      events.push({ kind: 'propagated', subject, body });
      this.replay(body);
      if (this.isWaiting(zoneId)) this.#queue.add(zoneId);
    }
    return events;
  }

  /** Of the latest propagated version, if it is unpublished. Otherwise it records the blocking node. */
  #newlyPropagated(
    evidence: Evidence,
    { zone, publishedVersion }: WaitingZone,
  ): ZoneSnapshot | null {
    const next = undoneBy(zone, publishedVersion + 1)?.version ?? publishedVersion + 1;
    const question = { version: next, ignoreOffline: false };
    const rows: StatusRow[] = [];
    for (const node of evidence.index.nodesByName()) {
      this.#budget -= 1;
      const row = statusRowOf(evidence, zone, node);
      if (row && blocksVerdict(zone, row, question)) return this.#block(zone, node.id);
      if (row) rows.push(row);
    }

    let { version } = zone;
    for (const { ancestry } of rows.filter((row) => mustServe(row) && !row.drained)) {
      version = Math.min(version, ancestry ? commonAncestor(ancestry, zone) : 0);
    }
    const snapshot = { evidence, zone, rows, question: { ...question, version } };
    return decide(snapshot).propagated ? snapshot : this.#block(zone, ANY_NODE);
  }

  #block(zone: ZoneEntry, blocker: string): null {
    const zoneIds = this.#zoneIdsByBlocker.get(blocker) ?? new Set();
    this.#zoneIdsByBlocker.set(blocker, zoneIds.add(zone.id));
    return null;
  }

  #unblock(blocker: string): void {
    for (const zoneId of this.#zoneIdsByBlocker.get(blocker) ?? []) this.#queue.add(zoneId);
    this.#zoneIdsByBlocker.delete(blocker);
  }
}

function propagatedBody(snapshot: ZoneSnapshot): ZonePropagatedEvent {
  const { evidence, zone, rows, question } = snapshot;
  const { index, nowMs } = evidence;
  const { version } = question;
  const made = index.versionOrLater(zone.id, version) ?? zone;
  const drained = rows.filter((row) => row.drained).slice(0, LIMITS.namedNodes);
  const earlier = ({ from }: VersionRange): boolean => from < version;
  const toRange = ({ from, to }: VersionRange): VersionRange => ({
    from,
    to: Math.min(to, version - 1),
  });
  const waits = zone.certificateWaits?.filter(earlier) ?? [];
  const givenUp = waits.filter(({ isGivenUp }) => isGivenUp);
  const awaiting = waits.filter(
    ({ isGivenUp, endedIn = Infinity }) => !isGivenUp && endedIn > version,
  );
  const left =
    made.pools.length > 0 ? [] : made.memberships.map(({ until }) => until?.version ?? 1);
  const withdrawn = [{ from: 1, to: Math.max(1, ...left) - 1 }].filter(({ to }) => to > 0);
  const superseded = index.rejections.get(zone.id)?.superseded.filter(earlier) ?? [];
  return {
    ...stamp(nowMs),
    // The event can be published again after a resync, and subscribers must be able to tell.
    id: `${zone.id}.${version}.${made.mark}`,
    zone_id: zone.id,
    version,
    took_ms: Math.max(0, nowMs - made.atMs),
    change_id: made.version === version ? changeIdOf(made) : null,
    undone: [
      ...withdrawn,
      ...undoneRanges(ancestorOf(zone, version)),
      ...superseded,
      ...givenUp,
      ...awaiting,
    ].map(toRange),
    awaiting_certificate: awaiting.map(toRange),
    empty_pools: emptyPoolsOf(snapshot),
    drained: drained.map(({ node }) => node.id),
  };
}
