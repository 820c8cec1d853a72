import type { NodeEntry, RolloutEntry } from '../log/entry.ts';
import { isTrial, roleAt } from '../log/rollout-roles.ts';
import { versionStillServed } from '../status/applied-version.ts';
import type { Evidence } from '../status/evidence.ts';

/**
 * The nodes that may still serve an aborted rollout's trial. It is withdrawn when there are none.
 * Unlike a verdict, this leaves out no drained or offline node: it would come back with the trial.
 */
export function nodesStillHolding(evidence: Evidence, rollout: RolloutEntry): NodeEntry[] {
  return evidence.index.nodesByName().filter((node) => mayStillHold(evidence, rollout, node));
}

export function wasInWave(rollout: RolloutEntry, node: NodeEntry): boolean {
  return isTrial(roleAt(rollout, node, rollout.waves.at(-1)?.revision ?? 0));
}

export function mayStillHold(evidence: Evidence, rollout: RolloutEntry, node: NodeEntry): boolean {
  const endRevision = rollout.ended?.revision ?? Number.POSITIVE_INFINITY;
  if (wasInWave(rollout, node) && !isCleanSince(endRevision, evidence, rollout, node)) return true;

  // If Postgres has started since the rollout did, it may be a restore that erased a wave.
  const { index, reports, timing } = evidence;
  const start = index.databaseStart;
  if (!start || start.revision < rollout.started.revision || rollout.deleted) return false;
  // A poll that was held when the rollout began was recorded up to an interval earlier.
  const firstPollMs = rollout.started.atMs - timing.pollIntervalMs;
  const lastPollMs = reports.of(node.id)?.heartbeat.atMs ?? 0;
  const wasAway = reports.completeSinceMs < firstPollMs && lastPollMs < firstPollMs;
  if (wasAway || node.createdAtMs > start.atMs) return false;
  return !isCleanSince(start.revision, evidence, rollout, node);
}

/** The node has confirmed a configuration from that revision on, and has not kept an older body. */
function isCleanSince(
  revision: number,
  { index, reports }: Evidence,
  { zoneId, orgId, baseVersion, deleted: wasWithdrawn }: RolloutEntry,
  node: NodeEntry,
): boolean {
  if (node.revoked) return true;
  const report = reports.of(node.id)?.report;
  if (!report?.applied || report.applied.revision < revision || !index.knows(report.applied)) {
    return false;
  }
  if (wasWithdrawn) return true;
  const rejection = report.rejections.get(zoneId);
  if (!rejection) return !report.exceptOrgs?.has(orgId);
  // What it serves instead may be the trial, unless that is older than the rollout.
  const serving = versionStillServed(index, zoneId, report.applied, rejection);
  return serving !== null && serving < baseVersion;
}
