import type { WafReport } from '@tidemark/contracts';
import { desiredVersionOf, type LogIndex, type NodeEntry } from '@tidemark/core';
import type { Loops } from '@tidemark/runtime';
import { type StoredWafEvent, storeWafEvents } from '@tidemark/waf-events';
import type { Redis } from 'ioredis';

const WRITE_EVERY_MS = 500;
// Polls share Redis, so what a flood sends beyond these is dropped.
const EVENTS_PER_ZONE_AND_WRITE = 100;
const EVENTS_PER_WRITE = 5000;

/** Collects the nodes' WAF events, and writes them a batch at a time. */
export class WafEventWriter {
  readonly #redis: Redis;
  #byZone = new Map<string, StoredWafEvent[]>();
  #count = 0;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  start(loops: Loops): void {
    loops.start({ task: 'store WAF events', everyMs: WRITE_EVERY_MS }, () => this.#write());
  }

  /** Only for zones that the node is meant to serve. */
  add(index: LogIndex, node: NodeEntry, report: WafReport): void {
    for (const { zone_id, ...match } of report.events) {
      const events = this.#byZone.get(zone_id) ?? [];
      const isFull = events.length >= EVENTS_PER_ZONE_AND_WRITE || this.#count >= EVENTS_PER_WRITE;
      // An exclusion made from a part of a request's events would leave it blocked.
      if (isFull && events.at(-1)?.request_id !== match.request_id) continue;
      if (!desiredVersionOf(index.zones.byId(zone_id), node)) continue;
      events.push({ ...match, atMs: Date.now(), node: node.name });
      this.#byZone.set(zone_id, events);
      this.#count += 1;
    }
  }

  async #write(): Promise<void> {
    const byZone = this.#byZone;
    this.#byZone = new Map();
    this.#count = 0;
    if (byZone.size > 0) await storeWafEvents(this.#redis, byZone);
  }
}
