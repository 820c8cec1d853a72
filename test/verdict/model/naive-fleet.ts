import { TIMING } from './simulation.ts';

// The status rules as they are written in docs/zones/propagation.md, with no log, cursor or derivation:
// every zone is stored on every node, and every fact is written down when it happens.

export interface NaiveZone {
  pools: string[];
  deleted: boolean;
  /** When each version was made; version 1 is first. */
  madeAtMs: number[];
  emptiedIn: number;
}

interface Tie {
  mustServe: boolean;
  hasServed: boolean;
  /** When it last began, or stopped, having to serve. */
  sinceMs: number;
  retiredIn: number | null;
  sinceChange: number;
  /** Undefined while behind, or when it became up to date without confirming anything. */
  tookMs?: number;
}

export interface NaiveNode {
  pool: string;
  revoked: boolean;
  seenAtMs: number | null;
  /** Zone to version, as it last reported. */
  confirmed: Map<string, number>;
  rejected: Map<string, 'version' | 'removal'>;
  ties: Map<string, Tie>;
  /** While it claims no configuration: since when, and the one before if it rejected nothing. */
  clearedCursor?: { atMs: number; held: Map<string, number> | null };
  hasClaim?: boolean;
  /** How many changes had been made when its last configuration was issued. */
  changeCount?: number;
}

export class NaiveFleet {
  readonly zones = new Map<string, NaiveZone>();
  readonly nodes = new Map<string, NaiveNode>();
  #changeCount = 0;

  changeZone(id: string, pools: string[], deleted: boolean, nowMs: number) {
    this.#changeCount += 1;
    const before = this.zones.get(id);
    const madeAtMs = [...(before?.madeAtMs ?? []), nowMs];
    const emptiedIn = before?.pools.length === 0 ? before.emptiedIn : madeAtMs.length;
    this.zones.set(id, { pools, deleted, madeAtMs, emptiedIn });
    for (const node of this.nodes.values()) {
      this.#retie(node, id, madeAtMs.length, nowMs);
      node.ties.get(id).tookMs = undefined;
    }
  }

  changeNode(id: string, pool: string, revoked: boolean, nowMs: number) {
    this.#changeCount += 1;
    const blank = {
      seenAtMs: null,
      confirmed: new Map(),
      rejected: new Map(),
      ties: new Map(),
    };
    const node = { ...blank, ...this.nodes.get(id), pool, revoked };
    this.nodes.set(id, node);
    for (const zoneId of this.zones.keys()) this.#retie(node, zoneId, null, nowMs);
  }

  report(
    id: string,
    confirmed: NaiveNode['confirmed'] | null,
    rejected: NaiveNode['rejected'],
    nowMs: number,
    changeCount: number,
  ) {
    const node = this.nodes.get(id);
    const waiting = [...this.zones.keys()].map((zoneId) => [
      zoneId,
      this.#pendingSince(node, zoneId),
    ]);
    const wasCleared = node.clearedCursor !== undefined;
    if (confirmed) Object.assign(node, { clearedCursor: undefined, changeCount });
    else if (node.hasClaim)
      node.clearedCursor = { atMs: nowMs, held: node.rejected.size === 0 ? node.confirmed : null };
    Object.assign(node, {
      confirmed: new Map(confirmed),
      hasClaim: confirmed !== null,
      rejected,
      seenAtMs: nowMs,
    });
    for (const [zoneId, sinceMs] of waiting) {
      const tie = node.ties.get(zoneId);
      if (wasCleared || this.#pendingSince(node, zoneId) !== null) tie.tookMs = undefined;
      else if (sinceMs !== null && tie.mustServe) tie.tookMs = nowMs - sinceMs;
    }
  }

  row(zoneId: string, nodeId: string, nowMs: number) {
    const node = this.nodes.get(nodeId);
    const tie = node.ties.get(zoneId);
    const status = this.#status(node, zoneId, nowMs);
    const pendingSinceMs = node.revoked ? null : this.#pendingSince(node, zoneId);
    const tookMs = node.revoked ? null : tie.tookMs;
    return {
      status,
      appliedVersion: this.#applied(node, zoneId),
      pendingSinceMs,
      lagMs: pendingSinceMs === null ? tookMs : nowMs - pendingSinceMs,
      retiredIn: status === 'retiring' ? tie.retiredIn : null,
    };
  }

  isPropagated(zoneId: string, version: number, nowMs: number) {
    const zone = this.zones.get(zoneId);
    const rows = [...this.nodes.keys()].map((nodeId) => this.row(zoneId, nodeId, nowMs));
    if (version > zone.madeAtMs.length) return false;
    if (zone.pools.length === 0) {
      return version >= zone.emptiedIn && rows.every((row) => row.status !== 'retiring');
    }
    const serving = rows.filter((row) => ![null, 'revoked', 'retiring'].includes(row.status));
    const hasIt = (row) => row.status !== 'offline' && (row.appliedVersion ?? 0) >= version;
    return serving.length > 0 && serving.every(hasIt);
  }

  /** A zone that is half removed does not count as served when the node must serve it again. */
  #applied(node: NaiveNode, zoneId: string) {
    if (node.rejected.get(zoneId) === 'removal' && node.ties.get(zoneId).mustServe) return null;
    return node.confirmed.get(zoneId) ?? null;
  }

  #mayStillServe(node: NaiveNode, zoneId: string) {
    const { hasServed, sinceChange } = node.ties.get(zoneId);
    return (
      node.rejected.has(zoneId) || (hasServed && (!node.hasClaim || node.changeCount < sinceChange))
    );
  }

  #status(node: NaiveNode, zoneId: string, nowMs: number) {
    const { mustServe } = node.ties.get(zoneId);
    if (node.revoked) return mustServe ? 'revoked' : null;
    if (!mustServe) return this.#mayStillServe(node, zoneId) ? 'retiring' : null;
    if (node.seenAtMs === null || nowMs - node.seenAtMs > TIMING.offlineAfterMs) return 'offline';
    const sinceMs = this.#pendingSince(node, zoneId);
    if (sinceMs === null) return 'converged';
    return nowMs - sinceMs >= TIMING.laggingAfterMs ? 'lagging' : 'pending';
  }

  #pendingSince(node: NaiveNode, zoneId: string) {
    const { mustServe, sinceMs } = node.ties.get(zoneId);
    if (!mustServe) return sinceMs;
    const clearedVersion = node.clearedCursor?.held?.get(zoneId);
    if (clearedVersion) {
      const nextAtMs = this.zones.get(zoneId).madeAtMs[clearedVersion] ?? Infinity;
      return Math.max(Math.min(nextAtMs, node.clearedCursor.atMs), sinceMs);
    }
    const firstMissingAtMs = this.zones.get(zoneId).madeAtMs[this.#applied(node, zoneId) ?? 0];
    return firstMissingAtMs === undefined ? null : Math.max(firstMissingAtMs, sinceMs);
  }

  #retie(node: NaiveNode, zoneId: string, version: number | null, nowMs: number) {
    const mustServe = this.zones.get(zoneId).pools.includes(node.pool);
    if (node.ties.get(zoneId)?.mustServe === mustServe) return;
    const hasServed = mustServe || node.ties.has(zoneId);
    node.ties.set(zoneId, {
      mustServe,
      hasServed,
      sinceMs: nowMs,
      retiredIn: version,
      sinceChange: this.#changeCount,
    });
  }
}
