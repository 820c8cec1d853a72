import type { NodeStatus } from '@tidemark/contracts';

export interface Timing {
  pollIntervalMs: number;
  laggingAfterMs: number;
  offlineAfterMs: number;
}

/** What is known of one node and one zone. */
export interface Facts {
  revoked: boolean;
  /** Its pool serves the zone. */
  poolHasZone: boolean;
  /** It has the zone, or nothing rules that out. */
  mayStillServe: boolean;
  /** Null when it has never polled. */
  silentForMs: number | null;
  appliedVersion: number | null;
  /** It may serve an aborted rollout's edits on top of that. */
  holdsAbortedTrial?: boolean;
  desiredVersion: number;
  pendingSinceMs: number | null;
}

export function isSilent(silentForMs: number | null, timing: Timing): boolean {
  return silentForMs === null || silentForMs > timing.offlineAfterMs;
}

export function isLagging(pendingSinceMs: number | null, timing: Timing, nowMs: number): boolean {
  return pendingSinceMs !== null && nowMs - pendingSinceMs >= timing.laggingAfterMs;
}

export function hasVersion(appliedVersion: number | null, version: number): boolean {
  return appliedVersion !== null && appliedVersion >= version;
}

/** The node's status for the zone, or null when it neither must nor may serve it. The first match wins. */
export function decideStatus(facts: Facts, timing: Timing, nowMs: number): NodeStatus | null {
  // A revoked node can confirm nothing, so as retiring it would hold up every wait for ever.
  if (facts.revoked) return facts.poolHasZone ? 'revoked' : null;
  if (!facts.poolHasZone) return facts.mayStillServe ? 'retiring' : null;
  if (isSilent(facts.silentForMs, timing)) return 'offline';
  const hasDesired = hasVersion(facts.appliedVersion, facts.desiredVersion);
  if (hasDesired && !facts.holdsAbortedTrial) return 'converged';
  return isLagging(facts.pendingSinceMs, timing, nowMs) ? 'lagging' : 'pending';
}
