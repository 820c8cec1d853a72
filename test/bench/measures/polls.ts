import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { findPrograms } from '@tidemark/embedded';
import { startConsulServer } from '../systems/consul.ts';
import { startBareServer } from '../systems/floor.ts';
import { poll } from '../systems/polling-fleet.ts';
import { startTidemark } from '../systems/tidemark.ts';
import {
  type Finding,
  formatCount,
  formatMb,
  formatRatio,
  formatSpread,
  memoryBytes,
  Scope,
  spreadOf,
  timeMs,
} from '../tools.ts';

const NODES = 1000;
const WRK_FLAGS = ['--threads', '1', '--connections', '100'];

interface WrkRequest {
  method: string;
  path: string;
  token: string;
  body: string;
}

/** Requests a second from wrk, which sends these in turn. A client in Node would be the limit. */
async function throughput(scope: Scope, url: string, requests: WrkRequest[]): Promise<number> {
  const formatted = requests.map(({ method, path, token, body }) => {
    const headers = `{ Host = "127.0.0.1", ["Content-Type"] = "application/json"${token && `, Authorization = "Bearer ${token}"`} }`;
    return `wrk.format("${method}", "${path}", ${headers}, [[${body}]])`;
  });
  const script = join(await scope.tempDir(), 'requests.lua');
  const cycle = 'function request() turn = turn % #requests + 1; return requests[turn] end';
  await writeFile(script, `local requests, turn = { ${formatted.join(',\n')} }, 0\n${cycle}\n`);

  const { wrk } = await findPrograms(['wrk']);
  const run = (duration: string) =>
    promisify(execFile)(wrk.path, [...WRK_FLAGS, '--duration', duration, '--script', script, url], {
      env: wrk.env,
    });
  await run('3s');
  const { stdout } = await run('10s');
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`some requests failed:\n${stdout}`);
  return Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)?.[1]);
}

export async function measurePolls(): Promise<Finding[]> {
  let polls: WrkRequest[] = [];
  const ours = await Scope.run(async (scope) => {
    const {
      gateway,
      tokens,
      cursor: applied,
    } = await startTidemark(scope, { nodes: NODES, zones: 1 });
    const body = JSON.stringify({ applied, boot_id: 'bench', seq: 1 });
    polls = tokens.map((token) => ({ method: 'POST', path: '/v1/edge/poll', token, body }));
    return throughput(scope, gateway.url, polls);
  });
  const empty = await Scope.run(async (scope) =>
    throughput(scope, await startBareServer(scope, 'fastify'), polls),
  );
  const writes = polls.map((_poll, node) => ({
    method: 'PUT',
    path: `/v1/kv/acks/${node}`,
    token: '',
    body: '1',
  }));
  const consul = await Scope.run(async (scope) =>
    throughput(scope, await startConsulServer(scope), writes),
  );
  return [
    {
      measure: 'Polls a second with nothing new, each recorded',
      result: `${formatCount(ours)}; empty Fastify route ${formatCount(empty)}; Consul's writes ${formatCount(consul)}`,
    },
    {
      measure: '… against the empty route',
      result: formatRatio(ours / empty),
      target: '≥ 0.6×',
      met: ours / empty >= 0.6,
    },
    {
      measure: '… against Consul',
      result: formatRatio(ours / consul),
      target: '≥ 2×',
      met: ours / consul >= 2,
    },
  ];
}

const LARGE_FLEET = 100_000;
const INTERVAL_MS = 30_000;
const INTERVALS = 10;
const MOST_LATE_MS = 5000;
const SHARED_CONNECTIONS = 1000;

/** Plain nodes, each on time every 30 s. They share connections, as they would behind an ingress. */
export function measureLargeFleet(): Promise<Finding[]> {
  return Scope.run(async (scope) => {
    const {
      stack,
      gateway,
      propagation,
      tokens,
      connect,
      zonePath,
      cursor: applied,
    } = await startTidemark(scope, {
      nodes: LARGE_FLEET,
      zones: 1,
    });
    const startMs = performance.now();
    const lateMs: number[] = [];
    let errors = 0;

    async function drive(first: number): Promise<void> {
      const connection = connect(gateway.url);
      for (let turn = first; turn < LARGE_FLEET * INTERVALS; turn += SHARED_CONNECTIONS) {
        if (connection.isClosed) return;
        const dueMs = startMs + (turn * INTERVAL_MS) / LARGE_FLEET;
        await sleep(Math.max(0, dueMs - performance.now()));
        await poll(connection, tokens[turn % LARGE_FLEET], { applied }).catch(() => errors++);
        lateMs.push(performance.now() - dueMs);
      }
    }

    let mostOffline = 0;
    async function watch(): Promise<void> {
      const reader = connect(propagation.url);
      for (let interval = 1; interval <= INTERVALS; interval++) {
        await sleep(startMs + interval * INTERVAL_MS - performance.now());
        const text = await reader.ask({
          path: `${zonePath('zone-0.test')}/propagation?limit=0`,
          token: stack.token,
        });
        mostOffline = Math.max(mostOffline, LARGE_FLEET - JSON.parse(text).summary.converged);
      }
    }

    const drivers = Array.from({ length: SHARED_CONNECTIONS }, (_unused, first) => drive(first));
    const tookMs = await timeMs(() => Promise.all([...drivers, watch()]));
    const memory = await Promise.all(
      [gateway, propagation].map(({ process }) => memoryBytes(process.child.pid, 'VmHWM')),
    );
    const result =
      `${formatCount(lateMs.length)} polls in ${Math.round(tookMs / 1000)} s, answered in ${formatSpread(spreadOf(lateMs))}; ` +
      `${errors} errors, ${mostOffline} offline; gateway ${formatMb(memory[0])}, propagation ${formatMb(memory[1])}`;
    const target = 'no error, no false `offline`';
    return [
      {
        measure: '100,000 nodes polling one gateway every 30 s',
        result,
        target,
        met: errors + mostOffline === 0 && spreadOf(lateMs).max < MOST_LATE_MS,
      },
    ];
  });
}
