import { createSocket, type RemoteInfo, type Socket as UdpSocket } from 'node:dgram';
import { once, setMaxListeners } from 'node:events';
import { createServer, isIPv6, type Server, type Socket } from 'node:net';
import { type Endpoint, LIMITS } from '@tidemark/contracts';
import { readFrames, toFrame } from './frames.ts';
import type { Peer } from './responses.ts';

/** For a client to send a whole request, or to take one message. */
const PATIENCE_MS = 10_000;

/** Gives the messages that answer one. It may give none. */
export type Respond = (bytes: Uint8Array, peer: Peer) => AsyncIterable<Uint8Array>;

/** DNS on one port, over UDP and TCP. It bounds what strangers can hold open. */
export class DnsServer {
  readonly #respond: Respond;
  readonly #onError: (error: unknown) => void;
  readonly #udp: UdpSocket;
  readonly #tcp: Server;
  readonly #connectionsByAddress = new Map<string, Set<Socket>>();
  /** Those whose client is waited for, the longest first. */
  readonly #idle = new Set<Socket>();
  readonly #closed = new AbortController();
  #openDatagrams = 0;
  #connections = 0;

  private constructor(host: string, respond: Respond, onError: (error: unknown) => void) {
    setMaxListeners(0, this.#closed.signal);
    this.#respond = respond;
    this.#onError = onError;
    this.#udp = createSocket(isIPv6(host) ? 'udp6' : 'udp4');
    this.#udp.on('message', (bytes, sender) => this.#serveDatagram(bytes, sender).catch(onError));
    this.#tcp = createServer({ noDelay: true }, (socket) => this.#accept(socket));
  }

  static async listen(
    { host, port }: Endpoint,
    respond: Respond,
    onError: (error: unknown) => void,
  ): Promise<DnsServer> {
    const server = new DnsServer(host, respond, onError);
    try {
      await once(server.#udp.bind(port, host), 'listening');
      await once(server.#tcp.listen({ host, port }), 'listening');
    } catch (error) {
      await server.close();
      throw error;
    }
    server.#udp.on('error', onError);
    server.#tcp.on('error', onError);
    return server;
  }

  /** From the server's own address, which is the one that secondaries allow. It may be lost. */
  send(bytes: Uint8Array, { host, port }: Endpoint): void {
    if (this.#closed.signal.aborted) return;
    const needsMapping = this.#udp.address().family === 'IPv6' && !isIPv6(host);
    this.#udp.send(bytes, port, needsMapping ? `::ffff:${host}` : host, () => {});
  }

  async close(): Promise<void> {
    this.#closed.abort();
    for (const sockets of this.#connectionsByAddress.values())
      for (const socket of sockets) socket.destroy();
    await Promise.all(
      [this.#udp, this.#tcp].map(
        (each) => new Promise<unknown>((resolve) => each.close(() => resolve(null))),
      ),
    );
  }

  async #serveDatagram(bytes: Uint8Array, { address, port }: RemoteInfo): Promise<void> {
    if (this.#openDatagrams >= LIMITS.dnsOpenDatagrams || port === 0) return;
    this.#openDatagrams += 1;
    try {
      const peer = { address, transport: 'udp', signal: this.#closed.signal } as const;
      for await (const response of this.#respond(bytes, peer))
        this.send(response, { host: address, port });
    } finally {
      this.#openDatagrams -= 1;
    }
  }

  /** A newcomer displaces an idle client, or strangers could hold every place. */
  #makeRoom(): boolean {
    if (this.#connections < LIMITS.dnsConnections) return true;
    const [longest] = this.#idle;
    longest?.destroy();
    return longest !== undefined && this.#idle.delete(longest);
  }

  #accept(socket: Socket): void {
    const { remoteAddress: address = '' } = socket.on('error', () => {});
    const open = this.#connectionsByAddress.get(address) ?? new Set();
    if (open.size >= LIMITS.dnsConnectionsPerAddress || !this.#makeRoom()) {
      socket.destroy();
      return;
    }
    this.#connectionsByAddress.set(address, open.add(socket));
    this.#connections += 1;
    const gone = new AbortController();
    socket.once('close', () => {
      gone.abort();
      this.#connections -= 1;
      open.delete(socket);
      if (open.size === 0) this.#connectionsByAddress.delete(address);
    });
    this.#serveConnection(socket, { address, transport: 'tcp', signal: gone.signal }).catch(
      (error) => {
        if (!socket.destroyed) this.#onError(error);
        socket.destroy();
      },
    );
  }

  /** One request at a time. The client's time runs only while it is the one that is waited for. */
  async #serveConnection(socket: Socket, peer: Peer): Promise<void> {
    const idle = this.#idle;
    async function awaitClient<Result>(step: Promise<Result>): Promise<Result> {
      idle.add(socket);
      const timer = setTimeout(() => socket.destroy(), PATIENCE_MS);
      return step.finally(() => {
        clearTimeout(timer);
        idle.delete(socket);
      });
    }
    const requests = readFrames(socket);
    for (;;) {
      const next = await awaitClient(requests.next());
      if (next.done) return;
      for await (const response of this.#respond(next.value, peer)) {
        if (socket.destroyed) return;
        await awaitClient(new Promise((resolve) => socket.write(toFrame(response), resolve)));
      }
    }
  }
}
