import { statusSubjects } from '@tidemark/contracts';
import {
  ancestorOf,
  changeIdOf,
  commonAncestor,
  type Evidence,
  holdsBack,
  isPropagated,
  mustServe,
  type Standing,
  standingOf,
  undoneBy,
  undoneRanges,
  type ZoneEntry,
} from '@tidemark/core';
import { type StatusEvent, stamp } from './event.ts';

/** Stands in for the node in the way when a zone's pools have none. */
const ANY_NODE = '*';

export interface Watched {
  /** Kept here since the index drops a deleted zone, which a node may still be retiring from. */
  zone: ZoneEntry;
  announcedVersion: number;
}

/**
 * The zones that are owed a `propagated` event. Each waits on one node that is in its way, and is
 * looked at again only when that node stirs, so any number of them can wait at no cost.
 */
export class PropagationWatch {
  readonly #watched = new Map<string, Watched>();
  readonly #zoneIdsByObstacle = new Map<string, Set<string>>();
  readonly due = new Set<string>();

  has(zoneId: string): boolean {
    return this.#watched.has(zoneId);
  }

  values(): IterableIterator<Watched> {
    return this.#watched.values();
  }

  watch(zone: ZoneEntry, announcedVersion = zone.version - 1): void {
    const earlier = this.#watched.get(zone.id)?.announcedVersion;
    this.#watched.set(zone.id, { zone, announcedVersion: earlier ?? announcedVersion });
    this.due.add(zone.id);
  }

  noteAnnounced(zoneId: string, version: number): void {
    const watched = this.#watched.get(zoneId);
    if (!watched) return;
    watched.announcedVersion = Math.max(watched.announcedVersion, version);
    if (version >= watched.zone.version) this.#watched.delete(zoneId);
  }

  stir(nodeId: string): void {
    for (const obstacle of [nodeId, ANY_NODE]) {
      for (const zoneId of this.#zoneIdsByObstacle.get(obstacle) ?? []) this.due.add(zoneId);
      this.#zoneIdsByObstacle.delete(obstacle);
    }
  }

  /** Returns the event if a newer version has propagated, and how many nodes it looked at. */
  check(evidence: Evidence, zoneId: string): { event: StatusEvent | null; cost: number } {
    this.due.delete(zoneId);
    const watched = this.#watched.get(zoneId);
    if (!watched) return { event: null, cost: 0 };
    const { zone, announcedVersion } = watched;
    const next = undoneBy(zone, announcedVersion + 1)?.version ?? announcedVersion + 1;
    const question = { version: next, ignoreOffline: false };

    const standings: Standing[] = [];
    let cost = 0;
    for (const node of evidence.index.nodesByName()) {
      cost += 1;
      const standing = standingOf(evidence, zone, node);
      if (!standing) continue;
      if (holdsBack(zone, standing, question)) return this.#waitOn(node.id, zoneId, cost);
      standings.push(standing);
    }

    let { version } = zone;
    for (const { ancestry } of standings.filter(mustServe)) {
      version = Math.min(version, ancestry ? commonAncestor(ancestry, zone) : 0);
    }
    if (!isPropagated({ evidence, zone, standings, question: { ...question, version } })) {
      return this.#waitOn(ANY_NODE, zoneId, cost);
    }
    this.noteAnnounced(zoneId, version);
    if (version < zone.version) this.due.add(zoneId);
    return { event: propagatedEvent(evidence, zone, version), cost };
  }

  #waitOn(obstacle: string, zoneId: string, cost: number): { event: null; cost: number } {
    const zoneIds = this.#zoneIdsByObstacle.get(obstacle) ?? new Set();
    this.#zoneIdsByObstacle.set(obstacle, zoneIds.add(zoneId));
    return { event: null, cost };
  }
}

function propagatedEvent(
  { index, nowMs }: Evidence,
  zone: ZoneEntry,
  version: number,
): StatusEvent {
  const entry = index.versionOrLater(zone.id, version) ?? zone;
  // It can be published again after a resync, and subscribers must be able to tell.
  const id = `${zone.id}.${version}.${entry.mark}`;
  return {
    subject: statusSubjects.propagated(zone.orgId, zone.id),
    body: {
      ...stamp(nowMs),
      id,
      zone_id: zone.id,
      version,
      took_ms: Math.max(0, nowMs - entry.atMs),
      change_id: entry.version === version ? changeIdOf(entry) : null,
      undone: undoneRanges(ancestorOf(zone, version)),
    },
  };
}
