import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Page } from '@tidemark/core';
import { LRUCache } from 'lru-cache';
import type { ZoneBodies } from './zone-bodies.ts';

const CACHE_BYTES = 96 * 1024 * 1024;
const CACHE_MS = 5000;
const WORTH_COMPRESSING_BYTES = 4096;
const COMMA = Buffer.from(',');
const CLOSING = Buffer.from(']}');

/** A `PollAnswer`, serialised. */
export class Answer {
  readonly json: Buffer;
  #gzipped: Promise<Buffer> | null = null;

  constructor(json: Buffer) {
    this.json = json;
  }

  get isWorthCompressing(): boolean {
    return this.json.length >= WORTH_COMPRESSING_BYTES;
  }

  gzipped(): Promise<Buffer> {
    this.#gzipped ??= promisify(gzip)(this.json, { level: 3 });
    return this.#gzipped;
  }
}

function keyOf({ cursor, reset, zones, removed }: Page): string {
  return `${cursor} ${reset} ${zones.map((zone) => zone.revision)} ${removed}`;
}

/** Serialises and compresses an answer once, for all the nodes that are due the same page. */
export class Answers {
  readonly #bodies: ZoneBodies;
  readonly #pollIntervalSeconds: number;
  readonly #building = new Map<string, Promise<Answer | null>>();
  readonly #cache = new LRUCache<string, Answer>({
    max: 2000,
    maxSize: CACHE_BYTES,
    sizeCalculation: (answer, key) => answer.json.length + key.length,
    ttl: CACHE_MS,
    ttlAutopurge: true,
  });

  constructor(bodies: ZoneBodies, pollIntervalMs: number) {
    this.#bodies = bodies;
    this.#pollIntervalSeconds = pollIntervalMs / 1000;
  }

  /** Null when config no longer has one of the page's versions. */
  for(page: Page): Answer | Promise<Answer | null> {
    const key = keyOf(page);
    const held = this.#cache.get(key) ?? this.#building.get(key);
    if (held) return held;
    const built = this.#build(key, page).finally(() => this.#building.delete(key));
    this.#building.set(key, built);
    return built;
  }

  async #build(key: string, { cursor, reset, more, zones, removed }: Page): Promise<Answer | null> {
    const bodies = await this.#bodies.of(zones);
    if (!bodies) return null;
    const poll_interval_seconds = this.#pollIntervalSeconds;
    const fields = JSON.stringify({ cursor, reset, more, removed, poll_interval_seconds });
    const opening = Buffer.from(`${fields.slice(0, -1)},"zones":[`);
    const list = bodies.flatMap((body) => [COMMA, body]).slice(1);
    const answer = new Answer(Buffer.concat([opening, ...list, CLOSING]));
    this.#cache.set(key, answer);
    return answer;
  }
}
