import type { NodeEntry, RolloutEntry } from '../log/entry.ts';
import { versionStillServed } from '../status/applied-version.ts';
import type { Evidence } from '../status/evidence.ts';

/**
 * The nodes that may still serve an aborted rollout's trial. It is withdrawn when there are none.
 * Unlike a verdict, this leaves out no drained or offline node: it would come back with the trial.
 */
export function nodesStillHolding(evidence: Evidence, rollout: RolloutEntry): NodeEntry[] {
  const { index } = evidence;
  const endRevision = rollout.ended?.revision ?? Number.POSITIVE_INFINITY;
  const inWaves = rollout.waves
    .flatMap((wave) => wave.nodes)
    .flatMap((number) => index.nodeByNumber(number) ?? []);
  const holding = inWaves.filter((node) => !isCleanSince(endRevision, evidence, rollout, node));
  return [...new Set([...holding, ...nodesOfUndoneWaves(evidence, rollout)])];
}

/** If Postgres has started since the rollout did, it may be a restore that erased a wave. */
function nodesOfUndoneWaves(evidence: Evidence, rollout: RolloutEntry): NodeEntry[] {
  const { index, reports, timing } = evidence;
  const start = index.databaseStart;
  if (!start || start.revision < rollout.started.revision) return [];

  // A poll that was held when the rollout began was recorded up to an interval earlier.
  const firstPollMs = rollout.started.atMs - timing.pollIntervalMs;
  const arePollsKnown =
    reports.completeSinceMs < firstPollMs && start.revision <= evidence.reportsRevision;
  return index.nodesByName().filter((node) => {
    const wasAway = arePollsKnown && (reports.of(node.id)?.heartbeat.atMs ?? 0) < firstPollMs;
    if (wasAway || node.createdAtMs > start.atMs) return false;
    return !isCleanSince(start.revision, evidence, rollout, node);
  });
}

/** The node has confirmed a configuration from that revision on, and has not kept an older body. */
function isCleanSince(
  revision: number,
  { index, reports }: Evidence,
  { zoneId, orgId, baseVersion }: RolloutEntry,
  node: NodeEntry,
): boolean {
  if (node.revoked) return true;
  const report = reports.of(node.id)?.report;
  if (!report?.applied || report.applied.revision < revision || !index.knows(report.applied)) {
    return false;
  }
  const rejection = report.rejections.get(zoneId);
  if (!rejection) return !report.exceptOrgs?.has(orgId);
  // What it serves instead may be the trial, unless that is older than the rollout.
  const serving = versionStillServed(index, zoneId, report.applied, rejection);
  return serving !== null && serving < baseVersion;
}
