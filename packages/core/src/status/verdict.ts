import { isBundle, type WaitOutcome } from '@tidemark/contracts';
import { descendsFrom, undoneBy } from '../log/ancestry.ts';
import type { CertificateWait, NodeEntry, ZoneEntry } from '../log/entry.ts';
import { assignmentsOf } from '../log/subscriptions.ts';
import { rangeWith } from '../log/version-ranges.ts';
import type { Evidence } from './evidence.ts';
import { isInService } from './maintenance.ts';
import { whyOverwriteCounts } from './overwrites.ts';
import { needsWeb, rolesNeededFor, rolesOf } from './roles.ts';
import type { Question, ZoneSnapshot } from './snapshot.ts';
import {
  isInScope,
  retiredInVersion,
  type Scope,
  type StatusRow,
  statusRowOf,
} from './status-row.ts';

const OUTCOMES = {
  confirmed: 'done',
  withdrawn: 'done',
  awaiting_nodes: 'waiting',
  awaiting_removal: 'waiting',
  awaiting_certificate: 'waiting',
  no_such_version: 'waiting',
  no_nodes: 'no_nodes',
  missing_role: 'no_nodes',
  not_in_pool: 'no_nodes',
  change_lost: 'superseded',
  undone: 'superseded',
  rejected_and_overwritten: 'superseded',
  overwritten: 'superseded',
  certificate_given_up: 'superseded',
  changed_again: 'superseded',
  deleted: 'deleted',
} satisfies Record<string, WaitOutcome>;

export type Reason = keyof typeof OUTCOMES;

export interface Decision {
  propagated: boolean;
  outcome: WaitOutcome;
  reason: Reason;
}

/** The only function that says yes. */
export function decide(snapshot: ZoneSnapshot): Decision {
  const { zone, rows, question } = snapshot;
  const never = whyNever(snapshot);
  let reason = never ?? stateOfNodes(snapshot);
  const propagated = OUTCOMES[reason] === 'done';
  if (never) return { propagated, outcome: OUTCOMES[reason], reason };

  const isRetiring = rows.some(
    (row) => hasUnconfirmedRemoval(row, question) || wasAddedBack(snapshot, row),
  );
  if (isRetiring && propagated) reason = 'awaiting_removal';
  if (isRetiring && zone.version > question.version) reason = 'changed_again';
  const isGone = zone.deleted && question.version !== zone.version;
  if (isGone && OUTCOMES[reason] !== 'done') reason = 'deleted';
  return { propagated, outcome: OUTCOMES[reason], reason };
}

function whyNever(snapshot: ZoneSnapshot): Reason | null {
  const { zone, question } = snapshot;
  const rollback = undoneBy(zone, question.version);
  if (question.isChangeLost || rollback?.to === 0) return 'change_lost';
  if (rollback) return 'undone';
  if (certificateWaitOf(zone, question)?.isGivenUp) return 'certificate_given_up';
  return whyOverwriteCounts(snapshot);
}

function stateOfNodes(snapshot: ZoneSnapshot): Reason {
  const { zone, rows, question } = snapshot;
  const isBlocked = rows.some((row) => blocksVerdict(zone, row, question));
  const exists = question.version <= zone.version;
  if (poolsAsked(zone, question).length === 0) {
    if (!exists) return 'no_such_version';
    if (!isWithdrawal(zone, question)) return isBlocked ? 'awaiting_removal' : 'not_in_pool';
    // Any row that is left belongs to a node that is left out.
    const needsNoWitness = rows.length === 0 || zone.pools.length > 0;
    return !isBlocked && (needsNoWitness || hasAnyNodeRetired(snapshot))
      ? 'withdrawn'
      : 'awaiting_removal';
  }

  const serving = rows.filter(mustServe);
  if (serving.every((row) => row.drained)) return 'no_nodes';
  if (missingRoles(snapshot, (row) => !row.drained).length > 0) return 'missing_role';
  if (!exists) return 'no_such_version';
  const wait = certificateWaitOf(zone, question);
  if (wait && !wait.endedIn) return 'awaiting_certificate';
  const confirms = (row: StatusRow): boolean => isConfirming(zone, row, question);
  const isConfirmed = serving.some(confirms) && missingRoles(snapshot, confirms).length === 0;
  return !isBlocked && isConfirmed ? 'confirmed' : 'awaiting_nodes';
}

export function mustServe({ status }: StatusRow): boolean {
  return status !== 'revoked' && status !== 'retiring';
}

export function poolsAsked({ pools }: ZoneEntry, { pool }: Scope): string[] {
  return pool ? pools.filter((name) => name === pool) : pools;
}

/** Whether the version took the zone off all the nodes that are asked about. */
function isWithdrawal({ pools, memberships }: ZoneEntry, { version, pool }: Question): boolean {
  if (pools.length > 0) {
    return memberships.some((each) => each.pool === pool && each.until?.version === version);
  }
  const wasInPool = !pool || memberships.some((each) => each.pool === pool);
  return wasInPool && memberships.every(({ until }) => version >= (until?.version ?? 0));
}

/** A pool that is asked about alone need not serve the origin if another does. */
function hasWebElsewhere(
  { index, reports, nowMs }: Evidence,
  { pools }: ZoneEntry,
  { pool }: Scope,
): boolean {
  const isWeb = (node: NodeEntry): boolean => rolesOf(reports.of(node.id)?.report).includes('web');
  const isElsewhere = (node: NodeEntry): boolean => node.pool !== pool && pools.includes(node.pool);
  return (
    pool !== undefined &&
    index.nodesByName().some((node) => isElsewhere(node) && isInService(node, nowMs) && isWeb(node))
  );
}

/** The roles that the zone needs, and that no such node has. */
export function missingRoles(
  { evidence, zone, rows, question }: ZoneSnapshot,
  counts: (row: StatusRow) => boolean,
): string[] {
  const needed = new Set(
    needsWeb(zone) && !hasWebElsewhere(evidence, zone, question) ? ['web'] : [],
  );
  const serving = rows.filter(mustServe);
  // A node that counts has the roles that it makes the zone need.
  for (const { node, record } of serving.filter((row) => !counts(row))) {
    const hasPolled = record !== undefined || evidence.reports.isLost(node);
    if (hasPolled && !isBundle(zone.name))
      for (const role of rolesNeededFor(record?.report)) needed.add(role);
  }
  const isPresent = (role: string): boolean =>
    serving.some((row) => counts(row) && rolesOf(row.record?.report).includes(role));
  return [...(question.role ? [question.role] : needed)].filter((role) => !isPresent(role));
}

export function certificateWaitOf(
  zone: ZoneEntry,
  question: Question,
): CertificateWait | undefined {
  return question.role === 'dns' ? undefined : rangeWith(zone.certificateWaits, question.version);
}

/** A later version counts only if no rollback on the way to it undid this one. */
export function hasVersionAsked({ ancestry }: StatusRow, question: Question): boolean {
  return !question.isChangeLost && ancestry !== null && descendsFrom(ancestry, question.version);
}

/** It has the version, but not the later one with the certificate for its hosts. */
export function lacksCertificate(zone: ZoneEntry, row: StatusRow, question: Question): boolean {
  // By number alone, since no rollback takes a certificate away.
  return (row.appliedVersion ?? 0) < (certificateWaitOf(zone, question)?.endedIn ?? 0);
}

export function isConfirming(zone: ZoneEntry, row: StatusRow, question: Question): boolean {
  const counts = mustServe(row) && !row.drained && !row.silent;
  return counts && hasVersionAsked(row, question) && !lacksCertificate(zone, row, question);
}

function isLeftOut({ drained, silent }: StatusRow, question: Question): boolean {
  return drained || (silent && question.ignoreOffline);
}

/** The zone's pools in which no node must serve it. They do not change the verdict. */
export function emptyPoolsOf({ evidence, zone, question }: ZoneSnapshot): string[] {
  return poolsAsked(zone, question).filter(
    (pool) => evidence.index.countNodesFor(zone, [pool]) === 0,
  );
}

/** Whether this one node keeps the version from being propagated. */
export function blocksVerdict(zone: ZoneEntry, row: StatusRow, question: Question): boolean {
  if (isLeftOut(row, question) || row.status === 'revoked') return false;
  if (row.status === 'retiring') return poolsAsked(zone, question).length === 0;
  return !isConfirming(zone, row, question);
}

/** Whether the version took the zone from this node, which has yet to confirm that. */
export function hasUnconfirmedRemoval(row: StatusRow, question: Question): boolean {
  return !isLeftOut(row, question) && retiredInVersion(row) === question.version;
}

function hasAnyNodeRetired({ evidence, zone, question }: ZoneSnapshot): boolean {
  return evidence.index.nodesByName().some((node) => {
    const report = evidence.reports.of(node.id)?.report;
    if (node.revoked || !report?.applied || !isInScope(node, report, question)) return false;
    const wasAssigned = assignmentsOf(zone, node).length > 0;
    return wasAssigned && !statusRowOf(evidence, zone, node, question);
  });
}

/** The version removed the zone from this node, and it was added back before the node confirmed. */
function wasAddedBack({ evidence, zone, question }: ZoneSnapshot, row: StatusRow): boolean {
  const { node } = row;
  if (zone.version <= question.version || node.revoked || isLeftOut(row, question)) return false;
  const assignments = assignmentsOf(zone, node);
  const place = assignments.findIndex(
    (assignment) => assignment.until?.version === question.version,
  );
  const [left, cameBack] = [assignments[place]?.until, assignments[place + 1]?.from];
  if (!left || !cameBack) return false;
  // A node's cursor also passes a removal that it refuses, or that only one of two clones made.
  const mayHaveRefused = row.status === 'retiring' && (row.rejection || row.record?.report.cloned);
  if (mayHaveRefused && !hasVersionAsked(row, question)) return true;

  const confirmed = evidence.reports.confirmationOf(node.id, left.revision, zone.id)?.after;
  // A restore reuses revisions.
  if (!confirmed || !evidence.index.knows(confirmed)) return true;
  return confirmed.revision < left.revision || confirmed.revision >= cameBack.revision;
}
