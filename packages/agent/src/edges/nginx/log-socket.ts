import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

const RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024;

/** Takes the lines that nginx logs over UDP, which never makes a request wait for the agent. */
export class LogSocket {
  readonly #onLine: (line: string) => void;
  #socket: Socket | null = null;

  constructor(onLine: (line: string) => void) {
    this.#onLine = onLine;
  }

  /** Returns the address as nginx's log directives take it. */
  async listen(): Promise<string> {
    if (!this.#socket) {
      const socket = createSocket({ type: 'udp4', recvBufferSize: RECEIVE_BUFFER_BYTES });
      socket.on('message', (message) => this.#onLine(message.toString('latin1')));
      await once(socket.bind(0, '127.0.0.1'), 'listening');
      this.#socket = socket.on('error', () => {});
    }
    return `syslog:server=127.0.0.1:${this.#socket.address().port},nohostname`;
  }

  close(): void {
    this.#socket?.close();
    this.#socket = null;
  }
}
