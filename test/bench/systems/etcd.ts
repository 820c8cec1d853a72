import { findPrograms, freePort } from '@tidemark/embedded';
import { Etcd3 } from 'etcd3';
import { eventually } from '../../support/processes.ts';
import { zoneRecords } from '../seed.ts';
import { inBatches, type Scope } from '../tools.ts';

export async function startEtcdServer(scope: Scope): Promise<string> {
  const { etcd } = await findPrograms(['etcd']);
  const [url, peerUrl] = [
    `http://127.0.0.1:${await freePort()}`,
    `http://127.0.0.1:${await freePort()}`,
  ];
  const flags = {
    'data-dir': await scope.tempDir(),
    'listen-client-urls': url,
    'advertise-client-urls': url,
    'listen-peer-urls': peerUrl,
    'initial-advertise-peer-urls': peerUrl,
    'initial-cluster': `default=${peerUrl}`,
  };
  scope.spawn(
    etcd.path,
    Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
    etcd.env,
  );
  await eventually(() => fetch(`${url}/health`));
  return url;
}

/** Nodes watch the zone's key and write an acknowledgement key; the caller watches those. */
export async function startEtcd(scope: Scope, nodes: number): Promise<() => Promise<void>> {
  const url = await startEtcdServer(scope);

  function connect(): Etcd3 {
    // Without this, gRPC would share one connection between all the nodes.
    const client = new Etcd3({ hosts: url, grpcOptions: { 'grpc.use_local_subchannel_pool': 1 } });
    scope.defer(() => client.close());
    return client;
  }

  async function watch(
    builder: ReturnType<Etcd3['watch']>,
    onPut: (value: string) => unknown,
  ): Promise<void> {
    const watcher = await builder.create();
    scope.defer(() => watcher.cancel());
    watcher.on('put', ({ value }) => onPut(String(value)));
  }

  await inBatches([...Array(nodes).keys()], 50, (node) => {
    const client = connect();
    return watch(client.watch().key('zone'), (zone) =>
      client.put(`acks/${node}`).value(JSON.parse(zone).version).exec(),
    );
  });

  const caller = connect();
  let version = 0;
  let onAcknowledged = (): void => {};
  await watch(
    caller.watch().prefix('acks/'),
    (value) => Number(value) === version && onAcknowledged(),
  );
  return async () => {
    let confirmed = 0;
    const allConfirmed = new Promise<void>((resolve) => {
      onAcknowledged = () => ++confirmed === nodes && resolve();
    });
    await caller
      .put('zone')
      .value(JSON.stringify({ version: ++version, records: zoneRecords(version) }));
    await allConfirmed;
  };
}
