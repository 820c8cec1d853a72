import { Agent, request } from 'node:http';

export interface Reply {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

export interface Send {
  method?: string;
  path: string;
  token?: string;
  body?: string;
  /** Keep only this many characters of the answer, so that a thousand large ones fit in memory. */
  keep?: number;
}

/** Leaves out the system calls that an agent makes each time a socket is put by and reused. */
class LeanAgent extends Agent {
  override keepSocketAlive(): boolean {
    return true;
  }
}

/** One keep-alive connection to a loopback server: the load generator of every HTTP system. */
export class Connection {
  readonly #agent = new LeanAgent({ keepAlive: true, maxSockets: 1 });
  readonly #port: number;
  #isClosed = false;

  constructor(url: string) {
    const { hostname, port } = new URL(url);
    if (hostname !== '127.0.0.1') throw new Error(`${url} is not a loopback server`);
    this.#port = Number(port);
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  send({ method = 'GET', path, token, body, keep = Infinity }: Send): Promise<Reply> {
    const headers = {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(body && { 'content-type': 'application/json' }),
    };
    const options = {
      host: '127.0.0.1',
      port: this.#port,
      agent: this.#agent,
      method,
      path,
      headers,
    };
    return new Promise((resolve, reject) => {
      const outgoing = request(options, (response) => {
        let text = '';
        response.on('data', (bytes: Buffer) => {
          if (text.length < keep) text += bytes.toString('latin1', 0, Math.min(keep, bytes.length));
        });
        response.on('end', () =>
          resolve({ status: response.statusCode ?? 0, headers: response.headers, text }),
        );
        response.on('error', reject);
      });
      outgoing.on('error', reject).end(body);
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
    this.#agent.destroy();
  }
}
