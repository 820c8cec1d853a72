import { TidemarkClient, TidemarkError } from '@tidemark/client';
import type { Propagation } from '@tidemark/contracts';
import type { RunContext } from '../cluster/cluster.ts';
import type { AcknowledgedChange } from '../history.ts';
import { Random } from '../random.ts';
import { OFFLINE_AFTER_MS, pause } from '../timing.ts';
import { type Api, ORG } from './api.ts';

const WAITERS_OF_EACH_KIND = 4;
/** Longer than the longest outage. */
const WAIT_LIMIT_MS = 2 * OFFLINE_AFTER_MS;
const HOLD_MS = 4000;
const RETRY_MS = 300;

type Wait = (change: AcknowledgedChange) => Promise<void>;

/** Each takes a change that was just acknowledged, and waits for its outcome through any fault. */
export function runWaiters(context: RunContext, api: Api, token: string): Promise<void>[] {
  const { history, seed, signal } = context;
  const client = new TidemarkClient({ url: api.url, token });
  const taken = new Set<AcknowledgedChange>();

  async function run(name: string, wait: Wait): Promise<void> {
    const random = new Random(seed, name);
    while (!signal.aborted) {
      await pause(random.between(50, 400), signal);
      const change = history.changes.at(-1);
      if (!change || taken.has(change)) continue;
      taken.add(change);
      await wait(change);
    }
  }

  return Array.from({ length: WAITERS_OF_EACH_KIND }, (_unused, place) => [
    run(`looping waiter ${place}`, (change) => waitInLoop(context, api, change)),
    run(`client waiter ${place}`, (change) => waitWithClient(context, client, change)),
  ]).flat();
}

/** As a script does: one held request after another. */
async function waitInLoop({ signal }: RunContext, api: Api, change: AcknowledgedChange) {
  const deadlineMs = Date.now() + WAIT_LIMIT_MS;
  while (!signal.aborted && Date.now() < deadlineMs) {
    const answer = await api.awaitChange(change, HOLD_MS);
    if (answer && answer.outcome !== 'waiting') return;
    await pause(RETRY_MS, signal);
  }
}

async function waitWithClient(
  { history, signal }: RunContext,
  client: TidemarkClient,
  awaited: AcknowledgedChange,
): Promise<void> {
  const { zoneId, version, changeId } = awaited;
  // The request that ends the wait is sent after the last one that failed.
  let fromMs = Date.now();

  function noteFailure({ status }: TidemarkError): void {
    if (status !== null) history.failures.push({ atMs: Date.now(), request: 'read', status });
  }

  function noteAnswer(body: Propagation | null): void {
    history.answers.push({ via: 'client', zoneId, awaited, body, fromMs, untilMs: Date.now() });
  }

  function onOutage(error: TidemarkError): void {
    noteFailure(error);
    fromMs = Date.now();
  }

  try {
    const question = { org: ORG, zone: zoneId, version, changeId };
    const options = { timeoutMs: WAIT_LIMIT_MS, onOutage, signal };
    const result = await client.waitForPropagation({ ...question, ...options });
    if (result.outcome !== 'timeout') noteAnswer(result.answer);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof TidemarkError) || error.status === null) throw error;
    noteFailure(error);
    if (error.status === 404) noteAnswer(null);
  }
}
