import type { NodeEvent, NodeStatus } from '@tidemark/contracts';
import type { Evidence, LogIndex, NodeEntry, SyncStatus } from '@tidemark/core';

type EventName = NodeEvent['event'];

/** A node as its published events describe it. Stored in checkpoints. */
export interface PublishedNode {
  pool: string;
  liveness: 'unseen' | 'online' | 'offline' | 'revoked';
  /** `syncing`: it joined, moved or came back, and will get a `synced` event. */
  sync: 'synced' | 'syncing' | 'lagging';
  /** It will get a `synced` event too. A reset has no event, so subscribers still assume `sync`. */
  wasReset?: true;
  keepingUpSinceMs?: number;
}

export function unpublishedNode(node: NodeEntry): PublishedNode {
  return { pool: node.pool, liveness: 'unseen', sync: 'syncing' };
}

export function awaitsSynced({ sync, wasReset }: PublishedNode): boolean {
  return sync !== 'synced' || wasReset === true;
}

/** The node's status in any zone whose own events do not mention it. */
export function impliedStatus({ liveness, sync }: PublishedNode): NodeStatus {
  if (liveness === 'revoked') return 'revoked';
  if (liveness !== 'online') return 'offline';
  if (sync === 'synced') return 'converged';
  return sync === 'lagging' ? 'lagging' : 'pending';
}

export function afterEvent(state: PublishedNode, event: EventName, node: NodeEntry): PublishedNode {
  const { pool, liveness } = state;
  const unsynced = state.sync === 'lagging' ? 'lagging' : 'syncing';
  switch (event) {
    case 'moved':
      return { pool: node.pool, liveness, sync: unsynced };
    case 'online':
    case 'offline':
    case 'revoked':
      return { pool, liveness: event, sync: unsynced };
    case 'lagging':
    case 'synced':
      return { pool, liveness, sync: event };
  }
}

/** The events that lead from the published state to the node's real one, and the state after them. */
export function catchUp(
  evidence: Evidence,
  node: NodeEntry,
  sync: SyncStatus,
  published: PublishedNode,
): { state: PublishedNode; events: EventName[] } {
  const events: EventName[] = [];
  let state = withProgress(evidence, published, sync);
  for (;;) {
    const event = nextEvent(evidence, node, sync, state);
    if (!event) return { state, events };
    events.push(event);
    state = afterEvent(state, event, node);
  }
}

/** Until a node confirms Postgres's last start, it may be `retiring` in zones that left every pool. */
export function hasCurrentCursor(index: LogIndex, { cursor }: SyncStatus): boolean {
  return cursor !== null && !index.predatesStart(cursor.revision);
}

/** Records what has no event of its own: a reset, and how long the node has been keeping up. */
function withProgress(
  { index, nowMs }: Evidence,
  state: PublishedNode,
  sync: SyncStatus,
): PublishedNode {
  if (!awaitsSynced(state))
    return hasCurrentCursor(index, sync) ? state : { ...state, wasReset: true };
  const isKeepingUp = sync.status === 'pending' && sync.cursor !== null;
  const keepingUpSinceMs = isKeepingUp ? (state.keepingUpSinceMs ?? nowMs) : undefined;
  return keepingUpSinceMs === state.keepingUpSinceMs ? state : { ...state, keepingUpSinceMs };
}

function nextEvent(
  { index, reports, timing, nowMs }: Evidence,
  node: NodeEntry,
  sync: SyncStatus,
  state: PublishedNode,
): EventName | null {
  const { status } = sync;
  if (status === 'revoked') return state.liveness === 'revoked' ? null : 'revoked';
  if (state.pool !== node.pool) return 'moved';
  if (status === 'offline') {
    const hasNeverPolled = reports.silentForMs(node) === null;
    return state.liveness === 'offline' || hasNeverPolled ? null : 'offline';
  }
  // Redis lost its report, which says nothing about the node.
  if (!reports.of(node.id)) return null;
  if (state.liveness !== 'online') return 'online';
  if (status === 'lagging') return state.sync === 'lagging' ? null : 'lagging';
  if (!hasCurrentCursor(index, sync)) return null;

  // In a pool that changes all the time, a healthy node is never quite up to date.
  const hasKeptUp = nowMs - (state.keepingUpSinceMs ?? nowMs) >= timing.laggingAfterMs;
  return awaitsSynced(state) && (status === 'synced' || hasKeptUp) ? 'synced' : null;
}
