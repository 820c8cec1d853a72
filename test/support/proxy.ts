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
  /** Sends new connections to another server. Open ones stay where they are. */
  leadTo(targetUrl: string): void;
  close(): void;
}

function addressOf(targetUrl: string): { host: string; port: number } {
  const { hostname, port } = new URL(targetUrl);
  if (hostname !== LOOPBACK) throw new Error(`${hostname} is not ${LOOPBACK}.`);
  return { host: LOOPBACK, port: Number(port) };
}

/** Stands between a client and a server on this machine. */
export async function startProxy(targetUrl: string): Promise<TcpProxy> {
  const url = new URL(targetUrl);
  let target = addressOf(targetUrl);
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
    const upstream = connect({ ...target, noDelay: true, allowHalfOpen: true });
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
    leadTo(otherUrl) {
      target = addressOf(otherUrl);
    },
    close() {
      cut();
      server.close();
    },
  };
}
