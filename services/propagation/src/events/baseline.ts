import { type Evidence, nodeStandingOf, type ZoneEntry } from '@tidemark/core';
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
  const rejectedZoneIds = new Set<string>();

  for (const node of index.nodes.values()) {
    ledger.nodes.set(node.id, reviewNode(evidence, node, newNote(node)).note);
    if (node.revoked) continue;
    // Taking a lost report for an empty one would announce every zone again.
    const assumed = reports.isLost(node) ? oldRevision : 0;
    const confirmed = nodeStandingOf(evidence, node).cursor?.revision ?? assumed;
    confirmedByPool.set(
      node.pool,
      Math.min(confirmed, confirmedByPool.get(node.pool) ?? confirmed),
    );
    for (const zoneId of reports.of(node.id)?.report.rejections.keys() ?? []) {
      rejectedZoneIds.add(zoneId);
    }
  }

  function isUnderWay(zone: ZoneEntry): boolean {
    const hasNoNodes =
      zone.pools.length > 0 && !zone.pools.some((pool) => confirmedByPool.has(pool));
    if (hasNoNodes || rejectedZoneIds.has(zone.id)) return true;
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
