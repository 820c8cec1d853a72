import {
  CHECK_HEADER,
  LIMITS,
  MISDIRECTED,
  type TrafficCounts,
  type TrafficReport,
  type ZoneRollout,
} from '@tidemark/contracts';
import { noRequests, sumOf } from '@tidemark/core';
import { LRUCache } from 'lru-cache';
import { Newcomers } from './newcomers.ts';

const LOG_LINE = / ([0-9a-f-]{36}) (?:(trial|control)\.([0-9a-f-]{36}))?(\+?) (\d{3}) (\S*) (\S+)$/;
const MINUTE_MS = 60_000;
const PAST_MINUTES = 5;
const MOST_ZONES = 5000;
/** The edge's own sign that a connection is stale, and nginx's for a visitor who has left. */
const NO_REFUSALS = [MISDIRECTED, 499];

type Counts = TrafficReport['rollouts'][number];

interface ZoneTraffic {
  newcomers: Newcomers;
  /** The sampled requests that met no trial, by minute. */
  past: Map<number, TrafficCounts>;
  lastTrialId?: string;
}

/** The configuration that served a request names it, so none is counted for the wrong side. */
export function trafficLabelOf({ id, trial }: ZoneRollout): string {
  return `${trial ? 'trial' : 'control'}.${id.replace(/[^0-9a-f-]/g, '')}`;
}

/**
 * For the `http` block. It needs `$tidemark_rollout`, a host's label or nothing. Outside a rollout
 * one request in 16 is logged, so that a node can be compared with its own past.
 */
export const TRAFFIC_LOG_FORMAT = [
  'map $request_id $tidemark_sampled { ~^0 +; default ""; }',
  `map $http_${CHECK_HEADER.replace('-', '_')} $tidemark_counted { "" $tidemark_rollout$tidemark_sampled; default ""; }`,
  "log_format tidemark_traffic '$tidemark_zone_id $tidemark_counted $status $proxy_host $remote_addr';",
];

export function trafficLogDirective(address: string): string {
  return `access_log ${address} tidemark_traffic if=$tidemark_counted;`;
}

function countsOf(status: number, origin: string): Required<TrafficCounts> {
  // A 403 that the origin did not give.
  const isBlocked = status === 403 && origin === '-';
  const isRefused = status >= 400 && status < 500 && !isBlocked && !NO_REFUSALS.includes(status);
  return {
    requests: 1,
    errors: Number(status >= 500),
    blocked: Number(isBlocked),
    refused: Number(isRefused),
  };
}

/** Counts the requests of zones that are in a rollout. */
export class TrafficLog {
  readonly #byLabel = new Map<string, Counts>();
  readonly #byZone = new LRUCache<string, ZoneTraffic>({ max: MOST_ZONES });

  take(): Counts[] {
    const counts = [...this.#byLabel.values()];
    this.#byLabel.clear();
    return counts;
  }

  add(line: string): void {
    const [, zoneId, side, rollout_id, isSampled, status, origin = '', address = ''] =
      LOG_LINE.exec(line) ?? [];
    if (!zoneId) return;
    const zone: ZoneTraffic = this.#byZone.get(zoneId) ?? {
      newcomers: new Newcomers(),
      past: new Map(),
    };
    this.#byZone.set(zoneId, zone);
    const request = countsOf(Number(status), origin);
    const trial = side === 'trial';
    const visit = { address, rolloutId: rollout_id, isTrial: trial, atMs: performance.now() };
    const added = zone.newcomers.count(visit, request);
    if (!added) return;
    // A trial keeps the past that it began with.
    if (!trial || zone.lastTrialId !== rollout_id) forgetOld(zone.past);
    if (trial) zone.lastTrialId = rollout_id;
    else if (isSampled) addToPast(zone.past, request);

    if (!rollout_id || this.#byLabel.size >= LIMITS.trialsPerReport) return;
    const label = `${side}.${rollout_id}`;
    const counts = this.#byLabel.get(label) ?? {
      rollout_id,
      trial,
      ...noRequests(),
      before: sumOf(zone.past.values()),
    };
    this.#byLabel.set(label, { ...counts, ...sumOf([counts, added]) });
  }
}

function currentMinute(): number {
  return Math.floor(performance.now() / MINUTE_MS);
}

function addToPast(past: ZoneTraffic['past'], request: TrafficCounts): void {
  const minute = currentMinute();
  past.set(minute, sumOf([past.get(minute) ?? noRequests(), request]));
}

function forgetOld(past: ZoneTraffic['past']): void {
  const oldest = currentMinute() - PAST_MINUTES;
  for (const minute of past.keys()) if (minute < oldest) past.delete(minute);
}
