import {
  type ClearedRejection,
  type Cursor,
  parseCursor,
  type Recording,
  type Report,
  type ReportsUpdate,
} from '@tidemark/core';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { REDIS_KEYS, REPORT_KEYS } from './keys.ts';
import { defineScript, type RedisScript } from './script.ts';
import { type StoredReport, type StoredSighting, UNKNOWN_CURSOR } from './stored.ts';

const PAGE_SIZE = 2000;
const NO_REJECTIONS: Report['rejections'] = new Map();
const NONE_CLEARED: readonly ClearedRejection[] = [];

/** How far a reader has read. */
export interface ReadPlace {
  epoch: string | null;
  poll: number;
  sequence: number;
}

export const NOTHING_READ: ReadPlace = { epoch: null, poll: 0, sequence: 0 };

export interface ReportsRead {
  update: ReportsUpdate;
  place: ReadPlace;
  /** The update is everything, and replaces what was read before. */
  isWhole: boolean;
}

type PollRow = [nodeId: string, poll: number, sighting: StoredSighting, StoredReport | null];
type ConfirmationRow = [
  sequence: number,
  nodeId: string,
  atMs: number,
  before: string,
  after: string,
  cleared: ClearedRejection[],
];

interface StoredPage {
  recording: Recording;
  oldestSequence: number;
  polls: PollRow[];
  confirmations: ConfirmationRow[];
}

/** Reads what the gateways have recorded. The cost follows the polls since the last read. */
export class ReportReader {
  readonly #redis: Redis;
  readonly #readPage: RedisScript<string | null>;
  /** Most of a fleet reports the same few cursors. */
  readonly #cursors = new LRUCache<string, Cursor>({ max: 10_000 });

  constructor(redis: Redis) {
    this.#redis = redis;
    this.#readPage = defineScript(redis, 'read-reports', REPORT_KEYS);
  }

  /** Reads until nothing is left, so the result is the store as it was at one instant. */
  async readSince(start: ReadPlace): Promise<ReportsRead> {
    const update: ReportsUpdate = {
      recording: null,
      polls: [],
      confirmations: [],
      oldestSequence: 0,
    };
    const place = { ...start };
    for (;;) {
      const text = await this.#readPage([place.poll, start.poll, place.sequence, PAGE_SIZE]);
      const page: StoredPage | null = text === null ? null : JSON.parse(text);
      const epoch = page?.recording.epoch ?? null;
      if (place.epoch !== null && epoch !== place.epoch) return this.readSince(NOTHING_READ);
      place.epoch = epoch;
      if (page) this.#addPage(page, update, place);
      const isLast = !page || Math.max(page.polls.length, page.confirmations.length) < PAGE_SIZE;
      if (isLast) return { update, place, isWhole: start.epoch === null };
    }
  }

  async forget(nodeIds: string[]): Promise<void> {
    await this.#redis
      .multi()
      .zrem(REDIS_KEYS.polls, nodeIds)
      .hdel(REDIS_KEYS.sightings, ...nodeIds)
      .hdel(REDIS_KEYS.reports, ...nodeIds)
      .exec();
  }

  #addPage(page: StoredPage, update: ReportsUpdate, place: ReadPlace): void {
    update.recording = page.recording;
    update.oldestSequence = page.oldestSequence;
    for (const [nodeId, poll, stored, report] of page.polls) {
      const sighting = {
        atMs: stored.at,
        clockMs: stored.clock,
        clonedAtMs: stored.cloned_at ?? null,
      };
      update.polls.push({
        nodeId,
        sighting,
        report: report ? this.#report(report, stored) : undefined,
      });
      place.poll = poll;
    }
    for (const [sequence, nodeId, atMs, before, after, cleared] of page.confirmations) {
      update.confirmations.push({
        nodeId,
        sequence,
        atMs,
        before: before === UNKNOWN_CURSOR ? undefined : this.#cursor(before),
        after: this.#cursor(after),
        cleared: cleared.length > 0 ? cleared : NONE_CLEARED,
      });
      place.sequence = sequence;
    }
  }

  #report(stored: StoredReport, sighting: StoredSighting): Report {
    const { offered_from: from, offered_to: to, lapsed = '', lapsed_at: atMs } = sighting;
    const byZone = stored.rejected.map((rejection) => [rejection.zone_id, rejection] as const);
    return {
      applied: this.#cursor(stored.applied),
      rejections: byZone.length > 0 ? new Map(byZone) : NO_REJECTIONS,
      error: stored.error,
      agentVersion: stored.agent_version,
      offered: from === undefined || to === undefined ? null : { from, to },
      lapsed: atMs === undefined ? null : { cursor: this.#cursor(lapsed), atMs },
    };
  }

  #cursor(text: string): Cursor | null {
    const known = this.#cursors.get(text);
    if (known) return known;
    const cursor = parseCursor(text);
    if (cursor) this.#cursors.set(text, cursor);
    return cursor;
  }
}
