import type { RunContext } from '../cluster/cluster.ts';
import type { AcknowledgedChange } from '../history.ts';
import { send } from '../http.ts';
import { Random } from '../random.ts';
import { pause, within } from '../timing.ts';
import { type Api, ZONES_PATH } from './api.ts';

const RECENT_CHANGES = 8;

export type Reader = (change: AcknowledgedChange) => Promise<unknown>;

/** Asks about one recent change after another, in each of these ways at once. */
export function runReaders(context: RunContext, api: Api): Promise<void>[] {
  const readers: Record<string, Reader> = {
    read: ({ zoneId }) => api.readPropagation(zoneId),
    role: ({ zoneId, version }) => api.readRole(zoneId, version % 2 ? 'dns' : 'web'),
    wait: ({ zoneId, version }) => api.awaitVersion(zoneId, version, 4000),
    // Unlike a waiter, it also asks about changes that have since been undone.
    change: (change) => api.awaitChange(change, 300),
    stream: ({ zoneId }) => followStream(context, api, zoneId),
  };
  return Object.entries(readers).map(async ([name, read]) => {
    const { history, seed, signal } = context;
    const random = new Random(seed, `reader ${name}`);
    while (!signal.aborted) {
      await read(random.pick(history.changes.slice(-RECENT_CHANGES)));
      await pause(random.between(50, 300), signal);
    }
  });
}

async function followStream(context: RunContext, api: Api, zoneId: string): Promise<void> {
  const { history, signal } = context;
  const fromMs = Date.now();
  const url = `${api.url}${ZONES_PATH}/${zoneId}/propagation/events`;
  let text = '';

  await within(4000, signal, async (limited) => {
    const response = await send(url, { headers: api.headers }, limited);
    const { statusCode: status = 0 } = response;
    if (status !== 200) history.failures.push({ atMs: Date.now(), request: 'read', status });
    for await (const piece of response.setEncoding('utf8')) {
      const lines: string[] = (text + piece).split('\n');
      text = lines.pop() ?? '';
      for (const line of lines.filter((candidate) => candidate.startsWith('data: '))) {
        const body = JSON.parse(line.slice('data: '.length));
        history.answers.push({ via: 'stream', zoneId, body, fromMs, untilMs: Date.now() });
      }
    }
  }).catch((error: unknown) => {
    // A stream may break off at any byte, but a whole line must be JSON.
    if (error instanceof SyntaxError) throw error;
  });
}
