import {
  type Evidence,
  type NodeEntry,
  nodeStandingOf,
  rejectionsOf,
  standingOf,
  type ZoneEntry,
} from '@tidemark/core';
import { RECENT_MS } from './announcer.ts';
import { Ledger } from './ledger.ts';
import { newNote, reviewNode } from './node-notes.ts';

function lastOldRevision({ index, nowMs }: Evidence): number {
  let { revision } = index.head;
  while (nowMs - (index.entryAt(revision)?.atMs ?? 0) < RECENT_MS) revision -= 1;
  return revision;
}

/** A ledger for subscribers that have just read the API: only what is under way is left to tell. */
export function baselineLedger(evidence: Evidence): Ledger {
  const { index, reports, nowMs } = evidence;
  const ledger = new Ledger(index.head, reports.recording?.epoch ?? null);
  const confirmedByPool = new Map<string, number>();
  const oldRevision = lastOldRevision(evidence);
  const startRevision = index.databaseStart?.revision ?? 0;
  const rejectedZoneIds = new Set<string>();
  /** After a move or a restore, they may hold the zones of a pool that they are not counted in. */
  const strays: NodeEntry[] = [];

  for (const node of index.nodes.values()) {
    ledger.nodes.set(node.id, reviewNode(evidence, node, newNote(node)).note);
    if (node.revoked) continue;
    // Taking a lost report for an empty one would announce every zone again.
    const assumed = reports.isLost(node) ? oldRevision : 0;
    const { cursor } = nodeStandingOf(evidence, node);
    const confirmed = cursor?.revision ?? assumed;
    if (!cursor || cursor.revision < startRevision) strays.push(node);
    confirmedByPool.set(
      node.pool,
      Math.min(confirmed, confirmedByPool.get(node.pool) ?? confirmed),
    );
    for (const zoneId of rejectionsOf(evidence, node).keys()) rejectedZoneIds.add(zoneId);
  }

  function isUnderWay(zone: ZoneEntry): boolean {
    const hasNoNodes =
      zone.pools.length > 0 && !zone.pools.some((pool) => confirmedByPool.has(pool));
    if (hasNoNodes || rejectedZoneIds.has(zone.id)) return true;
    const isWithdrawn = zone.pools.length === 0;
    if (isWithdrawn && strays.some((node) => standingOf(evidence, zone, node))) return true;
    return zone.stints.some(({ pool, until }) => {
      const needed = until?.revision ?? zone.revision;
      return (confirmedByPool.get(pool) ?? needed) < needed;
    });
  }

  for (const zone of index.latestZones()) {
    if (!isUnderWay(zone)) continue;
    if (nowMs - zone.atMs < RECENT_MS) ledger.openZone(zone);
    else ledger.unpropagated.watch(zone);
  }
  return ledger;
}
