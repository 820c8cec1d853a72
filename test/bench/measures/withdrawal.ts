import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../support/processes.ts';
import { zoneName } from '../seed.ts';
import { startEdge } from '../systems/edge.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, formatMs, Scope, spreadOf } from '../tools.ts';

const EDGES = 3;
const RUNS = 20;
const BAKE_SECONDS = 5;
const TARGET_MS = 3000;
const GIVE_UP_MS = 60_000;

async function startOrigin(scope: Scope) {
  const origin = { url: '', status: 200 };
  const server = createServer((_request, response) => response.writeHead(origin.status).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  scope.defer(() => server.close().closeAllConnections());
  origin.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return origin;
}

/** Rolls out a new origin, breaks it at a random moment of the first bake, and times the rest. */
async function timeWithdrawal({ stack }: Tidemark, origin: { url: string; status: number }) {
  const { client, org } = stack;
  const zone = { org, zone: zoneName(0) };
  origin.status = 200;
  const body = { settings: { origin: origin.url }, bake: BAKE_SECONDS };
  const { id } = await client.call('startRollout', { params: zone, body });
  const params = { ...zone, rollout: id };
  await eventually(async () => {
    const { bake_left_seconds } = await client.call('getRollout', { params });
    if (bake_left_seconds === null) throw new Error('the canary did not confirm');
  });

  await sleep(Math.random() * BAKE_SECONDS * 1000);
  origin.status = 502;
  const failedAtMs = performance.now();
  const { outcome, rollout } = await client.waitForRollout({ ...params, timeoutMs: GIVE_UP_MS });
  if (outcome !== 'withdrawn') throw new Error(`a broken rollout ended in "${outcome}"`);
  return { tookMs: performance.now() - failedAtMs, rollout };
}

export function measureWithdrawal(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: EDGES, zones: 1 });
    const { stack, tokens, waitFor, changeAndWait } = tidemark;
    const [oldOrigin, newOrigin] = [await startOrigin(scope), await startOrigin(scope)];
    const { version } = await stack.client.call('updateZone', {
      params: { org: stack.org, zone: zoneName(0) },
      body: { settings: { origin: oldOrigin.url, waf_level: 'medium' } },
    });
    for (const token of tokens) await startEdge(scope, tidemark.gateway.url, token);
    await waitFor(zoneName(0), version);

    const runs = [];
    for (let run = 0; run < RUNS; run++) {
      runs.push(await timeWithdrawal(tidemark, newOrigin));
      // Lets the other edges finish the reload that ends their counting.
      await changeAndWait();
    }
    const { median, max } = spreadOf(runs.map(({ tookMs }) => tookMs));
    const afterAbort = spreadOf(runs.map(({ rollout }) => rollout.withdrawn_in_ms));
    const late = runs.filter(({ rollout }) => rollout.wave > 1).length;
    return [
      {
        measure: `From a canary's first 502 to \`withdrawn\`, on ${EDGES} edges with NSD and nginx`,
        result: `${formatMs(median)}, worst of ${RUNS} ${formatMs(max)}`,
        target: `worst < ${TARGET_MS / 1000} s`,
        met: max < TARGET_MS,
      },
      {
        measure: '… of that, from the abort to `withdrawn`',
        result: `${formatMs(afterAbort.median)}, worst ${formatMs(afterAbort.max)}; ${late} of ${RUNS} had reached wave 2`,
      },
    ];
  });
}
