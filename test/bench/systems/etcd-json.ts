import { Connection, formatRequest, openSocket } from '../connection.ts';
import { zoneRecords } from '../seed.ts';
import { inBatches, type Scope } from '../tools.ts';
import { startEtcdServer } from './etcd.ts';

function put(connection: Connection, key: string, value: string): Promise<string> {
  const body = JSON.stringify({ key: btoa(key), value: btoa(value) });
  return connection.ask({ method: 'POST', path: '/v3/kv/put', body });
}

/** Resolves once the watch has been created. */
function watch(scope: Scope, url: string, range: object, onPut: (value: string) => void) {
  return new Promise<void>((resolve, reject) => {
    let unread = '';
    const socket = openSocket(url, (bytes, length) => {
      unread += bytes.toString('latin1', 0, length);
      const lines = unread.split('\n');
      unread = lines.pop();
      // The other lines are the head and the sizes of chunks.
      for (const line of lines.filter((each) => each.startsWith('{'))) {
        const { created, events = [] } = JSON.parse(line).result;
        if (created) resolve();
        for (const { kv } of events) onPut(atob(kv.value));
      }
    });
    scope.defer(() => socket.destroy());
    socket.on('error', reject);
    const body = JSON.stringify({ create_request: range });
    socket.write(formatRequest({ method: 'POST', path: '/v3/watch', body }));
  });
}

/** The same exchange as over gRPC, through etcd's JSON gateway, which bare sockets can speak to. */
export async function startEtcdJson(scope: Scope, nodes: number): Promise<() => Promise<void>> {
  const url = await startEtcdServer(scope);
  const connect = (): Connection => Connection.within(scope, url);

  await inBatches([...Array(nodes).keys()], 50, (node) => {
    const connection = connect();
    return watch(scope, url, { key: btoa('zone') }, (zone) =>
      scope.watch(put(connection, `acks/${node}`, String(JSON.parse(zone).version))),
    );
  });

  const caller = connect();
  let version = 0;
  let onAcknowledged = (): void => {};
  const acknowledgements = { key: btoa('acks/'), range_end: btoa('acks0') };
  await watch(
    scope,
    url,
    acknowledgements,
    (value) => Number(value) === version && onAcknowledged(),
  );
  return async () => {
    let confirmed = 0;
    const allConfirmed = new Promise<void>((resolve) => {
      onAcknowledged = () => ++confirmed === nodes && resolve();
    });
    await put(
      caller,
      'zone',
      JSON.stringify({ version: ++version, records: zoneRecords(version) }),
    );
    await allConfirmed;
  };
}
