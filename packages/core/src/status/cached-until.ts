import type { NodeEntry, ReplacedTtl, ZoneEntry } from '../log/entry.ts';
import { assignmentsOf } from '../log/memberships.ts';
import { hasVersionAsked, mustServe, type ZoneSnapshot } from './verdict.ts';

/**
 * For a propagated version: until when resolvers may give an answer that it replaced.
 * Null if it replaced none, or has left the log's window.
 */
export function cachedUntilMs(snapshot: ZoneSnapshot): number | null {
  const { evidence, zone, question } = snapshot;
  const isLatest = question.version === zone.version;
  const asked = isLatest ? zone : evidence.index.zoneVersion(zone.id, question.version);
  if (!asked?.replacedTtls) return null;
  const expiries = asked.replacedTtls.map(
    (replaced) => lastServedMs(snapshot, replaced) + replaced.ttlSeconds * 1000,
  );
  return Math.max(...expiries);
}

/** A TTL runs from the last time that a node gave the old answer, not from the change. */
function lastServedMs(snapshot: ZoneSnapshot, { version, atMs }: ReplacedTtl): number {
  const { index, reports, timing } = snapshot.evidence;
  const { zone } = snapshot;
  const revision = index.zoneVersion(zone.id, version)?.revision;
  // Once its confirmation is forgotten, a node is taken to have been on time.
  const assumedMs = atMs + timing.laggingAfterMs;
  if (revision === undefined) return assumedMs;

  let lastMs = atMs;
  for (const node of confirmingNodes(snapshot, revision)) {
    const confirmation = reports.confirmationOf(node.id, revision, zone.id);
    lastMs = Math.max(lastMs, confirmation?.atMs ?? assumedMs);
  }
  return lastMs;
}

/** Those behind the verdict, except for any that came later and so never gave the old answer. */
function confirmingNodes(
  { evidence, zone, rows, question }: ZoneSnapshot,
  revision: number,
): NodeEntry[] {
  if (zone.pools.length === 0) {
    const leftOut = new Set(rows.map(({ node }) => node));
    const nodes = evidence.index.nodesByName();
    return nodes.filter((node) => !leftOut.has(node) && wasWithdrawnAt(revision, zone, node));
  }
  return rows
    .filter((row) => mustServe(row) && hasVersionAsked(row, question))
    .filter(({ node }) => (node.memberships[0]?.from.revision ?? 0) < revision)
    .map(({ node }) => node);
}

export function wasWithdrawnAt(revision: number, zone: ZoneEntry, node: NodeEntry): boolean {
  const assignments = assignmentsOf(zone.memberships, node.memberships);
  return !node.revoked && assignments.at(-1)?.until?.revision === revision;
}
