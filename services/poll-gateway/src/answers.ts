import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGzip } from 'node:zlib';
import { NODE_PROTOCOL } from '@tidemark/contracts';
import { LRUCache } from 'lru-cache';
import type { Plan } from './plans.ts';
import { WORTH_NOT_COPYING_BYTES, type ZoneBodies } from './zone-bodies.ts';

const CACHE_BYTES = 96 * 1024 * 1024;
const CACHE_MS = 5000;
const WORTH_COMPRESSING_BYTES = 4096;
const COMMA = Buffer.from(',');
const ACCEPTS_GZIP = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/;

/** A `PollAnswer`, serialised. Every node's socket is given the same buffers. */
export class Answer {
  readonly length: number;
  readonly #parts: Buffer[];
  #gzipped: Promise<Buffer> | null = null;

  constructor(parts: Buffer[]) {
    this.length = parts.reduce((sum, part) => sum + part.length, 0);
    // One write is quicker than many, but a large zone is not worth a second copy.
    const hasLargePart = parts.some((part) => part.length > WORTH_NOT_COPYING_BYTES);
    this.#parts = hasLargePart ? parts : [Buffer.concat(parts)];
  }

  async sendTo(response: ServerResponse): Promise<void> {
    const accepted = response.req.headers['accept-encoding'] ?? '';
    if (this.length < WORTH_COMPRESSING_BYTES || !ACCEPTS_GZIP.test(accepted)) {
      send(response, this.#parts, this.length);
      return;
    }
    this.#gzipped ??= buffer(Readable.from(this.#parts).pipe(createGzip({ level: 3 })));
    const gzipped = await this.#gzipped;
    response.setHeader('content-encoding', 'gzip');
    send(response, [gzipped], gzipped.length);
  }
}

function send(response: ServerResponse, parts: Buffer[], length: number): void {
  response.writeHead(200, { 'content-type': 'application/json', 'content-length': length });
  for (const part of parts.slice(0, -1)) response.write(part);
  response.end(parts.at(-1));
}

function listField(name: string, items: Buffer[]): Buffer[] {
  const separated = items.flatMap((item) => [COMMA, item]).slice(1);
  return [Buffer.from(`,"${name}":[`), ...separated, Buffer.from(']')];
}

/** Serialises and compresses an answer once, for all the nodes that are due the same page. */
export class Answers {
  readonly #bodies: ZoneBodies;
  readonly #pollIntervalSeconds: number;
  readonly #building = new Map<string, Promise<Answer | null>>();
  readonly #cache = new LRUCache<string, Answer>({
    max: 2000,
    maxSize: CACHE_BYTES,
    sizeCalculation: (answer, key) => answer.length + key.length,
    ttl: CACHE_MS,
    ttlAutopurge: true,
  });

  constructor(bodies: ZoneBodies, pollIntervalMs: number) {
    this.#bodies = bodies;
    this.#pollIntervalSeconds = pollIntervalMs / 1000;
  }

  /** Null when config no longer has one of the page's versions. */
  for(plan: Plan): Answer | Promise<Answer | null> {
    const { key } = plan;
    const cached = this.#cache.get(key) ?? this.#building.get(key);
    if (cached) return cached;
    const built = this.#build(plan).finally(() => this.#building.delete(key));
    this.#building.set(key, built);
    return built;
  }

  async #build(plan: Plan): Promise<Answer | null> {
    const { key, cursor, reset, more, zones, removed, maintenance, wasDrained } = plan;
    const bodies = await this.#bodies.of(zones);
    if (!bodies) return null;
    const poll_interval_seconds = this.#pollIntervalSeconds;
    const fields = JSON.stringify({
      protocol: NODE_PROTOCOL,
      cursor,
      reset,
      more,
      removed,
      poll_interval_seconds,
      maintenance,
      was_drained: wasDrained,
    });
    const answer = new Answer([
      Buffer.from(fields.slice(0, -1)),
      ...listField('zones', bodies.whole),
      ...(bodies.deltas.length > 0 ? listField('deltas', bodies.deltas) : []),
      Buffer.from('}'),
    ]);
    this.#cache.set(key, answer);
    return answer;
  }
}
