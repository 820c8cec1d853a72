import type { Cursor, Evidence, NodeEntry } from '@tidemark/core';
import type { StatusEvent } from './event.ts';
import type { Ledger } from './ledger.ts';
import { type NodeNote, newNote, reviewNode } from './node-notes.ts';
import { NodeScan } from './node-scan.ts';

export interface NodeNews {
  events: StatusEvent[];
  /** For the ledger; null for a node that was deleted. */
  notes: Map<string, NodeNote | null>;
  reported: Set<string>;
  /** Something happened to the whole node, which can change its status in any zone. */
  shaken: Set<string>;
}

/** Works out what has happened to whole nodes since the last round. */
export class NodeReviewer {
  readonly #ledger: Ledger;
  readonly #scan = new NodeScan();
  readonly #lastCursors = new Map<string, Cursor | null>();
  #reported: Set<string> | null = null;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** Null when any node's report may have changed. */
  noteReports(nodeIds: string[] | null): void {
    if (nodeIds === null) this.#reported = null;
    for (const nodeId of nodeIds ?? []) this.#reported?.add(nodeId);
  }

  review(evidence: Evidence): NodeNews {
    const { index } = evidence;
    const { changedNodes } = this.#ledger;
    const isEveryNode = this.#reported === null;
    const reported = this.#reported ?? new Set(index.nodesByName().map((node) => node.id));
    const shaken = new Set(changedNodes.keys());
    const news: NodeNews = { events: [], notes: new Map(), reported, shaken };
    for (const nodeId of reported) {
      if (!this.#hasAdvanced(evidence, nodeId) || isEveryNode) shaken.add(nodeId);
    }

    for (const node of changedNodes.values()) {
      if (node.deleted) this.#reviewOne(evidence, node, news);
    }
    for (const nodeId of new Set([...this.#scan.due(evidence), ...reported, ...shaken])) {
      const node = index.nodes.byId(nodeId);
      if (node) this.#reviewOne(evidence, node, news);
    }
    changedNodes.clear();
    this.#reported = new Set();
    return news;
  }

  #reviewOne(evidence: Evidence, node: NodeEntry, news: NodeNews): void {
    const told = this.#ledger.nodes.get(node.id);
    const { note, events } = reviewNode(evidence, node, told ?? newNote(node));
    if (note !== told || node.deleted) news.notes.set(node.id, node.deleted ? null : note);
    if (note.liveness !== told?.liveness) news.shaken.add(node.id);
    if (node.deleted) this.#lastCursors.delete(node.id);
    this.#scan.noteReview(evidence, node, note);
    news.events.push(...events);
  }

  /** A node that only moved forwards can have changed only where it was an exception. */
  #hasAdvanced({ index, reports }: Evidence, nodeId: string): boolean {
    const before = this.#lastCursors.get(nodeId);
    const after = reports.of(nodeId)?.report.applied ?? null;
    this.#lastCursors.set(nodeId, after);
    if (!before || !after || !index.knows(after)) return false;
    return before.pool === after.pool && before.revision <= after.revision;
  }
}
