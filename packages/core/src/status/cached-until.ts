import type { NodeEntry, ReplacedTtl, RolloutEntry, ZoneEntry } from '../log/entry.ts';
import { assignmentsOf } from '../log/subscriptions.ts';
import { wasInWave } from '../rollouts/withdrawal.ts';
import type { ZoneSnapshot } from './snapshot.ts';
import { hasVersionAsked, mustServe } from './verdict.ts';

/**
 * For a propagated version: until when resolvers may give an answer that it replaced, or an
 * aborted trial's. Null if there is none, or has left the log's window.
 */
export function cachedUntilMs(snapshot: ZoneSnapshot): number | null {
  const { evidence, zone, question } = snapshot;
  const isLatest = question.version === zone.version;
  const asked = isLatest ? zone : evidence.index.zoneVersion(zone.id, question.version);
  const expiries = (asked?.replacedTtls ?? []).map(
    (replaced) => lastServedMs(snapshot, replaced) + replaced.ttlSeconds * 1000,
  );
  for (const rollout of evidence.index.rollouts.abortedOf(zone.id)) {
    const expiryMs = trialExpiryMs(snapshot, rollout);
    if (expiryMs > (asked?.atMs ?? 0)) expiries.push(expiryMs);
  }
  return expiries.length > 0 ? Math.max(...expiries) : null;
}

/** Zero for a trial that changed no answer. */
function trialExpiryMs({ evidence, zone, rows }: ZoneSnapshot, rollout: RolloutEntry): number {
  const { ended, ttlSeconds, waves } = rollout;
  if (!ended || !ttlSeconds || waves.length === 0) return 0;
  let lastMs = ended.atMs;
  for (const { node } of rows.filter((row) => wasInWave(rollout, row.node))) {
    const confirmation = evidence.reports.confirmationOf(node.id, ended.revision, zone.id);
    lastMs = Math.max(lastMs, confirmation?.atMs ?? ended.atMs + evidence.timing.laggingAfterMs);
  }
  return lastMs + ttlSeconds * 1000;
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
  const assignments = assignmentsOf(zone, node);
  return !node.revoked && assignments.at(-1)?.until?.revision === revision;
}
