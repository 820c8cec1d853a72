import { type Evidence, nodeStandingOf, type ZoneEntry } from '@tidemark/core';
import { RECENT_MS } from './announcer.ts';
import { Ledger } from './ledger.ts';
import { newNote, reviewNode } from './node-notes.ts';

/** A ledger for subscribers that have just read the API: only what is under way is left to tell. */
export function baselineLedger(evidence: Evidence): Ledger {
  const { index, reports, nowMs } = evidence;
  const ledger = new Ledger(index.head, reports.recording?.epoch ?? null);
  const confirmedByPool = new Map<string, number>();
  const rejectedZoneIds = new Set<string>();

  for (const node of index.nodes.values()) {
    ledger.nodes.set(node.id, reviewNode(evidence, node, newNote(node)).note);
    if (node.revoked) continue;
    const confirmed = nodeStandingOf(evidence, node).cursor?.revision ?? 0;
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
