import {
  type Evidence,
  type NodeEntry,
  rejectionsOf,
  statusRowOf,
  syncStatusOf,
  type ZoneEntry,
  ZoneScan,
} from '@tidemark/core';
import { RECENT_MS } from './limits.ts';
import { catchUp, hasCurrentCursor, unpublishedNode } from './node-state.ts';
import type { SavedNodes } from './node-tracker.ts';

function lastOldRevision({ index, nowMs }: Evidence): number {
  let { revision } = index.head;
  while (nowMs - (index.entryAt(revision)?.atMs ?? 0) < RECENT_MS) revision -= 1;
  return revision;
}

/**
 * The present state of every node, and the zones that may not be propagated. Asking the verdict
 * would cost every zone times every node, so zones are compared with each pool's slowest node.
 */
export function baselineOf(evidence: Evidence): { nodes: SavedNodes; zonesUnderWay: ZoneEntry[] } {
  const { index, reports } = evidence;
  const oldRevision = lastOldRevision(evidence);
  const nodes: SavedNodes = [];
  const confirmedByPool = new Map<string, number>();
  const rejectedZoneIds = new Set<string>();
  /** After a move or a restore, they may hold the zones of any pool. */
  const unconfirmed: NodeEntry[] = [];

  for (const node of index.nodes.values()) {
    const sync = syncStatusOf(evidence, node);
    nodes.push([node.id, catchUp(evidence, node, sync, unpublishedNode(node)).state]);
    if (node.revoked) continue;
    // Taking a lost report for an empty one would publish every zone again.
    const confirmed = sync.cursor?.revision ?? (reports.isLost(node) ? oldRevision : 0);
    const slowest = Math.min(confirmed, confirmedByPool.get(node.pool) ?? confirmed);
    confirmedByPool.set(node.pool, slowest);
    if (!hasCurrentCursor(index, sync)) unconfirmed.push(node);
    for (const zoneId of rejectionsOf(evidence, node).keys()) rejectedZoneIds.add(zoneId);
  }

  const scan = new ZoneScan(evidence);
  function isUnderWay(zone: ZoneEntry): boolean {
    const isWithdrawn = zone.pools.length === 0;
    if (rejectedZoneIds.has(zone.id) || (!isWithdrawn && scan.mayLackNodes(zone))) return true;
    if (isWithdrawn && unconfirmed.some((node) => statusRowOf(evidence, zone, node))) return true;
    return zone.memberships.some(({ pool, until }) => {
      const needed = until?.revision ?? zone.revision;
      return (confirmedByPool.get(pool) ?? needed) < needed;
    });
  }

  return { nodes, zonesUnderWay: [...index.latestZones()].filter(isUnderWay) };
}
