import type { TrialReport } from '@tidemark/contracts';
import {
  addRollback,
  addToRanges,
  canResume,
  type Evidence,
  FleetReports,
  type Heartbeat,
  hasForeignTrial,
  isPaging,
  type ListingPage,
  type LogEntry,
  LogIndex,
  type Moment,
  moveToPools,
  type NodeEntry,
  parseCursor,
  parsePageCursor,
  planPage,
  type Report,
  type RolloutEntry,
  type RolloutSubject,
  rangeWith,
  type SubjectState,
  unloggedRejections,
  type VersionRange,
  type ZoneEntry,
} from '@tidemark/core';

export const TIMING = { pollIntervalMs: 30_000, laggingAfterMs: 60_000, offlineAfterMs: 180_000 };

export interface PollFields {
  capabilities?: string[];
  cloned?: boolean;
  roles?: string[];
  trials?: TrialReport[];
}

const NO_GAP = { atMs: 0, clockMs: 0 };

type Stored = Map<string, { nodeId: string; report: Report; heartbeat: Heartbeat }>;

function parseResume(text: string | null) {
  return text === null ? null : (parseCursor(text) ?? parsePageCursor(text));
}

/** A zone that is made again has its name and a number as its id. */
export function nameOf(zoneId: string): string {
  return zoneId.split(' ')[0];
}

/** The real rules, fed as config and a gateway would feed them, with time under the test's control. */
export class Simulation {
  nowMs = 1_000_000;
  readonly timing: typeof TIMING;
  index: LogIndex;
  reports = new FleetReports();
  /** Config's part: which of these versions a later edit has overwritten. */
  overwrittenAmong?: (zoneId: string, rejected: VersionRange[]) => number[];
  #log: LogEntry[] = [];
  #latest = new Map<string, LogEntry>();
  #stored: Stored = new Map();
  #recording = { epoch: 'epoch', sinceMs: 0, gap: NO_GAP };
  /** How long the recording clock has stood still since that recording began. */
  #stoppedMs = 0;
  #marks = 0;
  #sequence = 0;

  constructor(window = 100_000, timing = TIMING) {
    this.timing = timing;
    this.index = new LogIndex({
      head: { revision: 0, mark: '' },
      compactedRevision: 0,
      window,
      entries: [],
    });
  }

  evidence(): Evidence {
    this.#record({});
    const { index, reports, timing, nowMs } = this;
    return { index, reports, timing, nowMs };
  }

  zone(id: string) {
    return this.#latest.get(id) as ZoneEntry;
  }

  node(id: string) {
    return this.#latest.get(id) as NodeEntry;
  }

  /** Oldest first. */
  versionsOf(zoneId: string) {
    return this.#log.filter((entry) => entry.id === zoneId) as ZoneEntry[];
  }

  /** The latest entry of each rollout, or the latest by that revision. */
  rollouts(upTo = Number.POSITIVE_INFINITY) {
    const entries = this.#log.filter((entry) => entry.kind === 'rollout' && entry.revision <= upTo);
    return [...new Map(entries.map((entry) => [entry.id, entry as RolloutEntry])).values()];
  }

  rollout(id: string) {
    return this.#latest.get(id) as RolloutEntry | undefined;
  }

  changeRollout(id: string, change: (now: Moment) => Partial<RolloutSubject>) {
    this.#append({ ...this.rollout(id), id, ...change(this.#next()) });
  }

  changeZone(id: string, pools: string[], deleted = false, fields: Partial<ZoneEntry> = {}) {
    const name = nameOf(id);
    const {
      version: before = 0,
      memberships: membershipsBefore = [],
      rollbacks,
    } = this.zone(id) ?? this.#inheritedBy(name);
    const version = before + 1;
    const createdAtMs = this.zone(id)?.createdAtMs ?? this.nowMs;
    const memberships = moveToPools(membershipsBefore, pools, { ...this.#next(), version });
    const fixed = { kind: 'zone', orgId: 'org', name, sizeBytes: 100, createdAtMs } as const;
    this.#append({ ...fixed, id, version, pools, memberships, deleted, rollbacks, ...fields });
  }

  /** The zone that has the name, or had it last. */
  zoneNamed(name: string) {
    return this.#log.findLast((entry) => entry.kind === 'zone' && entry.name === name) as ZoneEntry;
  }

  #inheritedBy(name: string): Partial<ZoneEntry> {
    const { version, memberships } = this.zoneNamed(name) ?? {};
    if (!version) return {};
    const closed = memberships.map((span) => ({
      ...span,
      until: { ...span.until, version: null },
    }));
    return {
      version,
      memberships: closed,
      rollbacks: addRollback({ version: 0 }, version + 1, ''),
    };
  }

  rollBack(id: string, version: number) {
    const target = this.versionsOf(id).find((entry) => entry.version === version);
    const rollbacks = addRollback(target, this.zone(id).version + 1, 'someone');
    this.changeZone(id, target.pools, false, {
      rollbacks,
      requires: target.requires,
      hasOrigin: target.hasOrigin,
    });
  }

  changeNode(id: string, pool: string, revoked = false) {
    const { memberships: before = [], createdAtMs = this.nowMs, drain } = this.node(id) ?? {};
    const memberships = moveToPools(before, [pool], { ...this.#next(), version: null });
    const fixed = { kind: 'node', name: id, tokenHash: id, deleted: false } as const;
    this.#append({ ...fixed, id, pool, memberships, createdAtMs, revoked, drain });
  }

  /** Zero resumes it. */
  drain(id: string, forMs: number) {
    const drain = forMs > 0 ? { untilMs: this.nowMs + forMs, reason: null } : undefined;
    this.#append({ ...this.node(id), drain });
  }

  /** Time passes while no gateway records polls. */
  waitWithoutGateways(durationMs: number) {
    this.nowMs += durationMs;
    this.#stoppedMs += durationMs;
  }

  /** Replaces the index with one loaded from the compacted log, as a restarted service has. */
  restart() {
    const { window } = this.index;
    const { revision, mark } = this.#log.at(-1);
    const compactedRevision = Math.max(0, revision - window);
    const entries = this.#log.filter((entry) => {
      const next = this.#log.find(
        (later) => later.id === entry.id && later.revision > entry.revision,
      );
      const supersededAt = entry.deleted ? entry.revision : (next?.revision ?? Infinity);
      return supersededAt > compactedRevision;
    });
    this.index = new LogIndex({ head: { revision, mark }, compactedRevision, window, entries });
  }

  /** Returns the function that restores the dump. */
  dumpDatabase() {
    const dump = [...this.#log];
    return () => {
      this.#log = [...dump];
      this.#latest = new Map(dump.map((entry) => [entry.id, entry]));
      this.restart();
      this.#append({ kind: 'database', id: 'database', instance: 'restored', deleted: false });
    };
  }

  /** Returns the function that puts the copy back. */
  copyRedis() {
    const [stored, recording, stoppedMs] = [
      new Map(this.#stored),
      this.#recording,
      this.#stoppedMs,
    ];
    return () => {
      this.#stoppedMs = stoppedMs;
      this.#loadRedis(new Map(stored), {
        ...recording,
        gap: { atMs: this.nowMs, clockMs: this.nowMs - recording.sinceMs - stoppedMs },
      });
    };
  }

  wipeRedis() {
    this.#stoppedMs = 0;
    this.#loadRedis(new Map(), { epoch: `epoch ${this.nowMs}`, sinceMs: this.nowMs, gap: NO_GAP });
  }

  /** As record-polls.lua does. */
  report(
    nodeId: string,
    cursor: string | null,
    rejections: Report['rejections'] = new Map(),
    { capabilities = [], cloned = false, roles, trials = [] }: PollFields = {},
  ) {
    const before = this.#stored.get(nodeId)?.report;
    const applied = cursor === null ? null : parseCursor(cursor);
    const from = before?.clearedCursor
      ? (before.clearedCursor.cursor ?? undefined)
      : before?.applied;
    const capabilitiesTag = capabilities.length > 0 ? 'c'.repeat(16) : undefined;
    const hadCapabilities = capabilitiesTag && before?.capabilitiesTag && from?.capabilitiesTag;
    const wasWhole = (zoneId: string) =>
      !before.rejections.has(zoneId) || before.wholeCopies.has(zoneId);
    const wholeCopies = new Set(hadCapabilities ? [...rejections.keys()].filter(wasWhole) : []);
    const clearing = before?.applied && {
      cursor: before.rejections.size === 0 ? before.applied : null,
      atMs: this.nowMs,
    };
    const report = {
      applied,
      rejections,
      trials: new Map(trials.map((trial) => [trial.rollout_id, trial])),
      error: null,
      agentVersion: null,
      capabilities,
      capabilitiesTag,
      roles,
      cloned: cloned ? (before?.cloned ?? { sinceMs: this.nowMs, untilClockMs: Infinity }) : null,
      wholeCopies,
      clearedCursor: applied ? null : (clearing ?? before?.clearedCursor ?? null),
    };
    const heartbeat = { atMs: this.nowMs, clockMs: this.#clockMs };

    const ended = [...(before?.rejections.values() ?? [])].filter(
      (r) => !rejections.has(r.zone_id),
    );
    const hasMoved = JSON.stringify(from) !== JSON.stringify(applied);
    const step = { nodeId, atMs: this.nowMs, before: from, after: applied, ended };
    const confirmations =
      applied && (hasMoved || ended.length > 0) ? [{ ...step, sequence: ++this.#sequence }] : [];
    this.#record({ polls: [{ nodeId, heartbeat, report }], confirmations });
  }

  /** The node must have reported first. */
  answer(nodeId: string, after: string | null, zonesPerPage: number): ListingPage {
    const { report } = this.#stored.get(nodeId);
    const recipient = { node: this.node(nodeId), capabilitiesTag: report.capabilitiesTag };
    const given = parseResume(after);
    const trials = [...report.trials.values()];
    const isForeign =
      given && !isPaging(given) && hasForeignTrial(this.index, recipient.node, given, trials);
    const resume = given && canResume(this.index, recipient, given) && !isForeign ? given : null;
    const page = planPage(this.index, recipient, resume, { zones: zonesPerPage, bytes: 1e9 });
    const poll = {
      rejected: [...report.rejections.values()],
      capabilities: [...report.capabilities],
    };
    for (const { zoneId, from, to } of unloggedRejections(
      this.index,
      recipient.node,
      poll,
      report.applied,
      page.zones,
    )) {
      this.logRejections(zoneId, [{ from, to }]);
    }
    return page;
  }

  /** As config does for a gateway, and with each new version. */
  logRejections(zoneId: string, added: VersionRange[] = []) {
    if (!this.overwrittenAmong) return;
    const id = `rejections ${zoneId}`;
    const before = this.#latest.get(id) ?? { rejected: [], superseded: [] };
    const rejected = addToRanges(before.rejected, added);
    const overwritten = this.overwrittenAmong(zoneId, rejected).filter(
      (version) => !rangeWith(before.superseded, version),
    );
    if (added.length + overwritten.length === 0) return;
    const superseded = addToRanges(
      before.superseded,
      overwritten.map((from) => ({ from, to: from })),
    );
    this.#append({ kind: 'rejections', id, zoneId, rejected, superseded, deleted: false });
  }

  get #clockMs() {
    return this.nowMs - this.#recording.sinceMs - this.#stoppedMs;
  }

  #loadRedis(stored: Stored, recording) {
    this.#stored = stored;
    this.#recording = recording;
    this.reports = new FleetReports();
    this.#record({ polls: [...stored.values()] });
  }

  #record({ polls = [], confirmations = [] }) {
    for (const poll of polls) this.#stored.set(poll.nodeId, poll);
    const recording = { ...this.#recording, clockMs: this.#clockMs };
    this.reports.apply({ recording, polls, confirmations, oldestSequence: 0 });
  }

  #next() {
    return { revision: this.index.head.revision + 1, atMs: this.nowMs };
  }

  #append(state: SubjectState) {
    const mark = (++this.#marks).toString(16).padStart(16, '0');
    const entry = { ...state, ...this.#next(), mark, previousMark: this.index.head.mark };
    if (!this.index.append(entry)) throw new Error('the index refused the next entry');
    this.#log.push(entry);
    this.#latest.set(entry.id, entry);
  }
}
