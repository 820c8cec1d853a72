import { type NodeEvent, type NodeStatus, statusSubjects } from '@tidemark/contracts';
import { type Evidence, type NodeEntry, type NodeStanding, nodeStandingOf } from '@tidemark/core';
import { type StatusEvent, stamp } from './event.ts';

type EventName = NodeEvent['event'];

/** What subscribers have been told about a node. */
export interface NodeNote {
  pool: string;
  liveness: 'unseen' | 'online' | 'offline' | 'revoked';
  /** `syncing`: it joined, moved, came back or was reset, so `synced` is owed. */
  sync: 'synced' | 'syncing' | 'lagging';
  keepingUpSinceMs?: number;
}

/** The status that subscribers assume for a zone about which they were told nothing more. */
export function impliedStatus(note: NodeNote | undefined): NodeStatus | null {
  if (!note) return null;
  if (note.liveness === 'revoked') return 'revoked';
  if (note.liveness !== 'online') return 'offline';
  if (note.sync === 'synced') return 'converged';
  return note.sync === 'lagging' ? 'lagging' : 'pending';
}

export function newNote(node: NodeEntry): NodeNote {
  return { pool: node.pool, liveness: 'unseen', sync: 'syncing' };
}

export function noteAfter(note: NodeNote, event: EventName, node: NodeEntry): NodeNote {
  const { pool, liveness } = note;
  const unsynced = note.sync === 'lagging' ? 'lagging' : 'syncing';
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

/** The events that bring subscribers up to date about a node, and the note after them. */
export function reviewNode(
  evidence: Evidence,
  node: NodeEntry,
  told: NodeNote,
): { note: NodeNote; events: StatusEvent[] } {
  const standing = nodeStandingOf(evidence, node);
  const events: StatusEvent[] = [];
  let note = withProgress(told, standing, evidence.nowMs);
  for (;;) {
    const event = nextEvent(evidence, node, standing, note);
    if (!event) return { note, events };
    note = noteAfter(note, event, node);
    const body = { ...stamp(evidence.nowMs), node_id: node.id, event };
    events.push({ subject: statusSubjects.node(node.id), body });
  }
}

function withProgress(note: NodeNote, { status, cursor }: NodeStanding, nowMs: number): NodeNote {
  if (note.sync === 'synced') return cursor ? note : { ...note, sync: 'syncing' };
  const isKeepingUp = status === 'pending' && cursor !== null;
  const keepingUpSinceMs = isKeepingUp ? (note.keepingUpSinceMs ?? nowMs) : undefined;
  return keepingUpSinceMs === note.keepingUpSinceMs ? note : { ...note, keepingUpSinceMs };
}

function nextEvent(
  { reports, timing, nowMs }: Evidence,
  node: NodeEntry,
  { status }: NodeStanding,
  note: NodeNote,
): EventName | null {
  if (status === 'revoked') return note.liveness === 'revoked' ? null : 'revoked';
  if (note.pool !== node.pool) return 'moved';
  if (status === 'offline') {
    const hasNeverPolled = reports.silentForMs(node) === null;
    return note.liveness === 'offline' || hasNeverPolled ? null : 'offline';
  }
  // Its report was lost, which says nothing about the node.
  if (!reports.of(node.id)) return null;
  if (note.liveness !== 'online') return 'online';
  if (status === 'lagging') return note.sync === 'lagging' ? null : 'lagging';

  // In a pool that changes all the time, a healthy node is never quite up to date.
  const hasKeptUp = nowMs - (note.keepingUpSinceMs ?? nowMs) >= timing.laggingAfterMs;
  return note.sync !== 'synced' && (status === 'synced' || hasKeptUp) ? 'synced' : null;
}
