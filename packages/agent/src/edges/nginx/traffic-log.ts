import { CHECK_HEADER, LIMITS, type TrafficReport, type ZoneRollout } from '@tidemark/contracts';

const LOG_LINE = / (trial|control)\.([0-9a-f-]{36}) (\d{3}) (.*)$/;

type Counts = TrafficReport['rollouts'][number];

/** The configuration that served a request names it, so none is counted for the wrong side. */
export function trafficLabelOf({ id, trial }: ZoneRollout): string {
  return `${trial ? 'trial' : 'control'}.${id.replace(/[^0-9a-f-]/g, '')}`;
}

/** For the `http` block. It needs `$tidemark_rollout`, a host's label or nothing. */
export const TRAFFIC_LOG_FORMAT = [
  `map $http_${CHECK_HEADER.replace('-', '_')} $tidemark_counted { "" $tidemark_rollout; default ""; }`,
  "log_format tidemark_traffic '$tidemark_counted $status $proxy_host';",
];

export function trafficLogDirective(address: string): string {
  return `access_log ${address} tidemark_traffic if=$tidemark_counted;`;
}

/** Counts the requests of zones that are in a rollout. */
export class TrafficLog {
  readonly #byLabel = new Map<string, Counts>();

  take(): Counts[] {
    const counts = [...this.#byLabel.values()];
    this.#byLabel.clear();
    return counts;
  }

  add(line: string): void {
    const [, side, rollout_id, status = '', origin] = LOG_LINE.exec(line) ?? [];
    if (!rollout_id || this.#byLabel.size >= LIMITS.trialsPerReport) return;
    const label = `${side}.${rollout_id}`;
    const none = { rollout_id, trial: side === 'trial', requests: 0, errors: 0, blocked: 0 };
    const counts = this.#byLabel.get(label) ?? none;
    counts.requests += 1;
    if (status.startsWith('5')) counts.errors += 1;
    // A 403 that the origin did not give.
    if (status === '403' && origin === '-') counts.blocked += 1;
    this.#byLabel.set(label, counts);
  }
}
