import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findPrograms } from '@tidemark/embedded';
import { startConsulServer } from '../systems/consul.ts';
import { startBareServer } from '../systems/floor.ts';
import { useRolloutsAndCertificates } from '../systems/in-use.ts';
import { startTidemark } from '../systems/tidemark.ts';
import { type Finding, formatCount, formatRatio, Scope, spreadOf } from '../tools.ts';

const NODES = 1000;
const WRK_FLAGS = ['--threads', '1', '--connections', '100', '--duration', '3s'];
const WRK_TURNS = 5;

interface WrkRequest {
  method: string;
  path: string;
  token: string;
  body: string;
}

/** Returns the function that gives requests a second from wrk, since a client in Node would be the limit. */
async function prepareWrk(scope: Scope, url: string, requests: WrkRequest[]) {
  const formatted = requests.map(({ method, path, token, body }) => {
    const headers = `{ Host = "127.0.0.1", ["Content-Type"] = "application/json"${token && `, Authorization = "Bearer ${token}"`} }`;
    return `wrk.format("${method}", "${path}", ${headers}, [[${body}]])`;
  });
  const script = join(await scope.tempDir(), 'requests.lua');
  const cycle = 'function request() turn = turn % #requests + 1; return requests[turn] end';
  await writeFile(script, `local requests, turn = { ${formatted.join(',\n')} }, 0\n${cycle}\n`);

  const { wrk } = await findPrograms(['wrk']);
  return async (): Promise<number> => {
    const flags = [...WRK_FLAGS, '--script', script, url];
    const { stdout } = await promisify(execFile)(wrk.path, flags, { env: wrk.env });
    if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`some requests failed:\n${stdout}`);
    return Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)?.[1]);
  };
}

/** The medians for the gateway, an empty route and Consul, which take turns after one to warm up. */
async function throughputs(scope: Scope): Promise<number[]> {
  const tidemark = await startTidemark(scope, { nodes: NODES, zones: 1 });
  await useRolloutsAndCertificates(scope, tidemark);
  const { gateway, tokens, latestCursor } = tidemark;
  const body = JSON.stringify({ applied: await latestCursor(), boot_id: 'bench', seq: 1 });
  const polls = tokens.map((token) => ({ method: 'POST', path: '/v1/edge/poll', token, body }));
  const writes = tokens.map((_token, node) => ({
    method: 'PUT',
    path: `/v1/kv/acks/${node}`,
    token: '',
    body: '1',
  }));
  const runs = [
    await prepareWrk(scope, gateway.url, polls),
    await prepareWrk(scope, await startBareServer(scope, 'fastify'), polls),
    await prepareWrk(scope, await startConsulServer(scope), writes),
  ];
  const samples: number[][] = runs.map(() => []);
  for (let turn = 0; turn <= WRK_TURNS; turn++) {
    for (const [place, run] of runs.entries()) samples[place].push(await run());
  }
  return samples.map((all) => spreadOf(all.slice(1)).median);
}

export async function measurePolls(): Promise<Finding[]> {
  const [ours, empty, consul] = await Scope.run(throughputs);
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
