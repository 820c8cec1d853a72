import { type Cursor, parseCursor, type Report, type ReportsUpdate } from '@tidemark/core';
import type { Redis } from 'ioredis';
import { LRUCache } from 'lru-cache';
import { GapCheck } from './gap-check.ts';
import { defineReportScript, type RedisScript } from './script.ts';
import {
  parseConfirmation,
  parseHeartbeat,
  type StoredBatch,
  type StoredExtras,
  type StoredPage,
  type StoredReport,
  UNKNOWN_CURSOR,
} from './stored.ts';

const PAGE_SIZE = 2000;
const NO_REJECTIONS: Report['rejections'] = new Map();
const NO_TRIALS: Report['trials'] = new Map();
const NO_COPIES: Report['wholeCopies'] = new Set();
const NO_CAPABILITIES: Report['capabilities'] = [];

/** How far a reader has read. */
export interface ReadPosition {
  /** The epoch and its last gap. When either changes, what was read before is void. */
  generation: string | null;
  batch: number;
  sequence: number;
}

export const NOTHING_READ: ReadPosition = { generation: null, batch: 0, sequence: 0 };

export interface ReportsRead {
  update: ReportsUpdate;
  position: ReadPosition;
  /** The update is everything, and replaces what was read before. */
  isFullRead: boolean;
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.split('\n');
}

/** Reads what the gateways have recorded. The cost follows the polls since the last read. */
export class ReportReader {
  readonly #gapCheck: GapCheck;
  readonly #forgetNodes: RedisScript<null>;
  readonly #readPage: RedisScript<StoredPage | null>;
  /** Most of a fleet reports the same few cursors. */
  readonly #cursors = new LRUCache<string, Cursor>({ max: 10_000 });

  constructor(redis: Redis) {
    this.#gapCheck = new GapCheck(redis);
    this.#forgetNodes = defineReportScript(redis, 'forget-nodes');
    this.#readPage = defineReportScript(redis, 'read-reports');
  }

  /** Reads until nothing is left, so the result is the store as it was at one instant. */
  async readSince(start: ReadPosition): Promise<ReportsRead> {
    const update: ReportsUpdate = {
      recording: null,
      polls: [],
      confirmations: [],
      oldestSequence: 0,
    };
    const position = { ...start };
    for (;;) {
      await this.#gapCheck.run();
      const { batch, sequence } = position;
      const page = await this.#readPage([batch, start.batch, sequence, PAGE_SIZE]);
      const [epoch, , gapAtMs, gapClockMs, , , lastBatch] = page?.[0] ?? [];
      // The clock alone repeats when Redis starts twice from one copy.
      const generation = page && `${epoch} ${gapAtMs} ${gapClockMs}`;
      if (position.generation !== null && generation !== position.generation) {
        return this.readSince(NOTHING_READ);
      }
      if (Number(lastBatch) < position.batch) {
        await this.#gapCheck.recordRewind();
        return this.readSince(NOTHING_READ);
      }
      position.generation = generation;
      const isLast = !page || this.#addPage(page, update, position);
      if (isLast) return { update, position, isFullRead: start.generation === null };
    }
  }

  async forget(nodeIds: string[]): Promise<void> {
    await this.#forgetNodes(nodeIds);
  }

  /** True for the last page. */
  #addPage(page: StoredPage, update: ReportsUpdate, position: ReadPosition): boolean {
    const [heading, nodeIds, heartbeats, reporterIds, reports, batches] = page;
    const [epoch, sinceMs, gapAtMs, gapClockMs, clockMs, oldestSequence, lastBatch, isLastPage] =
      heading;
    update.recording = {
      epoch,
      sinceMs: Number(sinceMs),
      gap: { atMs: Number(gapAtMs), clockMs: Number(gapClockMs) },
      clockMs: Number(clockMs),
    };
    update.oldestSequence = Number(oldestSequence);

    const reportLines = linesOf(reports);
    const textByNode = new Map(linesOf(reporterIds).map((id, line) => [id, reportLines[line]]));
    // Most of a fleet says the same thing, and shares one report.
    const byText = new Map<string, Report>();
    const heartbeatLines = linesOf(heartbeats);
    for (const [line, nodeId] of nodeIds.entries()) {
      const { heartbeat, extras } = parseHeartbeat(heartbeatLines[line] ?? '');
      const text = textByNode.get(nodeId);
      let report: Report | undefined;
      if (text !== undefined) {
        const key = text + extras;
        report = byText.get(key) ?? this.#report(JSON.parse(text), JSON.parse(extras || '{}'));
        byText.set(key, report);
      }
      update.polls.push({ nodeId, heartbeat, report });
    }
    position.batch = Number(lastBatch);

    for (const batch of batches) position.sequence = this.#addConfirmations(batch, update);
    return isLastPage === 1;
  }

  /** Returns the number of the last. */
  #addConfirmations([id, [, atMs, , text]]: StoredBatch, update: ReportsUpdate): number {
    const lines = linesOf(text);
    let sequence = Number(id.slice('0-'.length)) - lines.length;
    for (const line of lines) {
      const { nodeId, before, after, ended } = parseConfirmation(line);
      sequence += 1;
      update.confirmations.push({
        nodeId,
        sequence,
        atMs: Number(atMs),
        before: before === UNKNOWN_CURSOR ? undefined : this.#cursor(before),
        after: this.#cursor(after),
        ended,
      });
    }
    return sequence;
  }

  #report(stored: StoredReport, extras: StoredExtras): Report {
    const { whole_copies: whole, cleared_cursor = '', cleared_at: atMs } = extras;
    const { cloned_at: sinceMs, cloned_until: untilClockMs } = extras;
    const byZone = stored.rejected.map((rejection) => [rejection.zone_id, rejection] as const);
    const byRollout = stored.trials?.map((trial) => [trial.rollout_id, trial] as const);
    return {
      applied: this.#cursor(stored.applied),
      exceptOrgs: stored.except_orgs && new Set(stored.except_orgs),
      pendingOrgs: stored.pending_orgs && new Set(stored.pending_orgs),
      rejections: byZone.length > 0 ? new Map(byZone) : NO_REJECTIONS,
      trials: byRollout ? new Map(byRollout) : NO_TRIALS,
      error: stored.error,
      agentVersion: stored.agent_version,
      capabilities: stored.capabilities ?? NO_CAPABILITIES,
      capabilitiesTag: stored.capabilities_tag,
      cloned: sinceMs && untilClockMs ? { sinceMs, untilClockMs } : null,
      wholeCopies: whole ? new Set(Object.keys(whole)) : NO_COPIES,
      roles: stored.roles,
      evidence: stored.evidence,
      bundleEvidence: stored.bundle_evidence,
      clearedCursor: atMs === undefined ? null : { cursor: this.#cursor(cleared_cursor), atMs },
    };
  }

  #cursor(text: string): Cursor | null {
    const known = this.#cursors.get(text);
    if (known) return known;
    // A piece of a string keeps the whole of it in memory, and cursors are kept for long.
    const copy = Buffer.from(text).toString();
    const cursor = parseCursor(copy);
    if (cursor) this.#cursors.set(copy, cursor);
    return cursor;
  }
}
