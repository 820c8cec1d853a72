import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { routes } from '@tidemark/contracts';
import { zoneName } from '../seed.ts';
import { startTidemark, type Tidemark } from '../systems/tidemark.ts';
import { type Finding, formatRatio, formatSpread, Scope, spreadOf, timeMs } from '../tools.ts';

const NODES = 1000;
const TURNS = 3;
const CHANGES_PER_TURN = 15;
const PAUSE_MS = 275;
/** What an agent sends of a zone under a flood: 30 requests in 10 s, here with three matches each. */
const REPORT_EVERY_MS = 10_000;
const EVENTS_PER_REPORT = 90;

/** Returns the function that ends it. */
async function startFlood({ stack, gateway, tokens, connect }: Tidemark) {
  const params = { org: stack.org, zone: zoneName(1) };
  const { zone_id } = await stack.client.call('getZone', { params });
  const events = Array.from({ length: EVENTS_PER_REPORT }, () => ({
    ...{ zone_id, request_id: randomBytes(16).toString('hex'), blocked: true, rule: 942100 },
    ...{ message: 'SQL Injection Attack Detected via libinjection', field: 'ARGS:q' },
    ...{ method: 'GET', path: '/search' },
  }));
  const report = {
    method: 'POST',
    path: routes.reportWafEvents.path,
    body: JSON.stringify({ events }),
  };
  const connections = tokens.map(() => connect(gateway.url));
  const sent: Promise<unknown>[] = [];
  const timer = setInterval(() => {
    const node = sent.length % NODES;
    sent.push(connections[node].send({ ...report, token: tokens[node] }));
  }, REPORT_EVERY_MS / NODES);
  return async () => {
    clearInterval(timer);
    await Promise.all(sent);
    for (const connection of connections) connection.close();
    const { items } = await stack.client.call('listWafEvents', { params, query: { since: '10s' } });
    if (items.length === 0) throw new Error('the flood left no events');
  };
}

export function measureWafFlood(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const tidemark = await startTidemark(scope, { nodes: NODES, zones: 2 });
    await tidemark.startFleet();
    async function takeTurn(samplesMs: number[]): Promise<void> {
      for (let change = 0; change < CHANGES_PER_TURN; change++) {
        await sleep(PAUSE_MS);
        samplesMs.push(await timeMs(tidemark.changeAndWait));
      }
    }
    const [quietMs, floodedMs] = [[], []];
    await takeTurn([]);
    for (let turn = 0; turn < TURNS; turn++) {
      await takeTurn(quietMs);
      const endFlood = await startFlood(tidemark);
      await takeTurn(floodedMs);
      await endFlood();
    }
    const [quiet, flooded] = [spreadOf(quietMs), spreadOf(floodedMs)];
    return [
      {
        measure: 'A change on 1,000 nodes while all report a flood on another zone, against quiet',
        result: `${formatRatio(flooded.median / quiet.median)}: ${formatSpread(flooded)} against ${formatSpread(quiet)}`,
      },
    ];
  });
}
