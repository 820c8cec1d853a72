import { type Evidence, type NodeEntry, nodeStandingOf } from '@tidemark/core';
import type { NodeNote } from './node-notes.ts';

const SCAN_EVERY_MS = 150;

/**
 * Chooses the nodes that time alone could have changed. One that is less than halfway to `offline`
 * and to `lagging` is left alone for a quarter of that way, so a healthy fleet is seldom scanned.
 */
export class NodeScan {
  readonly #uneasy = new Set<string>();
  #scannedAtMs = Number.NEGATIVE_INFINITY;
  #allScannedAtMs = Number.NEGATIVE_INFINITY;

  due({ index, timing, nowMs }: Evidence): string[] {
    // The clock can also be set back.
    const hasPassed = (sinceMs: number, ms: number): boolean => Math.abs(nowMs - sinceMs) >= ms;
    if (!hasPassed(this.#scannedAtMs, SCAN_EVERY_MS)) return [];
    this.#scannedAtMs = nowMs;
    const calmForMs = Math.min(timing.laggingAfterMs, timing.offlineAfterMs) / 4;
    if (!hasPassed(this.#allScannedAtMs, calmForMs)) return [...this.#uneasy];
    this.#allScannedAtMs = nowMs;
    return Array.from(index.nodes.values(), (node) => node.id);
  }

  /** For every node that is reviewed, whatever the reason. */
  noteReview(evidence: Evidence, node: NodeEntry, note: NodeNote): void {
    if (node.deleted || isCalm(evidence, node, note)) this.#uneasy.delete(node.id);
    else this.#uneasy.add(node.id);
  }
}

function isCalm(evidence: Evidence, node: NodeEntry, note: NodeNote): boolean {
  const { reports, timing, nowMs } = evidence;
  if (note.liveness === 'revoked') return true;
  if (note.liveness !== 'online' || note.sync !== 'synced') return false;
  const silentForMs = reports.silentForMs(node) ?? Number.POSITIVE_INFINITY;
  const behindForMs = nowMs - (nodeStandingOf(evidence, node).pendingSinceMs ?? nowMs);
  return silentForMs < timing.offlineAfterMs / 2 && behindForMs < timing.laggingAfterMs / 2;
}
