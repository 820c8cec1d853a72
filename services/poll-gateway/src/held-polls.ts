import type { ServerResponse } from 'node:http';
import { type LogEntry, type NodeEntry, nodeNumberOf, nodesAffectedBy } from '@tidemark/core';

/** `news`: there may be something to send. `over`: answer now, with whatever there is. */
export type HoldEnd = 'news' | 'over';

interface Hold {
  node: NodeEntry;
  end(reason: HoldEnd): void;
}

/** One goes ahead, so that config is already reading the zone while the others wake. */
function wakeAll(holds: Set<Hold>): void {
  const [first] = holds;
  if (!first) return;
  first.end('news');
  setImmediate(() => {
    for (const hold of holds) hold.end('news');
  });
}

/** Polls that are waiting for something new. A change wakes only the pools that it concerns. */
export class HeldPolls {
  readonly #byPool = new Map<string, Set<Hold>>();
  #isClosed = false;

  get isClosed(): boolean {
    return this.#isClosed;
  }

  get count(): number {
    return [...this.#byPool.values()].reduce((sum, holds) => sum + holds.size, 0);
  }

  hold(node: NodeEntry, durationMs: number, response: ServerResponse): Promise<HoldEnd> {
    if (this.#isClosed || response.destroyed) return Promise.resolve('over');
    const holds = this.#byPool.get(node.pool) ?? new Set();
    this.#byPool.set(node.pool, holds);

    return new Promise((resolve) => {
      const giveUp = (): void => hold.end('over');
      const timer = setTimeout(giveUp, Math.ceil(durationMs));
      const hold: Hold = {
        node,
        end: (reason) => {
          clearTimeout(timer);
          response.off('close', giveUp);
          holds.delete(hold);
          resolve(reason);
        },
      };
      holds.add(hold);
      // The request's own `close` fires as soon as its body has been read.
      response.on('close', giveUp);
    });
  }

  wakeFor(entry: LogEntry): void {
    if (entry.kind === 'database') this.end('news');
    if (entry.kind === 'serial') this.end('news', (node) => entry.pools.includes(node.pool));
    if (entry.kind === 'rollout') {
      const affected = nodesAffectedBy(entry);
      if (affected.size > 0) this.end('news', (node) => affected.has(nodeNumberOf(node)));
    }
    // A node that has just joined has no held poll, so skip the scan: a large fleet joins one by one.
    if (entry.kind === 'node' && entry.memberships[0]?.from.revision === entry.revision) return;
    if (entry.kind !== 'zone' && entry.kind !== 'node') return;
    for (const { pool, until } of entry.memberships) {
      if (until && until.revision !== entry.revision) continue;
      const holds = this.#byPool.get(pool) ?? new Set();
      if (entry.kind === 'zone') wakeAll(holds);
      else for (const hold of holds) if (hold.node.id === entry.id) hold.end('news');
    }
  }

  end(reason: HoldEnd, isMeant: (node: NodeEntry) => boolean = () => true): void {
    for (const holds of this.#byPool.values()) {
      for (const hold of holds) if (isMeant(hold.node)) hold.end(reason);
    }
  }

  close(): void {
    this.#isClosed = true;
    this.end('over');
  }
}
