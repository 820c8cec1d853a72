import type { NodeStatus, StatusChange, ZoneRejection } from '@tidemark/contracts';
import {
  covers,
  type Evidence,
  type NodeEntry,
  type StatusRow,
  statusRowOf,
  subscribedSpans,
  type ZoneEntry,
} from '@tidemark/core';
import { rejectionInRow } from '../answers/propagation-answer.ts';
import { impliedStatus } from './node-state.ts';
import type { NodeChanges } from './node-tracker.ts';

/** Stored in checkpoints. */
interface PublishedRow {
  status: NodeStatus | null;
  appliedVersion: number | null;
  rejection: ZoneRejection | null;
}

/**
 * `opening`: the zone has changed, and no event has said so yet. `open`: every change of a row is
 * published. `closed`: the zone is propagated or old, and only rejections are published.
 */
type Stage = 'opening' | 'open' | 'closed';

/** A node that had to serve the zone at `revision` and is converged on `version` needs no row. */
interface RowDefaults {
  stage: Stage;
  version: number;
  revision: number;
}

export interface SavedRows extends RowDefaults {
  rows: [nodeId: string, PublishedRow][];
}

export interface Comparison {
  evidence: Evidence;
  nodes: NodeChanges;
  zone: ZoneEntry;
}

const NOT_LISTED: PublishedRow = { status: null, appliedVersion: null, rejection: null };

/** One zone's rows as they were last published. To save memory, it keeps only the exceptions. */
export class ZoneRows {
  #defaults: RowDefaults;
  #rows: Map<string, PublishedRow>;
  /** When the first pending node turns lagging. */
  #deadlineMs = Number.POSITIVE_INFINITY;

  constructor({ rows, ...defaults }: SavedRows) {
    this.#defaults = defaults;
    this.#rows = new Map(rows);
  }

  get stage(): Stage {
    return this.#defaults.stage;
  }

  get version(): number {
    return this.#defaults.version;
  }

  get size(): number {
    return this.#rows.size;
  }

  /** No node is behind, offline or retiring. */
  get isSettled(): boolean {
    for (const { status } of this.#rows.values()) {
      if (status !== null && status !== 'converged' && status !== 'revoked') return false;
    }
    return true;
  }

  save(): SavedRows {
    return { ...this.#defaults, rows: [...this.#rows] };
  }

  replay(changes: StatusChange[]): void {
    for (const { node_id, to, applied_version, rejection } of changes) {
      this.#rows.set(node_id, { status: to, appliedVersion: applied_version, rejection });
    }
  }

  close(): void {
    this.#defaults = { ...this.#defaults, stage: 'closed' };
    this.#rows = new Map([...this.#rows].filter(([, row]) => row.rejection !== null));
  }

  /** Compares every node, and opens the rows at the zone's present version. */
  compareAll(comparison: Comparison): StatusChange[] {
    const { index } = comparison.evidence;
    const previous = this.#defaults;
    const deleted = [...this.#rows.keys()].filter((nodeId) => !index.nodes.byId(nodeId));
    this.#defaults = {
      stage: 'open',
      version: comparison.zone.version,
      revision: index.head.revision,
    };
    this.#deadlineMs = Number.POSITIVE_INFINITY;
    const nodeIds = index.nodesByName().map((node) => node.id);
    return this.#compare(comparison, [...nodeIds, ...deleted], previous);
  }

  /** Compares only the nodes whose rows this round can have changed. */
  compareAffected(comparison: Comparison, rejecting: string[]): StatusChange[] {
    const { reported, dirty } = comparison.nodes;
    const nodeIds = new Set(this.stage === 'open' ? [...dirty, ...rejecting] : rejecting);
    const isDue = comparison.evidence.nowMs >= this.#deadlineMs;
    if (isDue) this.#deadlineMs = Number.POSITIVE_INFINITY;

    // Both branches find the nodes that have a row and have reported. The shorter list is read.
    if (isDue || this.stage === 'closed' || this.#rows.size <= reported.size) {
      for (const nodeId of this.#rows.keys()) {
        if (isDue || reported.has(nodeId) || dirty.has(nodeId)) nodeIds.add(nodeId);
      }
    } else {
      for (const nodeId of reported) if (this.#rows.has(nodeId)) nodeIds.add(nodeId);
    }
    return this.#compare(comparison, nodeIds, this.#defaults);
  }

  #compare(
    comparison: Comparison,
    nodeIds: Iterable<string>,
    previous: RowDefaults,
  ): StatusChange[] {
    const { evidence, zone } = comparison;
    const changes: StatusChange[] = [];
    for (const nodeId of nodeIds) {
      const node = evidence.index.nodes.byId(nodeId);
      const current = node ? statusRowOf(evidence, zone, node) : null;
      const row = toPublished(current);
      const before =
        this.#rows.get(nodeId) ?? (node ? impliedRow(previous, comparison, node, row) : NOT_LISTED);
      if (this.#isWorthPublishing(before, row)) {
        const { status: to, appliedVersion: applied_version, rejection } = row;
        changes.push({ node_id: nodeId, from: before.status, to, applied_version, rejection });
      }

      if (node && this.#needsRow(zone, node, row)) this.#rows.set(nodeId, row);
      else this.#rows.delete(nodeId);
      if (current?.status === 'pending' && current.pendingSinceMs !== null) {
        const laggingAtMs = current.pendingSinceMs + evidence.timing.laggingAfterMs;
        this.#deadlineMs = Math.min(this.#deadlineMs, laggingAtMs);
      }
    }
    return changes;
  }

  #needsRow(zone: ZoneEntry, node: NodeEntry, row: PublishedRow): boolean {
    const { stage, version, revision } = this.#defaults;
    if (stage === 'closed') return row.rejection !== null;
    if (!hadToServe(zone, node, revision)) return row.status !== null;
    return row.status !== 'converged' || row.appliedVersion !== version;
  }

  #isWorthPublishing(before: PublishedRow, row: PublishedRow): boolean {
    if (before.status === null && row.status === null) return false;
    const isSameRejection =
      before.rejection?.version === row.rejection?.version &&
      before.rejection?.reason === row.rejection?.reason;
    if (!isSameRejection) return true;
    if (this.stage === 'closed') return before.status === 'pending' && row.status === 'lagging';
    return before.status !== row.status || before.appliedVersion !== row.appliedVersion;
  }
}

function toPublished(row: StatusRow | null): PublishedRow {
  if (!row) return NOT_LISTED;
  return { status: row.status, appliedVersion: row.appliedVersion, rejection: rejectionInRow(row) };
}

function hadToServe(
  zone: ZoneEntry,
  node: NodeEntry,
  revision: number,
  pool = node.memberships.find((span) => covers(span, revision))?.pool,
): boolean {
  return (
    zone.memberships.some((span) => span.pool === pool && covers(span, revision)) &&
    subscribedSpans(node, zone).some((span) => covers(span, revision))
  );
}

/** What a subscriber assumes of a node that has no row. */
function impliedRow(
  { stage, version, revision }: RowDefaults,
  { nodes, zone }: Comparison,
  node: NodeEntry,
  now: PublishedRow,
): PublishedRow {
  const converged: PublishedRow = { status: 'converged', appliedVersion: version, rejection: null };
  if (stage === 'open') return hadToServe(zone, node, revision) ? converged : NOT_LISTED;

  // By the pool that was published, not the log's: a move and a move back may have had no event.
  const state = nodes.publishedBefore(node.id);
  if (!state || !hadToServe(zone, node, revision, state.pool)) return NOT_LISTED;
  const status = impliedStatus(state);
  const isBehindElsewhere = status === 'lagging' || status === 'pending';
  if (status === 'converged' || (isBehindElsewhere && now.appliedVersion === version)) {
    return converged;
  }
  // Publish no change of version unless the applied one is newer than the last one published.
  const isNewer = (now.appliedVersion ?? 0) > version;
  return { status, appliedVersion: isNewer ? version : now.appliedVersion, rejection: null };
}
