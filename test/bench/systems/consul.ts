import { accessSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { freePort } from '@tidemark/embedded';
import { eventually } from '../../support/processes.ts';
import { Connection } from '../connection.ts';
import { zoneRecords } from '../seed.ts';
import { inBatches, type Scope } from '../tools.ts';

function findConsul(): string {
  for (const folder of (process.env.PATH ?? '').split(delimiter)) {
    try {
      accessSync(join(folder, 'consul'));
      return join(folder, 'consul');
    } catch {}
  }
  throw new Error('consul is not on the PATH; see docs/operating/performance.md.');
}

/** One server that writes to disk, and talks to nothing but loopback. */
export async function startConsulServer(scope: Scope): Promise<string> {
  const dir = await scope.tempDir();
  const ports = { http: await freePort(), server: await freePort(), serf_lan: await freePort() };
  const config = {
    server: true,
    bootstrap: true,
    data_dir: dir,
    bind_addr: '127.0.0.1',
    client_addr: '127.0.0.1',
    ports: { ...ports, serf_wan: -1, dns: -1 },
    disable_update_check: true,
    limits: { http_max_conns_per_client: 50_000, rpc_max_conns_per_client: 50_000 },
    performance: { raft_multiplier: 1 },
    log_level: 'err',
  };
  await writeFile(join(dir, 'config.json'), JSON.stringify(config));
  scope.spawn(findConsul(), ['agent', '-config-file', join(dir, 'config.json')]);
  const url = `http://127.0.0.1:${ports.http}`;
  await eventually(async () => {
    const { ok } = await fetch(`${url}/v1/kv/zone`, { method: 'PUT', body: '{"version":0}' });
    if (!ok) throw new Error('Consul has no leader yet');
  });
  return url;
}

function indexIn(head: string): string | undefined {
  return /x-consul-index: (\d+)/i.exec(head)?.[1];
}

/** Nodes watch the zone's key with a blocking query, and write a key under the version they got. */
export async function startConsul(scope: Scope, nodes: number): Promise<() => Promise<void>> {
  const url = await startConsulServer(scope);

  async function follow(connection: Connection, node: number, firstIndex: unknown): Promise<void> {
    for (let index = firstIndex; !connection.isClosed; ) {
      const { head, text } = await connection.send({
        path: `/v1/kv/zone?raw&index=${index}&wait=10m`,
      });
      index = indexIn(head);
      await connection.ask({
        method: 'PUT',
        path: `/v1/kv/acks/${JSON.parse(text).version}/${node}`,
        body: '1',
      });
    }
  }

  await inBatches([...Array(nodes).keys()], 200, async (node) => {
    const connection = Connection.within(scope, url);
    const { head } = await connection.send({ path: '/v1/kv/zone?raw' });
    scope.watch(follow(connection, node, indexIn(head)));
  });

  const caller = Connection.within(scope, url);
  let version = 0;
  return async () => {
    const body = JSON.stringify({ version: ++version, records: zoneRecords(version) });
    await caller.ask({ method: 'PUT', path: '/v1/kv/zone', body });
    for (let index: unknown = 0, confirmed = 0; confirmed < nodes; ) {
      const { status, head, text } = await caller.send({
        path: `/v1/kv/acks/${version}/?keys&index=${index}`,
      });
      index = indexIn(head);
      confirmed = status === 200 ? JSON.parse(text).length : 0;
    }
    // Not awaited, so that it is no part of the time.
    scope.watch(fetch(`${url}/v1/kv/acks/${version}/?recurse`, { method: 'DELETE' }));
  };
}
