import { connect, type Socket } from 'node:net';
import { type Reply, ReplyReader } from './reply-reader.ts';
import type { Scope } from './tools.ts';

export interface Send {
  method?: string;
  path: string;
  token?: string;
  /** In place of the usual `Host` and `Content-Type`. */
  headers?: Record<string, string>;
  /** ASCII only. */
  body?: string;
  /** Keep only this many characters of the answer, so that a thousand large ones fit in memory. */
  keep?: number;
}

/** Every socket reads into this one, so that an answer allocates nothing but its text. */
const READ_BUFFER = Buffer.allocUnsafe(256 * 1024);

export function formatRequest({
  method = 'GET',
  path,
  token,
  headers: given,
  body = '',
}: Send): string {
  const authorization = token ? `Authorization: Bearer ${token}\r\n` : '';
  const type = body ? 'Content-Type: application/json\r\n' : '';
  const lines = Object.entries(given ?? {}).map(([name, value]) => `${name}: ${value}\r\n`);
  const length = given?.['content-length'] ? '' : `Content-Length: ${body.length}\r\n`;
  const headers = `${lines.join('') || `Host: 127.0.0.1\r\n${type}`}${authorization}${length}`;
  return `${method} ${path} HTTP/1.1\r\n${headers}\r\n${body}`;
}

export function openSocket(url: string, onBytes: (bytes: Buffer, length: number) => void): Socket {
  const { hostname, port } = new URL(url);
  if (hostname !== '127.0.0.1') throw new Error(`${url} is not a loopback server`);
  function callback(length: number): boolean {
    onBytes(READ_BUFFER, length);
    return true;
  }
  const onread = { buffer: READ_BUFFER, callback };
  return connect({ host: hostname, port: Number(port), noDelay: true, onread });
}

/**
 * One keep-alive connection to a loopback server: the load generator of every HTTP system. It is a
 * bare socket, since `node:http` as a client costs more than the servers that are being measured.
 */
export class Connection {
  readonly #url: string;
  #socket: Socket | null = null;
  #open: { reader: ReplyReader; resolve(reply: Reply): void; reject(error: Error): void } | null =
    null;
  #isClosed = false;

  constructor(url: string) {
    this.#url = url;
  }

  /** One that is closed when the scope ends. */
  static within(scope: Scope, url: string): Connection {
    const connection = new Connection(url);
    scope.defer(() => connection.close());
    return connection;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** One at a time. */
  send(request: Send): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.#open || this.#isClosed) throw new Error('the connection is busy or closed');
      this.#open = { reader: new ReplyReader(request.keep), resolve, reject };
      this.#socket ??= this.#connect();
      this.#socket.write(formatRequest(request), 'latin1');
    });
  }

  /** The answer's text. Anything but a 2xx spoils the measurement, so it throws. */
  async ask(send: Send): Promise<string> {
    const { status, text } = await this.send(send);
    if (status >= 300) throw new Error(`${send.path} answered ${status}: ${text.slice(0, 200)}`);
    return text;
  }

  close(): void {
    this.#isClosed = true;
    this.#socket?.destroy();
  }

  #connect(): Socket {
    const socket = openSocket(this.#url, (bytes, length) => {
      const open = this.#open;
      const reply = open?.reader.take(bytes, length);
      if (!reply) return;
      this.#open = null;
      open.resolve(reply);
    });
    // A close follows every error.
    socket.on('error', () => {});
    socket.on('close', () => {
      this.#open?.reject(socket.errored ?? new Error(`${this.#url} closed the connection`));
      this.#open = null;
      this.#socket = null;
    });
    return socket;
  }
}
