import type { DnssecStage, DnssecWait } from '@tidemark/contracts';
import { isDsOf } from './keys.ts';
import { type DnssecState, offeredKeys } from './stages.ts';

/** What each stage waits for, in order, and the stage that follows. Rollovers are by double signature, RFC 6781. */
const STAGES: Record<DnssecStage, { waits: DnssecWait[]; next?: DnssecStage }> = {
  off: { waits: [] },
  signing: { waits: ['nodes', 'ttl'], next: 'awaiting_ds' },
  awaiting_ds: { waits: ['parent'], next: 'signed' },
  signed: { waits: [] },
  publishing_key: { waits: ['nodes', 'ttl'], next: 'replacing_ds' },
  replacing_ds: { waits: ['nodes', 'parent', 'ds_ttl'], next: 'removing_key' },
  removing_key: { waits: ['nodes', 'ttl'], next: 'signed' },
  removing_ds: { waits: ['nodes', 'parent', 'ds_ttl'], next: 'unsigning' },
  unsigning: { waits: ['nodes', 'ttl'], next: 'off' },
};

/** What has been seen so far in one stage. */
export interface Progress {
  /** Since when every node has served the stage. */
  nodesSinceMs?: number;
  /** The longest that a resolver may keep an answer from before then. */
  ttlSeconds: number;
  /** Since when the parent has been as the stage needs it. */
  parent?: { sinceMs: number; dsTtlSeconds: number };
}

export interface Observation {
  nowMs: number;
  /** `unable`: some node cannot serve a signed zone. */
  nodes: 'confirmed' | 'behind' | 'unable';
  /** Null if nobody could tell. */
  parent: { isReady: boolean; dsTtlSeconds: number } | null;
}

export type Step = { progress: Progress } & (
  | { action: 'rest' }
  | { action: 'wait'; for: DnssecWait; untilMs?: number }
  | { action: 'enter'; stage: DnssecStage }
);

export function waitsOf(stage: DnssecStage): DnssecWait[] {
  return STAGES[stage].waits;
}

/** Whether the parent's DS records are what the stage waits for. */
export function isParentReady(zone: string, state: DnssecState, records: Uint8Array[]): boolean {
  const offered = offeredKeys(state) ?? [];
  const isOffered = (ds: Uint8Array): boolean => offered.some((key) => isDsOf(zone, key, ds));
  const isOld = (ds: Uint8Array): boolean =>
    state.keys.some((key) => key.isOld && isDsOf(zone, key, ds));
  if (offered.length === 0) return records.length === 0;
  return records.some(isOffered) && !records.some(isOld);
}

function progressAfter(progress: Progress, { nowMs, nodes, parent }: Observation): Progress {
  const next = { ...progress };
  // A node that has only fallen behind again still serves the stage. One that is unable gives unsigned answers.
  if (nodes === 'confirmed') next.nodesSinceMs ??= nowMs;
  if (nodes === 'unable') next.nodesSinceMs = undefined;
  if (parent?.isReady) next.parent ??= { sinceMs: nowMs, dsTtlSeconds: parent.dsTtlSeconds };
  else if (parent) next.parent = undefined;
  return next;
}

export function nextStep(stage: DnssecStage, earlier: Progress, seen: Observation): Step {
  const progress = progressAfter(earlier, seen);
  if (stage === 'awaiting_ds' && seen.nodes === 'unable')
    return { progress, action: 'enter', stage: 'signing' };

  const { nodesSinceMs = seen.nowMs, ttlSeconds, parent } = progress;
  const endsAtMs: Record<DnssecWait, number> = {
    nodes: seen.nodes === 'confirmed' ? 0 : Infinity,
    ttl: nodesSinceMs + ttlSeconds * 1000,
    parent: parent ? 0 : Infinity,
    ds_ttl: parent ? parent.sinceMs + parent.dsTtlSeconds * 1000 : Infinity,
  };
  const { waits, next } = STAGES[stage];
  const open = waits.find((wait) => seen.nowMs < endsAtMs[wait]);
  if (!open)
    return next ? { progress, action: 'enter', stage: next } : { progress, action: 'rest' };
  const untilMs = Number.isFinite(endsAtMs[open]) ? endsAtMs[open] : undefined;
  return { progress, action: 'wait', for: open, untilMs };
}
