import type { WaitOutcome } from '@tidemark/contracts';
import type { ZoneEntry } from '../log/entry.ts';
import { hasVersion } from './decide-status.ts';
import { retiredInVersion, type Standing } from './zone-standing.ts';

export interface Question {
  version: number;
  ignoreOffline: boolean;
}

export function mustServe({ status }: Standing): boolean {
  return status !== 'revoked' && status !== 'retiring';
}

/** Whether this one node keeps the version from being propagated. */
export function holdsBack(zone: ZoneEntry, standing: Standing, question: Question): boolean {
  if (standing.silent && question.ignoreOffline) return false;
  if (standing.status === 'retiring') return zone.pools.length === 0;
  if (standing.status === 'revoked') return false;
  return standing.silent || !hasVersion(standing.appliedVersion, question.version);
}

/** Whether the version took the zone from this node, which has yet to confirm that. */
export function owesRetirement(standing: Standing, question: Question): boolean {
  if (standing.silent && question.ignoreOffline) return false;
  return retiredInVersion(standing) === question.version;
}

/** The one place that says yes. No evidence is never success. */
export function isPropagated(
  zone: ZoneEntry,
  standings: readonly Standing[],
  question: Question,
): boolean {
  if (question.version > zone.version) return false;
  if (standings.some((standing) => holdsBack(zone, standing, question))) return false;
  if (zone.pools.length === 0) return question.version >= emptiedInVersion(zone);
  return standings.some((standing) => mustServe(standing) && !standing.silent);
}

export function waitOutcome(
  zone: ZoneEntry,
  standings: readonly Standing[],
  question: Question,
): WaitOutcome {
  const { version } = question;
  const isRetiring =
    standings.some((standing) => owesRetirement(standing, question)) ||
    wasRetirementUndone(zone, standings, version);
  if (!isRetiring && isPropagated(zone, standings, question)) return 'done';
  if (zone.deleted && version !== zone.version) return 'deleted';
  if (isRetiring && zone.version > version) return 'superseded';
  const isWithdrawal = zone.pools.length === 0 && version >= emptiedInVersion(zone);
  return isWithdrawal || standings.some(mustServe) ? 'waiting' : 'no_nodes';
}

/** For a zone with no pools: the version that left it so. */
function emptiedInVersion(zone: ZoneEntry): number {
  return Math.max(1, ...zone.stints.map((stint) => stint.until?.version ?? 1));
}

/** A later version gave the zone back to a pool that this one took it from. */
function wasRetirementUndone(
  zone: ZoneEntry,
  standings: readonly Standing[],
  version: number,
): boolean {
  return zone.stints.some(({ pool, until }) => {
    if (until?.version !== version) return false;
    const cameBack = zone.stints.some((s) => s.pool === pool && s.from.revision > until.revision);
    return cameBack && standings.some(({ node }) => node.pool === pool && !node.revoked);
  });
}
