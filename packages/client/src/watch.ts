import { Propagation, PropagationChange, routes } from '@tidemark/contracts';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { unexpectedAnswer } from './error.ts';
import { Exchange } from './exchange.ts';
import { problemsFirst } from './nodes.ts';
import { type Endpoint, prepareRequest } from './request.ts';
import type { WaitOptions } from './wait.ts';

/** The server sends an event at least every 5 s. */
const DEFAULT_SILENCE_MS = 8000;

export interface WatchOptions
  extends Pick<
    WaitOptions,
    'org' | 'zone' | 'changeId' | 'ignoreOffline' | 'role' | 'pool' | 'signal'
  > {
  /** Default: whichever version is the desired one at the time. */
  version?: number;
  /** After so long without a byte, the stream counts as lost. Default: 8 s. */
  silenceMs?: number;
}

export async function* watchPropagation(
  endpoint: Endpoint,
  options: WatchOptions,
): AsyncGenerator<Propagation, never> {
  const { org, zone, version, ignoreOffline, role, pool, silenceMs = DEFAULT_SILENCE_MS } = options;
  const route = routes.watchPropagation;
  const change_id = options.changeId ?? undefined;
  const query = { version, change_id, role, pool, ignore_offline: ignoreOffline };
  const request = prepareRequest(endpoint, route, { params: { org, zone }, query });
  const exchange = new Exchange(endpoint.url, options.signal);

  try {
    const response = await exchange.within(silenceMs, () => exchange.open(request));
    exchange.requireMedia(route.media, response);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    const events: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (event) => events.push(event) });
    let current: Propagation | null = null;

    while (true) {
      const text = await exchange.within(silenceMs, async () => {
        const chunk = await reader?.read();
        if (chunk?.value === undefined) throw new Error('the event stream ended');
        return chunk.value;
      });
      parser.feed(text);
      for (const { event, data } of events.splice(0)) {
        if (event === 'snapshot') {
          const snapshot = exchange.parse(Propagation, response, data);
          current = { ...snapshot, nodes: problemsFirst(snapshot.nodes) };
          yield current;
        } else if (event === 'change') {
          if (current === null) throw unexpectedAnswer(endpoint.url, response, 'no snapshot');
          current = applyChange(current, exchange.parse(PropagationChange, response, data));
          yield current;
        }
      }
    }
  } finally {
    exchange.close();
  }
}

function applyChange(before: Propagation, change: PropagationChange): Propagation {
  const { removed, ...after } = change;
  const nodes = new Map(before.nodes.map((node) => [node.node_id, node]));
  for (const nodeId of removed) nodes.delete(nodeId);
  for (const node of after.nodes) nodes.set(node.node_id, node);
  return { ...after, nodes: problemsFirst(nodes.values()) };
}
