import type { WaitOutcome } from '@tidemark/contracts';
import { descendsFrom, undoneBy } from '../log/ancestry.ts';
import type { ZoneEntry } from '../log/entry.ts';
import { spansOfDuty } from '../log/stints.ts';
import type { ClearedRejection } from '../reports/confirmations.ts';
import type { Evidence } from './evidence.ts';
import { retiredInVersion, type Standing, standingOf } from './zone-standing.ts';

export interface Question {
  version: number;
  ignoreOffline: boolean;
  /** The change that was meant is not in this history, so `version` names another one, or none. */
  isChangeLost?: boolean;
}

/** A zone's nodes at one instant, and what was asked about them. */
export interface Look {
  evidence: Evidence;
  zone: ZoneEntry;
  standings: Standing[];
  question: Question;
}

export function mustServe({ status }: Standing): boolean {
  return status !== 'revoked' && status !== 'retiring';
}

/** A later version counts only if no rollback on the way to it undid this one. */
export function hasVersionAsked({ ancestry }: Standing, question: Question): boolean {
  return !question.isChangeLost && ancestry !== null && descendsFrom(ancestry, question.version);
}

/** Whether this one node keeps the version from being propagated. */
export function holdsBack(zone: ZoneEntry, standing: Standing, question: Question): boolean {
  if (standing.silent && question.ignoreOffline) return false;
  if (standing.status === 'retiring') return zone.pools.length === 0;
  if (standing.status === 'revoked') return false;
  return standing.silent || !hasVersionAsked(standing, question);
}

/** Whether the version took the zone from this node, which has yet to confirm that. */
export function owesRetirement(standing: Standing, question: Question): boolean {
  if (standing.silent && question.ignoreOffline) return false;
  return retiredInVersion(standing) === question.version;
}

/** The one place that says yes. No evidence is never success. */
export function isPropagated(look: Look): boolean {
  const { zone, standings, question } = look;
  if (question.isChangeLost || !descendsFrom(zone, question.version)) return false;
  if (standings.some((standing) => holdsBack(zone, standing, question))) return false;
  if (zone.pools.length > 0) return standings.some((s) => mustServe(s) && !s.silent);
  if (question.version < emptiedInVersion(zone)) return false;
  // Whoever is still listed is being left out as offline.
  return standings.length === 0 || hasAnyNodeRetired(look);
}

export function waitOutcome(look: Look): WaitOutcome {
  const { zone, standings, question } = look;
  const { version } = question;
  if (question.isChangeLost || undoneBy(zone, version)) return 'superseded';
  const isRetiring = standings.some(
    (standing) => owesRetirement(standing, question) || skippedRetirement(look, standing),
  );
  if (!isRetiring && isPropagated(look)) return 'done';
  if (zone.deleted && version !== zone.version) return 'deleted';
  if (isRetiring && zone.version > version) return 'superseded';
  const isWithdrawal = zone.pools.length === 0 && version >= emptiedInVersion(zone);
  return isWithdrawal || standings.some(mustServe) ? 'waiting' : 'no_nodes';
}

/** Whether a node refuses the version, or did before it took that or a later one. */
export function wasRejected({ evidence, zone, standings, question }: Look): boolean {
  const { version } = question;
  // A node that is stuck on an earlier version goes on to reject the later ones in its place.
  const isOfVersion = (rejection: ClearedRejection): boolean =>
    rejection.zone_id === zone.id &&
    rejection.version >= version &&
    (rejection.serving_version ?? 0) < version;

  return standings.some(({ rejection, record }) => {
    if (rejection && isOfVersion(rejection)) return true;
    const clearings = record?.confirmations.clearingsOf(zone.id) ?? [];
    return clearings.some(
      ({ before, cleared }) =>
        before && !evidence.index.isUndone(before) && cleared.some(isOfVersion),
    );
  });
}

/** For a zone with no pools: the version that left it so. */
function emptiedInVersion(zone: ZoneEntry): number {
  return Math.max(1, ...zone.stints.map((stint) => stint.until?.version ?? 1));
}

function hasAnyNodeRetired({ evidence, zone }: Look): boolean {
  return evidence.index.nodesByName().some((node) => {
    if (node.revoked || !evidence.reports.of(node.id)?.report.applied) return false;
    return spansOfDuty(zone.stints, node.stints).length > 0 && !standingOf(evidence, zone, node);
  });
}

/** The version took the zone from this node, which had to serve it again before it confirmed that. */
function skippedRetirement({ evidence, zone, question }: Look, standing: Standing): boolean {
  const { node, silent } = standing;
  if (zone.version <= question.version || node.revoked) return false;
  if (silent && question.ignoreOffline) return false;
  const duties = spansOfDuty(zone.stints, node.stints);
  const place = duties.findIndex((duty) => duty.until?.version === question.version);
  const [left, cameBack] = [duties[place]?.until, duties[place + 1]?.from];
  if (!left || !cameBack) return false;
  const confirmed =
    evidence.reports.lastStepTo(node.id, left.revision, zone.id)?.after?.revision ?? 0;
  return confirmed < left.revision || confirmed >= cameBack.revision;
}
