import {
  type Cursor,
  canResume,
  type Evidence,
  FleetReports,
  type LogEntry,
  LogIndex,
  moveToPools,
  type NodeEntry,
  type Page,
  parseCursor,
  parsePageCursor,
  planPage,
  type Report,
  type SubjectState,
  type ZoneEntry,
} from '@tidemark/core';

export const TIMING = { pollIntervalMs: 30_000, laggingAfterMs: 60_000, offlineAfterMs: 180_000 };

/** The real rules, fed as config and a gateway would feed them, with time under the test's control. */
export class Simulation {
  nowMs = 1_000_000;
  index: LogIndex;
  readonly reports = new FleetReports();
  readonly #log: LogEntry[] = [];
  #sequence = 0;

  constructor(window = 100_000) {
    this.index = new LogIndex({ head: { revision: 0, mark: '' }, floor: 0, window, entries: [] });
  }

  evidence(): Evidence {
    this.#record({});
    return {
      index: this.index,
      reports: this.reports,
      reportsRevision: this.index.head.revision,
      timing: TIMING,
      nowMs: this.nowMs,
    };
  }

  zone(id: string) {
    return this.#log.findLast((entry) => entry.id === id) as ZoneEntry;
  }

  node(id: string) {
    return this.#log.findLast((entry) => entry.id === id) as NodeEntry;
  }

  changeZone(id: string, pools: string[], deleted = false) {
    const version = (this.zone(id)?.version ?? 0) + 1;
    const stints = moveToPools(this.zone(id)?.stints ?? [], pools, { ...this.#next(), version });
    const fixed = { kind: 'zone', orgId: 'org', name: id, sizeBytes: 100 } as const;
    this.#append({ ...fixed, id, version, pools, stints, deleted });
  }

  changeNode(id: string, pool: string, revoked = false) {
    const { stints: before = [], createdAtMs = this.nowMs } = this.node(id) ?? {};
    const stints = moveToPools(before, [pool], { ...this.#next(), version: null });
    const fixed = { kind: 'node', name: id, tokenHash: id, deleted: false } as const;
    this.#append({ ...fixed, id, pool, stints, createdAtMs, revoked });
  }

  /** Replaces the index with one loaded from the compacted log, as a restarted service has. */
  restart() {
    const { head, floor, window } = this.index;
    const entries = this.#log.filter((entry) => {
      const next = this.#log.find(
        (later) => later.id === entry.id && later.revision > entry.revision,
      );
      const supersededAt = entry.deleted ? entry.revision : (next?.revision ?? Infinity);
      return supersededAt > floor;
    });
    this.index = new LogIndex({ head, floor, window, entries });
  }

  report(nodeId: string, cursor: string | null, rejections: Report['rejections'] = new Map()) {
    const before = this.reports.of(nodeId)?.report;
    const applied = cursor === null ? null : (parseCursor(cursor) as Cursor);
    const isConfirmed = (applied?.revision ?? 0) >= (before?.offered?.to ?? 0);
    const offered = isConfirmed ? null : (before?.offered ?? null);
    const lapsing = before?.applied && {
      cursor: before.rejections.size === 0 ? before.applied : null,
      atMs: this.nowMs,
    };
    const lapsed = applied ? null : (lapsing ?? before?.lapsed ?? null);
    const report = {
      applied,
      rejections,
      error: null,
      agentVersion: null,
      capabilities: [],
      clonedAtMs: null,
      offered,
      lapsed,
    };
    const from = before?.lapsed ? (before.lapsed.cursor ?? undefined) : before?.applied;
    const sighting = { atMs: this.nowMs, clockMs: this.nowMs };

    const cleared = [...(before?.rejections.values() ?? [])].filter(
      (r) => !rejections.has(r.zone_id),
    );
    const hasMoved = JSON.stringify(from) !== JSON.stringify(applied);
    const step = { nodeId, atMs: this.nowMs, before: from, after: applied, cleared };
    const confirmations =
      applied && (hasMoved || cleared.length > 0) ? [{ ...step, sequence: ++this.#sequence }] : [];
    this.#record({ polls: [{ nodeId, sighting, report }], confirmations });
  }

  /** The node must have reported first. */
  answer(nodeId: string, after: string | null, zonesPerPage: number): Page {
    const { pool } = this.node(nodeId);
    const given = after === null ? null : (parseCursor(after) ?? parsePageCursor(after));
    const resume = given && canResume(this.index, { pool }, given) ? given : null;
    const page = planPage(this.index, { pool }, resume, { zones: zonesPerPage, bytes: 1e9 });
    if (page.addsZones) {
      const { report, sighting } = this.reports.of(nodeId);
      const to = page.target.revision;
      const offered = { from: Math.min(report.offered?.from ?? to, to), to };
      this.#record({ polls: [{ nodeId, sighting, report: { ...report, offered } }] });
    }
    return page;
  }

  #record({ polls = [], confirmations = [] }) {
    const recording = { epoch: 'epoch', sinceMs: 0, gapAtMs: 0, clockMs: this.nowMs };
    this.reports.apply({ recording, polls, confirmations, oldestSequence: 0 });
  }

  #next() {
    return { revision: this.index.head.revision + 1, atMs: this.nowMs };
  }

  #append(state: SubjectState) {
    const mark = this.#next().revision.toString(16).padStart(16, '0');
    const entry = { ...this.#next(), mark, previousMark: this.index.head.mark, ...state };
    if (!this.index.append(entry)) throw new Error('the index refused the next entry');
    this.#log.push(entry);
  }
}
