import type { TrialReport } from '@tidemark/contracts';
import { desiredBodyOf, desiredVersionOf } from '../log/desired.ts';
import type { NodeEntry, RolloutEntry, Wave, ZoneEntry } from '../log/entry.ts';
import { isTrial, nodeNumberOf } from '../log/rollout-roles.ts';
import { isSilent } from '../status/decide-status.ts';
import type { Evidence } from '../status/evidence.ts';
import { isDrained } from '../status/maintenance.ts';
import { hasConfirmedCapabilities, reportedRejectionOf } from '../status/rejections.ts';

/** An active rollout, and what is known at one instant. */
export interface RolloutSnapshot {
  evidence: Evidence;
  rollout: RolloutEntry;
  zone: ZoneEntry;
}

/** What one node of a wave has made of the trial. */
export interface TrialNode {
  node: NodeEntry;
  /** It serves the trial, and has run the checks that it can. */
  confirmed: boolean;
  rejection: string | null;
  checks: NonNullable<TrialReport['checks']>;
  silent: boolean;
  /** The recording clock at its last poll. */
  heardAtClockMs: number;
  excused: boolean;
}

/** A drained node is being worked on, so neither its silence nor its failures say anything. */
export function countsForRollout({ evidence, zone }: RolloutSnapshot, node: NodeEntry): boolean {
  return !node.revoked && !isDrained(node, evidence.nowMs) && desiredVersionOf(zone, node) !== null;
}

/** The rollout whose trial is in the configuration that the node has confirmed. */
function trialAtCursor(
  { index, reports }: Evidence,
  zoneId: string,
  node: NodeEntry,
): string | null {
  const report = reports.of(node.id)?.report;
  if (!report?.applied || !index.knows(report.applied) || !hasConfirmedCapabilities(report)) {
    return null;
  }
  const role = desiredBodyOf(index, zoneId, node, report.applied)?.rollout;
  return role && isTrial(role) ? role.id : null;
}

/** The id of the rollout whose trial the node says that it serves. */
export function trialServed(evidence: Evidence, zoneId: string, node: NodeEntry): string | null {
  const trials = evidence.reports.of(node.id)?.report.trials;
  const id = trials?.size ? trialAtCursor(evidence, zoneId, node) : null;
  const trial = id === null ? undefined : trials?.get(id);
  return trial && typeof trial.rejection !== 'string' ? id : null;
}

export function trialNodesOf(snapshot: RolloutSnapshot, wave: Wave): TrialNode[] {
  const { index } = snapshot.evidence;
  const excused = new Set(snapshot.rollout.excused);
  return wave.nodes
    .flatMap((number) => index.nodeByNumber(number) ?? [])
    .filter((node) => countsForRollout(snapshot, node))
    .map((node) => trialNodeOf(snapshot, node, excused.has(nodeNumberOf(node))));
}

function trialNodeOf(
  { evidence, rollout, zone }: RolloutSnapshot,
  node: NodeEntry,
  excused: boolean,
): TrialNode {
  const { reports, timing } = evidence;
  const record = reports.of(node.id);
  // A report from before the wave, or one that may be out of date, neither confirms nor fails it.
  const report = trialAtCursor(evidence, zone.id, node) === rollout.id ? record?.report : undefined;
  const trial = report?.trials.get(rollout.id);
  const reported = reportedRejectionOf(zone, node, report);
  const rejection = trial?.rejection ?? (reported && !reported.pending ? reported.reason : null);
  const isCapable = rollout.plan.requires.every((needed) => report?.capabilities.includes(needed));
  return {
    node,
    confirmed:
      trial !== undefined && rejection === null && !reported && isCapable && !report?.error,
    rejection,
    checks: trial?.checks ?? [],
    silent: isSilent(reports.silentForMs(node, record), timing),
    heardAtClockMs: record?.heartbeat.clockMs ?? 0,
    excused,
  };
}
