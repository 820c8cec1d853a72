// A second zone whose nodes show all six statuses at once, each produced by a real agent.
import { pause } from '@tidemark/timing';
import type { LocalStack } from '../server/local-stack.ts';
import { enrol, removeNode, startFolderAgent } from './fleet.ts';
import { resetZone } from './reset-zone.ts';

const STATUSES_ZONE = 'example.org';

const POOL = 'lab';
const OLD_POOL = 'lab-old';
const WAIT_MS = 60_000;
const LONGEST_RELOAD_SECONDS = 20;

const HEALTHY = [
  { name: 'osl-1', pool: POOL },
  { name: 'osl-2', pool: POOL },
  { name: 'hel-1', pool: POOL },
];
const REJECTING = { name: 'waw-1', pool: POOL };
const SLOW = { name: 'syd-1', pool: POOL };
const NEVER_STARTED = { name: 'gru-1', pool: POOL };
const REVOKED = { name: 'sin-1', pool: POOL };
const STOPPED = { name: 'dub-1', pool: OLD_POOL };

const REFUSE_HIGH_WAF_LEVEL = `if grep -q '"waf_level": "high"' "$1"; then
  echo 'the rules for WAF level high are not installed'; exit 1
fi`;

/** Returns at once. The statuses are set up beside the demo, and kept until it stops. */
export function showAllStatuses(stack: LocalStack): void {
  console.log(
    `\nA second zone, ${STATUSES_ZONE}, shows all six statuses once a node has turned lagging.`,
  );
  const stopping = new AbortController();
  const signal = AbortSignal.any([stack.signal, stopping.signal]);
  // Agents can start while the stack is already stopping, so they are stopped from here.
  const agentStops: (() => Promise<unknown>)[] = [];
  const running = run({ ...stack, signal, onStop: (stop) => agentStops.push(stop) }).catch(
    (error: unknown) => {
      if (!signal.aborted) console.error(`Cannot set up ${STATUSES_ZONE}: ${error}`);
    },
  );
  stack.onStop(async () => {
    stopping.abort();
    await running;
    await Promise.all(agentStops.map((stop) => stop()));
  });
}

async function run(stack: LocalStack): Promise<void> {
  const { client, operator, connection, signal } = stack;
  const params = { org: connection.org, zone: STATUSES_ZONE };

  // Left by an earlier run, these would hold up the opening version.
  for (const { name } of [SLOW, NEVER_STARTED]) await removeNode(operator, name);
  for (const [place, node] of [...HEALTHY, REVOKED].entries()) {
    await startFolderAgent(stack, node, { reload: `sleep ${(place + 1) / 10}` });
  }
  await startFolderAgent(stack, REJECTING, { check: REFUSE_HIGH_WAF_LEVEL });
  const oldNode = await startFolderAgent(stack, STOPPED);
  const { version } = await resetZone(client, connection.org, {
    name: STATUSES_ZONE,
    pools: [POOL, OLD_POOL],
    records: [{ name: '@', type: 'A', content: ['198.51.100.10'] }],
  });
  await client.waitForPropagation({ ...params, version, timeoutMs: WAIT_MS, signal });

  await oldNode.stop();
  await operator.call('revokeNode', { params: { node: REVOKED.name }, signal });
  await enrol(stack, NEVER_STARTED);
  const reason = `Raise the WAF level and leave the ${OLD_POOL} pool`;
  const body = { pools: [POOL], settings: { waf_level: 'high' as const }, reason };
  await client.call('updateZone', { params, body, signal });

  // The slow node is two reloads behind at worst, so never lagging, and a change comes during
  // each reload, so it is never converged.
  const { timing } = await client.call('getPropagation', { params, signal });
  const reloadSeconds = Math.min(timing.lagging_after_seconds / 3, LONGEST_RELOAD_SECONDS);
  await startFolderAgent(stack, SLOW, { reload: `sleep ${reloadSeconds.toFixed(2)}` });
  await keepChanging(stack, reloadSeconds * 1000 * 0.75);
}

async function keepChanging(
  { client, connection, signal, logger }: LocalStack,
  everyMs: number,
): Promise<void> {
  const params = { org: connection.org, zone: STATUSES_ZONE, name: 'canary', type: 'A' };
  for (let turn = 0; !signal.aborted; turn++) {
    const body = { content: [`198.51.100.${100 + (turn % 100)}`], reason: 'Move the canary' };
    await client.call('putRecordSet', { params, body, signal }).catch((error: unknown) => {
      if (!signal.aborted) logger.warn({ err: error }, `cannot change ${STATUSES_ZONE}`);
    });
    await pause(everyMs, signal);
  }
}
