import type { ServerResponse } from 'node:http';
import type { Propagation, PropagationChange, PropagationNode } from '@tidemark/contracts';
import { Wakeup } from '@tidemark/runtime';
import { pause } from '@tidemark/timing';
import type { View } from '../view.ts';
import { propagationAnswer } from './propagation-answer.ts';
import type { ZoneQuery } from './zone-query.ts';

const RECHECK_MS = 400;
const SHORTEST_INTERVAL_MS = 30;
const PAUSE_PER_MS_OF_WORK = 10;
const HEARTBEAT_MS = 3000;
const SLOW_READER_LIMIT_MS = 10_000;

const STREAM_HEADERS = {
  'content-type': 'text/event-stream',
  // Without these two, proxies hold events back.
  'cache-control': 'no-store, no-transform',
  'x-accel-buffering': 'no',
};

/** All but the times that move by themselves. */
function differsInState(a: PropagationNode, b: PropagationNode): boolean {
  return (
    a.status !== b.status ||
    a.message !== b.message ||
    a.blocks !== b.blocks ||
    a.applied_version !== b.applied_version ||
    a.desired_version !== b.desired_version ||
    a.pending_since !== b.pending_since ||
    a.retired_in_version !== b.retired_in_version ||
    a.pool !== b.pool ||
    a.has_version !== b.has_version ||
    a.evidence !== b.evidence ||
    String(a.roles) !== String(b.roles) ||
    a.trial !== b.trial ||
    a.maintenance?.until !== b.maintenance?.until ||
    a.maintenance?.reason !== b.maintenance?.reason
  );
}

function differsInTimes(a: PropagationNode, b: PropagationNode): boolean {
  return a.lag_ms !== b.lag_ms || a.last_seen_at !== b.last_seen_at;
}

/** What one reader has been sent. */
class Sent {
  readonly #rows = new Map<string, PropagationNode>();
  #heading = '';

  /** Null when nothing but times has moved; those wait for a heartbeat. */
  changeTo(answer: Propagation, isHeartbeat: boolean): PropagationChange | null {
    const nodes = answer.nodes.filter((row) => {
      const sent = this.#rows.get(row.node_id);
      return !sent || differsInState(sent, row) || (isHeartbeat && differsInTimes(sent, row));
    });
    const listed = new Set(answer.nodes.map((row) => row.node_id));
    const removed = [...this.#rows.keys()].filter((id) => !listed.has(id));
    const heading = JSON.stringify({ ...answer, nodes: [] });
    if (!isHeartbeat && heading === this.#heading && nodes.length + removed.length === 0)
      return null;

    this.#heading = heading;
    for (const row of nodes) this.#rows.set(row.node_id, row);
    for (const id of removed) this.#rows.delete(id);
    return { ...answer, nodes, removed };
  }
}

/** Sends a snapshot and then changes. It ends, rather than go stale, when it cannot refresh. */
export async function streamPropagation(
  view: View,
  zoneQuery: ZoneQuery,
  response: ServerResponse,
  signal: AbortSignal,
): Promise<void> {
  const answer = async (): Promise<Propagation> =>
    propagationAnswer(await zoneQuery.fullSnapshot(), {
      showsNodeErrors: zoneQuery.showsNodeErrors,
    });
  const sent = new Sent();
  const wakeup = new Wakeup();
  const wake = (): void => wakeup.wake();
  let sentAtMs = 0;
  let heartbeatAtMs = performance.now();

  function send(event: 'snapshot' | 'change', data: Propagation): void {
    response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
    sentAtMs = performance.now();
  }

  async function sendChange(): Promise<void> {
    const isHeartbeat = performance.now() - heartbeatAtMs >= HEARTBEAT_MS;
    if (isHeartbeat) heartbeatAtMs = performance.now();
    const change = sent.changeTo(await answer(), isHeartbeat);
    if (change) send('change', change);
  }

  view.on('change', wake);
  try {
    const snapshot = await answer();
    sent.changeTo(snapshot, true);
    response.writeHead(200, STREAM_HEADERS);
    send('snapshot', snapshot);

    while (!signal.aborted) {
      await wakeup.sleep(RECHECK_MS, signal);
      await zoneQuery.refresh();
      const startedMs = performance.now();
      // Nothing queues behind an unread event: the next change covers all that has happened since.
      if (!response.writableNeedDrain) await sendChange();
      else if (startedMs - sentAtMs > SLOW_READER_LIMIT_MS) return;
      const workMs = performance.now() - startedMs;
      await pause(Math.max(SHORTEST_INTERVAL_MS, workMs * PAUSE_PER_MS_OF_WORK), signal);
    }
  } finally {
    view.off('change', wake);
    if (response.writableNeedDrain || !response.headersSent) response.destroy();
    else response.end();
  }
}
