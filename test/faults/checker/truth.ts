import { withTrial } from '../edits.ts';
import {
  type AcknowledgedChange,
  type AcknowledgedMove,
  type Contents,
  type History,
  type LoggedZone,
  type LogRow,
  overlaps,
  type Period,
  type Timeline,
} from '../history.ts';

/** What a checker finds: when, and in words. */
export interface Finding {
  atMs: number;
  detail: string;
}

/** The database at one revision of one timeline. */
export class State {
  readonly timeline: Timeline;
  readonly revision: number;
  readonly #rowsById: Map<string, LogRow[]>;

  constructor(timeline: Timeline, rowsById: Map<string, LogRow[]>, revision: number) {
    this.timeline = timeline;
    this.#rowsById = rowsById;
    this.revision = revision;
  }

  /** The zone's versions so far, oldest first. */
  versionsOf(zoneId: string): LoggedZone[] {
    return this.#rowsOf(zoneId).filter((row) => row.kind === 'zone');
  }

  zone(zoneId: string): LoggedZone | undefined {
    return this.versionsOf(zoneId).at(-1);
  }

  zones(): LoggedZone[] {
    return [...this.#rowsById.keys()].flatMap((id) => this.zone(id) ?? []);
  }

  /** Its own, and those of the earlier zones that had its name, unless a later one has that now. */
  idsSharingName(zoneId: string): string[] {
    const { name } = this.zone(zoneId);
    const namesakes = this.zones().filter((zone) => zone.name === name);
    return namesakes.at(-1).id === zoneId ? namesakes.map(({ id }) => id) : [zoneId];
  }

  /** Of the zone's rollouts that are aborted. */
  abortedEdits(zoneId: string): string[] {
    return this.timeline.log.flatMap((row) => {
      const isAbort = row.kind === 'rollout' && row.zoneId === zoneId && row.state === 'aborted';
      return isAbort && row.revision <= this.revision ? row.edit : [];
    });
  }

  isLoggedAsSuperseded(zoneId: string, version: number): boolean {
    const row = this.#rowsOf(`${zoneId.slice(0, 14)}9${zoneId.slice(15)}`).at(-1);
    return (
      row?.kind === 'rejections' &&
      row.superseded.some(({ from, to }) => from <= version && version <= to)
    );
  }

  poolOf(nodeId: string): string | undefined {
    return this.#rowsOf(nodeId).findLast((row) => row.kind === 'node')?.pool;
  }

  mustServe(nodeId: string, zoneId: string): boolean {
    return this.zone(zoneId)?.pools.includes(this.poolOf(nodeId) ?? '') ?? false;
  }

  /** The versions that the node has to serve. */
  configurationOf(nodeId: string): Contents {
    const pool = this.poolOf(nodeId) ?? '';
    const due = this.zones().filter((zone) => zone.pools.includes(pool));
    return Object.fromEntries(due.map((zone) => [zone.id, zone.content]));
  }

  /** Those versions, with the trials of the waves that have reached it on top. */
  configurationWithTrialsOf(nodeId: string): Contents {
    const contents = this.configurationOf(nodeId);
    for (const id of this.#rowsById.keys()) {
      const row = this.#rowsOf(id).at(-1);
      if (row?.kind !== 'rollout' || !['running', 'paused'].includes(row.state)) continue;
      const isReached = row.waves.some(({ nodeIds }) => nodeIds.includes(nodeId));
      if (!isReached || !(row.zoneId in contents)) continue;
      contents[row.zoneId] = withTrial(contents[row.zoneId], row.edit);
    }
    return contents;
  }

  #rowsOf(id: string): LogRow[] {
    return (this.#rowsById.get(id) ?? []).filter((row) => row.revision <= this.revision);
  }
}

/** What the database held when, and from when on each change was known to be there. */
export class Truth {
  readonly #timelines: Timeline[];
  readonly #rowsById = new Map<Timeline, Map<string, LogRow[]>>();
  readonly #acknowledgedAtMs = new Map<string, number>();

  constructor({ timelines, changes, moves }: History) {
    this.#timelines = timelines;
    for (const timeline of timelines) {
      const rowsById = new Map<string, LogRow[]>();
      for (const row of timeline.log) rowsById.set(row.id, [...(rowsById.get(row.id) ?? []), row]);
      this.#rowsById.set(timeline, rowsById);
    }
    for (const change of changes) this.#acknowledge(this.rowsOfChange(change), change.untilMs);
    for (const move of moves) this.#acknowledge(this.rowsOfMove(move), move.untilMs);
  }

  stateAt(timeline: Timeline, revision: number): State {
    return new State(timeline, this.#rowsById.get(timeline) ?? new Map(), revision);
  }

  /**
   * Every state that something said during the period may speak of: none older than a change
   * acknowledged before it, and one from before a restore only if the period began before that.
   */
  statesDuring(period: Period): State[] {
    return this.#during(period).flatMap((timeline) => {
      const { log, restoredTo } = timeline;
      const wasAcknowledged = ({ mark }: LogRow): boolean =>
        (this.#acknowledgedAtMs.get(mark) ?? period.fromMs) < period.fromMs;
      const oldest = Math.max(restoredTo, log.findLast(wasAcknowledged)?.revision ?? 0);
      const newest = log.findLast((row) => row.atMs <= period.untilMs)?.revision ?? 0;
      const length = newest - oldest + 1;
      return Array.from({ length }, (_unused, step) => this.stateAt(timeline, oldest + step));
    });
  }

  /** Its entry, in each timeline that can have acknowledged it. */
  rowsOfChange(change: AcknowledgedChange): LogRow[] {
    return this.#rowsUpTo(change, change.zoneId)
      .flat()
      .filter((row) => row.kind === 'zone' && row.write === change.write)
      .filter((row) => row.kind === 'zone' && row.version === change.version);
  }

  /** The entry that had put the node in that pool, or did so meanwhile. */
  rowsOfMove(move: AcknowledgedMove): LogRow[] {
    return this.#rowsUpTo(move, move.nodeId).flatMap((rows) => {
      const current = rows.findLastIndex((row) => row.atMs < move.fromMs);
      const candidates = rows.slice(Math.max(0, current));
      return candidates.find((row) => row.kind === 'node' && row.pool === move.pool) ?? [];
    });
  }

  #rowsUpTo(period: Period, id: string): LogRow[][] {
    return this.#during(period).map((timeline) =>
      (this.#rowsById.get(timeline)?.get(id) ?? []).filter((row) => row.atMs <= period.untilMs),
    );
  }

  #during(period: Period): Timeline[] {
    return this.#timelines.filter((timeline) => overlaps(timeline, period));
  }

  #acknowledge(rows: LogRow[], atMs: number): void {
    for (const { mark } of rows) {
      this.#acknowledgedAtMs.set(mark, Math.min(atMs, this.#acknowledgedAtMs.get(mark) ?? atMs));
    }
  }
}
