import type { ServerResponse } from 'node:http';
import { isDeepStrictEqual } from 'node:util';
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

/** They move by themselves, so they wait for a heartbeat. */
const TIMES = ['lag_ms', 'lag_seconds', 'last_seen_at'];

function differs(a: PropagationNode, b: PropagationNode, isHeartbeat: boolean): boolean {
  return (Object.keys(a) as (keyof PropagationNode)[]).some(
    (field) =>
      a[field] !== b[field] &&
      (isHeartbeat || !TIMES.includes(field)) &&
      !isDeepStrictEqual(a[field], b[field]),
  );
}

/** What one reader has been sent. */
class Sent {
  readonly #rows = new Map<string, PropagationNode>();
  #heading = '';

  /** Null when nothing but times has moved. */
  changeTo(answer: Propagation, isHeartbeat: boolean): PropagationChange | null {
    const nodes = answer.nodes.filter((row) => {
      const sent = this.#rows.get(row.node_id);
      return !sent || differs(sent, row, isHeartbeat);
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
