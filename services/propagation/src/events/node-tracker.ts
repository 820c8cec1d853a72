import { type NodeEvent, statusSubjects } from '@tidemark/contracts';
import {
  type Cursor,
  type Evidence,
  type LogIndex,
  type NodeEntry,
  type SyncStatus,
  syncStatusOf,
} from '@tidemark/core';
import { stamp, type TaggedEvent } from './event.ts';
import {
  afterEvent,
  awaitsSynced,
  catchUp,
  type PublishedNode,
  unpublishedNode,
} from './node-state.ts';

const SCAN_EVERY_MS = 150;

export type SavedNodes = [nodeId: string, PublishedNode][];

/** What happened to nodes in one round. The other trackers use it to decide what to recheck. */
export interface NodeChanges {
  events: TaggedEvent[];
  /** Their reports have changed. */
  reported: Set<string>;
  /** Their status may have changed in any zone, and not only in those that they were behind on. */
  dirty: Set<string>;
  publishedBefore(nodeId: string): PublishedNode | undefined;
}

/** Makes the `node` events: what has happened to whole nodes. */
export class NodeTracker {
  readonly #published: Map<string, PublishedNode>;
  readonly #newEntries = new Map<string, NodeEntry>();
  readonly #lastCursors = new Map<string, Cursor | null>();
  /** More than halfway to `offline` or `lagging`, so they are checked far more often. */
  readonly #nearDeadline = new Set<string>();
  /** Null when any node's report may have changed. */
  #reported: Set<string> | null = null;
  #isResetDue = false;
  #scannedAtMs = Number.NEGATIVE_INFINITY;
  #allScannedAtMs = Number.NEGATIVE_INFINITY;

  constructor(saved: SavedNodes) {
    this.#published = new Map(saved);
  }

  save(): SavedNodes {
    return [...this.#published];
  }

  addEntry(node: NodeEntry): void {
    this.#newEntries.set(node.id, node);
  }

  addReports(nodeIds: string[] | null): void {
    if (nodeIds === null) this.#reported = null;
    for (const nodeId of nodeIds ?? []) this.#reported?.add(nodeId);
  }

  /**
   * Makes every node get a `synced` event. After a store has started anew, the API doubts each node
   * until it polls again, and a subscriber may read that even if no round sees it.
   */
  resetAll(): void {
    this.#isResetDue = true;
    this.#reported = null;
  }

  replay(index: LogIndex, { node_id: nodeId, event }: NodeEvent): void {
    const node = index.nodes.byId(nodeId) ?? this.#newEntries.get(nodeId);
    if (!node) return;
    const published = this.#published.get(nodeId) ?? unpublishedNode(node);
    this.#published.set(nodeId, afterEvent(published, event, node));
  }

  round(evidence: Evidence): NodeChanges {
    const { index } = evidence;
    if (this.#isResetDue) this.#markAllReset();
    const reported = this.#reported ?? new Set(index.nodesByName().map((node) => node.id));
    const dirty = new Set(this.#newEntries.keys());
    for (const nodeId of reported) {
      if (!this.#hasOnlyAdvanced(evidence, nodeId) || this.#reported === null) dirty.add(nodeId);
    }

    const deleted = [...this.#newEntries.values()].filter((node) => node.deleted);
    const toCheck = new Set([...this.#dueForScan(evidence), ...reported, ...dirty]);
    const live = [...toCheck].flatMap((nodeId) => index.nodes.byId(nodeId) ?? []);
    const before = new Map<string, PublishedNode | undefined>();
    const events: TaggedEvent[] = [];
    for (const node of [...deleted, ...live]) {
      const published = this.#published.get(node.id);
      before.set(node.id, published);
      events.push(...this.#check(evidence, node, published ?? unpublishedNode(node)));
      if (this.#published.get(node.id)?.liveness !== published?.liveness) dirty.add(node.id);
    }

    for (const { id } of deleted) this.#forget(id);
    this.#newEntries.clear();
    this.#reported = new Set();
    const publishedBefore = (nodeId: string): PublishedNode | undefined =>
      before.has(nodeId) ? before.get(nodeId) : this.#published.get(nodeId);
    return { events, reported, dirty, publishedBefore };
  }

  /** Left until the round, since replaying an earlier `synced` event would clear the mark. */
  #markAllReset(): void {
    for (const [nodeId, state] of this.#published) {
      if (!awaitsSynced(state)) this.#published.set(nodeId, { ...state, wasReset: true });
    }
    this.#isResetDue = false;
  }

  #check(evidence: Evidence, node: NodeEntry, published: PublishedNode): TaggedEvent[] {
    const sync = syncStatusOf(evidence, node);
    const { state, events } = catchUp(evidence, node, sync, published);
    this.#published.set(node.id, state);
    if (isNearDeadline(evidence, node, sync, state)) this.#nearDeadline.add(node.id);
    else this.#nearDeadline.delete(node.id);
    return events.map((event) => ({
      kind: 'node',
      subject: statusSubjects.node(node.id),
      body: { ...stamp(evidence.nowMs), node_id: node.id, event },
    }));
  }

  #forget(nodeId: string): void {
    this.#published.delete(nodeId);
    this.#lastCursors.delete(nodeId);
    this.#nearDeadline.delete(nodeId);
  }

  /** Also remembers the cursor for the next call. */
  #hasOnlyAdvanced({ index, reports }: Evidence, nodeId: string): boolean {
    const before = this.#lastCursors.get(nodeId);
    const after = reports.of(nodeId)?.report.applied ?? null;
    this.#lastCursors.set(nodeId, after);
    if (!before || !after || !index.knows(after)) return false;
    return before.pool === after.pool && before.revision <= after.revision;
  }

  /** The nodes whose status time alone could have changed. A healthy fleet is seldom scanned. */
  #dueForScan({ index, timing, nowMs }: Evidence): string[] {
    // The clock can also be set back.
    const hasPassed = (sinceMs: number, ms: number): boolean => Math.abs(nowMs - sinceMs) >= ms;
    if (!hasPassed(this.#scannedAtMs, SCAN_EVERY_MS)) return [];
    this.#scannedAtMs = nowMs;
    const fullScanEveryMs = Math.min(timing.laggingAfterMs, timing.offlineAfterMs) / 4;
    if (!hasPassed(this.#allScannedAtMs, fullScanEveryMs)) return [...this.#nearDeadline];
    this.#allScannedAtMs = nowMs;
    return Array.from(index.nodes.values(), (node) => node.id);
  }
}

function isNearDeadline(
  { reports, timing, nowMs }: Evidence,
  node: NodeEntry,
  { pendingSinceMs }: SyncStatus,
  state: PublishedNode,
): boolean {
  if (state.liveness === 'revoked') return false;
  if (state.liveness !== 'online' || awaitsSynced(state)) return true;
  const silentForMs = reports.silentForMs(node) ?? Number.POSITIVE_INFINITY;
  const behindForMs = nowMs - (pendingSinceMs ?? nowMs);
  return silentForMs >= timing.offlineAfterMs / 2 || behindForMs >= timing.laggingAfterMs / 2;
}
