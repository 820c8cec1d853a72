import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import {
  type Check,
  type Maintenance,
  type PollAnswer,
  PollRequest,
  routes,
  TrafficReport,
  WafReport,
  type ZoneBody,
} from '@tidemark/contracts';
import { onTestFinished } from 'vitest';

const HANG_MS = 90_000;

export interface Reply {
  status: number;
  body: unknown;
}

export function zone(name: string, changes: Partial<ZoneBody> = {}): ZoneBody {
  return {
    zone_id: randomUUID(),
    name,
    version: 1,
    settings: { waf_level: 'off', origin: null },
    records: [{ name: 'www', type: 'A', ttl: 300, content: ['192.0.2.1'] }],
    ...changes,
  };
}

/** The zone's next version, with one TXT record besides its first. */
export function edited(previous: ZoneBody, note: string): ZoneBody {
  const records = [
    ...previous.records.slice(0, 1),
    { name: '@', type: 'TXT', ttl: 300, content: [note] },
  ];
  return { ...previous, version: previous.version + 1, records };
}

/** The check that a rollout gets when it is given none. */
export function defaultCheck({ name }: ZoneBody): Check {
  return { host: name, path: '/', status: null, compare: true };
}

/** The zone as a node in a rollout's wave gets it: the same version, with the edits on top. */
export function onTrial(
  desired: ZoneBody,
  edits: Partial<ZoneBody> = {},
  checks = [defaultCheck(desired)],
) {
  const rollout = { id: randomUUID(), trial: true, checks, interval_seconds: 0.05 };
  return { ...desired, ...edits, version: desired.version, rollout };
}

/** A gateway that a test can make say what the real one says only in a fault, or never. */
export class ScriptedGateway {
  readonly polls: PollRequest[] = [];
  readonly wafEvents: WafReport['events'] = [];
  readonly traffic: TrafficReport['rollouts'] = [];
  /** Answers in the gateway's place, unless it gives null. */
  intercept: (poll: PollRequest, token: string) => Reply | null = () => null;
  intervalSeconds = 1;
  url = '';
  cursor = randomUUID();
  readonly #history = new Map<string, Map<string, ZoneBody>>([[this.cursor, new Map()]]);
  readonly #watchers = new Set<(poll: PollRequest) => void>();
  readonly #held = new Set<() => void>();
  #maintenance: Maintenance | undefined;

  static async start(tls?: { cert: Buffer; key: Buffer }): Promise<ScriptedGateway> {
    const gateway = new ScriptedGateway();
    const server = tls ? createTlsServer(tls) : createServer();
    server.on('request', async (request, response) => {
      const body = await text(request).catch(() => null);
      const token = request.headers.authorization?.slice('Bearer '.length) ?? '';
      if (!body) return;
      if (request.url === routes.reportTraffic.path) {
        gateway.traffic.push(...TrafficReport.parse(JSON.parse(body)).rollouts);
        response.writeHead(204).end();
      } else if (request.url === routes.reportWafEvents.path) {
        gateway.wafEvents.push(...WafReport.parse(JSON.parse(body)).events);
        response.writeHead(204).end();
      } else {
        gateway.#serve(PollRequest.parse(JSON.parse(body)), token, response);
      }
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    gateway.url = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
    onTestFinished(() => void server.close().closeAllConnections());
    return gateway;
  }

  /** Makes these zones the node's whole configuration. */
  publish(zones: ZoneBody[]): string {
    this.cursor = randomUUID();
    this.#history.set(this.cursor, new Map(zones.map((body) => [body.zone_id, body])));
    for (const release of this.#held) release();
    return this.cursor;
  }

  /** Like `publish`, but every earlier cursor becomes foreign. */
  restore(zones: ZoneBody[]): string {
    this.#history.clear();
    return this.publish(zones);
  }

  setDrained(isDrained: boolean): void {
    this.#maintenance = isDrained ? { until: '2100-01-01T00:00:00.000Z', reason: null } : undefined;
    this.publish([...this.#history.get(this.cursor).values()]);
  }

  /** The first poll from now on that matches, the instant that it arrives. */
  next(matches: (poll: PollRequest) => unknown = () => true): Promise<PollRequest> {
    return new Promise((resolve, reject) => {
      const watch = (poll: PollRequest): void => {
        if (!matches(poll)) return;
        clearTimeout(timer);
        this.#watchers.delete(watch);
        resolve(poll);
      };
      const giveUp = () =>
        reject(new Error(`the last poll was ${JSON.stringify(this.polls.at(-1))}`));
      const timer = setTimeout(giveUp, HANG_MS).unref();
      this.#watchers.add(watch);
    });
  }

  /** Publishes, and gives the poll that confirms it. */
  confirmed(zones: ZoneBody[]): Promise<PollRequest> {
    const cursor = this.publish(zones);
    return this.next((poll) => poll.applied === cursor);
  }

  answer(fields: Partial<PollAnswer>): Reply {
    const empty = { cursor: this.cursor, reset: false, more: false, zones: [], removed: [] };
    return {
      status: 200,
      body: { ...empty, protocol: 2, poll_interval_seconds: this.intervalSeconds, ...fields },
    };
  }

  #serve(poll: PollRequest, token: string, response: ServerResponse): void {
    this.polls.push(poll);
    for (const watch of this.#watchers) watch(poll);
    const send = ({ status, body }: Reply): void => {
      response
        .writeHead(status, { 'content-encoding': 'gzip' })
        .end(gzipSync(JSON.stringify(body)));
    };
    const from = poll.after ?? poll.applied ?? '';
    const scripted = this.intercept(poll, token);
    if (scripted || from !== this.cursor) {
      send(scripted ?? this.#changesSince(from));
      return;
    }
    const release = (): void => {
      clearTimeout(timer);
      this.#held.delete(release);
      send(this.#changesSince(from));
    };
    const timer = setTimeout(release, (poll.wait ?? 0) * 1000).unref();
    this.#held.add(release);
  }

  #changesSince(cursor: string): Reply {
    const before = this.#history.get(cursor);
    const now = this.#history.get(this.cursor) ?? new Map<string, ZoneBody>();
    return this.answer({
      maintenance: this.#maintenance,
      reset: before === undefined,
      zones: [...now.values()].filter((body) => before?.get(body.zone_id) !== body),
      removed: [...(before?.keys() ?? [])].filter((id) => !now.has(id)),
    });
  }
}
