import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { LIMITS, type TrafficReport, type ZoneRollout } from '@tidemark/contracts';
import { CHECK_HEADER } from './check-request.ts';

const LOG_LINE = / (trial|control)\.([0-9a-f-]{36}) (\d{3}) (.*)$/;
const RECEIVE_BUFFER_BYTES = 4 * 1024 * 1024;

type Counts = TrafficReport['rollouts'][number];

/** The configuration that served a request names it, so none is counted for the wrong side. */
export function trafficLabelOf({ id, trial }: ZoneRollout): string {
  return `${trial ? 'trial' : 'control'}.${id.replace(/[^0-9a-f-]/g, '')}`;
}

/** For the `http` block. It needs `$tidemark_rollout`, a host's label or nothing. */
export const TRAFFIC_LOG_FORMAT = [
  `map $http_${CHECK_HEADER.replace('-', '_')} $tidemark_counted { "" $tidemark_rollout; default ""; }`,
  "log_format tidemark_traffic '$tidemark_counted $status $upstream_status';",
];

export function trafficLogDirective(port: number): string {
  return `access_log syslog:server=127.0.0.1:${port},nohostname tidemark_traffic if=$tidemark_counted;`;
}

/** Counts the lines that nginx sends over UDP, which never makes a request wait for the agent. */
export class TrafficLog {
  #socket: Socket | null = null;
  readonly #byLabel = new Map<string, Counts>();

  /** Returns the port. */
  async listen(): Promise<number> {
    if (!this.#socket) {
      const socket = createSocket({ type: 'udp4', recvBufferSize: RECEIVE_BUFFER_BYTES });
      socket.on('message', (message) => this.#count(message.toString('latin1')));
      await once(socket.bind(0, '127.0.0.1'), 'listening');
      this.#socket = socket.on('error', () => {});
    }
    return this.#socket.address().port;
  }

  take(): Counts[] {
    const counts = [...this.#byLabel.values()];
    this.#byLabel.clear();
    return counts;
  }

  close(): void {
    this.#socket?.close();
    this.#socket = null;
  }

  #count(line: string): void {
    const [, side, rollout_id, status = '', originStatus] = LOG_LINE.exec(line) ?? [];
    if (!rollout_id || this.#byLabel.size >= LIMITS.trialsPerReport) return;
    const label = `${side}.${rollout_id}`;
    const none = { rollout_id, trial: side === 'trial', requests: 0, errors: 0, blocked: 0 };
    const counts = this.#byLabel.get(label) ?? none;
    counts.requests += 1;
    if (status.startsWith('5')) counts.errors += 1;
    // A 403 that the origin did not give.
    if (status === '403' && originStatus === '-') counts.blocked += 1;
    this.#byLabel.set(label, counts);
  }
}
