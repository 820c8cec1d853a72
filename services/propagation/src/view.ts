import { EventEmitter } from 'node:events';
import { type Evidence, FleetReports, type ReportsUpdate, type Timing } from '@tidemark/core';
import { NOTHING_READ, ReportReader } from '@tidemark/reports';
import type { LogFollower } from '@tidemark/rpc';
import { type Loops, REDIS_KEYS, SharedRun, Wakeup } from '@tidemark/runtime';
import type { Redis } from 'ioredis';

const READ_EVERY_MS = 200;
const FORGET_EVERY_MS = 60_000;
const NODES_PER_FORGET = 1000;

interface ViewEvents {
  /** The log or some report has changed. */
  change: [];
  /** These nodes' reports have changed; null when all may have. */
  reports: [nodeIds: string[] | null];
}

/** The log and the nodes' reports, side by side in memory. */
export class View extends EventEmitter<ViewEvents> {
  readonly #follower: LogFollower;
  readonly #reader: ReportReader;
  readonly #timing: Timing;
  readonly #wakeup = new Wakeup();
  readonly #catchUp = new SharedRun(() => this.#readReports());
  #reports = new FleetReports();
  #position = NOTHING_READ;
  #isReading = false;

  constructor(follower: LogFollower, redis: Redis, timing: Timing) {
    super();
    this.setMaxListeners(0);
    this.#follower = follower;
    this.#reader = new ReportReader(redis);
    this.#timing = timing;
    follower.on('entry', () => this.emit('change'));
    follower.on('reload', () => this.emit('change'));
  }

  get isReady(): boolean {
    return this.#follower.isFresh && this.#isReading;
  }

  /** Good for answering only straight after `refresh`. Do not keep it across an `await`. */
  evidence(): Evidence {
    return {
      index: this.#follower.index,
      reports: this.#reports,
      timing: this.#timing,
      nowMs: Date.now(),
    };
  }

  /** Resolves once every change and poll acknowledged before this call is in, or throws a 503. */
  async refresh(): Promise<void> {
    await Promise.all([this.#follower.sync(), this.#catchUp.run()]);
  }

  start(loops: Loops, subscriber: Redis): void {
    subscriber.on('message', () => this.#wakeup.wake());
    // The channel only shortens the wait for the next read, so a failure here can pass.
    subscriber.on('ready', () => subscriber.subscribe(REDIS_KEYS.reportChanged).catch(() => {}));
    const reading = { task: 'read reports', everyMs: READ_EVERY_MS, wakeup: this.#wakeup };
    loops.start(reading, () => this.#catchUp.run());
    const forgetting = { task: "forget deleted nodes' reports", everyMs: FORGET_EVERY_MS };
    loops.start(forgetting, () => this.#forgetDeletedNodes());
  }

  async #readReports(): Promise<void> {
    try {
      const { update, position, isFullRead } = await this.#reader.readSince(this.#position);
      // Catch up first, or a newer cursor would look like one that a restore undid.
      if (this.#hasUnknownCursor(update)) await this.#follower.sync();

      this.#position = position;
      this.#isReading = true;
      this.#apply(update, isFullRead);
    } catch (error) {
      this.#isReading = false;
      throw error;
    }
  }

  #hasUnknownCursor({ polls }: ReportsUpdate): boolean {
    return polls.some(
      ({ report }) => report?.applied && !this.#follower.index.knows(report.applied),
    );
  }

  #apply(update: ReportsUpdate, isFullRead: boolean): void {
    if (isFullRead && update.recording === null && this.#reports.recording === null) return;
    if (isFullRead) this.#reports = new FleetReports();
    const changed = this.#reports.apply(update);
    if (!isFullRead && changed.length === 0) return;
    this.emit('reports', isFullRead ? null : changed);
    this.emit('change');
  }

  async #forgetDeletedNodes(): Promise<void> {
    await this.#catchUp.run();
    // Listed before the refresh, so that a node too new for the index is not among them.
    const reporting = [...this.#reports.nodeIds()];
    if (reporting.length === 0) return;
    await this.refresh();
    const { nodes } = this.#follower.index;
    const deleted = reporting.filter((id) => !nodes.byId(id)).slice(0, NODES_PER_FORGET);
    if (deleted.length === 0) return;
    await this.#reader.forget(deleted);
    for (const id of deleted) this.#reports.forget(id);
  }
}
