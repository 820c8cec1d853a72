import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

const LOOPBACK = '127.0.0.1';

export interface TcpProxy {
  /** The target's URL, with the proxy's port. */
  url: string;
  /** Drops every connection, and each new one, until `heal`. */
  cut(): void;
  /** Keeps connections open and passes nothing. What was sent meanwhile arrives on `heal`. */
  stall(): void;
  heal(): void;
  close(): void;
}

/** Stands between a client and a server on this machine. */
export async function startProxy(targetUrl: string): Promise<TcpProxy> {
  const url = new URL(targetUrl);
  if (url.hostname !== LOOPBACK) throw new Error(`${url.hostname} is not ${LOOPBACK}.`);
  const target = { host: LOOPBACK, port: Number(url.port), noDelay: true, allowHalfOpen: true };
  const sockets = new Set<Socket>();
  const heldBack: (() => void)[] = [];
  let state: 'open' | 'cut' | 'stalled' = 'open';

  function pass(step: () => void): void {
    if (state === 'stalled') heldBack.push(step);
    else step();
  }

  function forward(from: Socket, to: Socket): void {
    sockets.add(from);
    from.on('data', (bytes) => pass(() => to.write(bytes)));
    from.on('end', () => pass(() => to.end()));
    from.on('error', () => pass(() => to.destroy()));
    from.on('close', () => sockets.delete(from));
  }

  function cut(): void {
    state = 'cut';
    heldBack.length = 0;
    for (const socket of sockets) socket.destroy();
  }

  const server = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    if (state === 'cut') return void client.destroy();
    const upstream = connect(target);
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(server.listen(0, LOOPBACK), 'listening');
  url.port = String((server.address() as AddressInfo).port);

  return {
    url: url.href.replace(/\/$/, ''),
    cut,
    stall() {
      state = 'stalled';
    },
    heal() {
      state = 'open';
      for (const step of heldBack.splice(0)) step();
    },
    close() {
      cut();
      server.close();
    },
  };
}
