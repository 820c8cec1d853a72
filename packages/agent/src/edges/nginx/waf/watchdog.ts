import type { LiveProcess } from '@tidemark/embedded';
import { pause } from '@tidemark/timing';
import { signalProcess } from '../../../system/commands.ts';
import { describeProcesses } from '../../../system/processes.ts';
import type { NginxServer } from '../nginx-server.ts';
import type { FloodedZones } from './flooded-zones.ts';
import { WORKER_COUNT } from './inspection.ts';

const LOOK_EVERY_MS = 200;
const RETIRE_AFTER_CPU_MS = 1000;
/** While all workers are busy, a request gets this much. It is more than large ordinary bodies need. */
const BUSY_LIMIT_MS = 1500;
/** Or this much, once no request has ended for a while, as in a flood of slow ones. */
const STALLED_LIMIT_MS = 250;
const STALLED_AFTER_MS = 1500;

/** For one request. */
export interface InspectionLimits {
  cpuMs: number;
  memoryBytes: number;
}

/**
 * Ends inspections that take too long. Nothing outside a worker shows where one request ends, so
 * a worker that has done some work is asked to quit, which it does between requests, and nginx
 * replaces it. One that goes on working all the same is in a single slow request.
 */
export class Watchdog {
  areAllBusy = false;
  readonly #server: NginxServer;
  readonly #flooded: FloodedZones;
  readonly #limits: InspectionLimits;
  /** What the master holds, and so every worker from its start. */
  #rulesBytes = 0;
  #progressAtMs = 0;
  readonly #killed = new Set<number>();
  #pids: number[] = [];
  /** By process id: the processor time that a worker had used when it was asked to quit. */
  #askedAtCpuMs = new Map<number, number>();
  #hasNewWorkers = true;

  constructor(server: NginxServer, flooded: FloodedZones, limits: InspectionLimits) {
    this.#server = server;
    this.#flooded = flooded;
    this.#limits = limits;
  }

  noticeReload(): void {
    this.#hasNewWorkers = true;
  }

  async run(signal: AbortSignal): Promise<void> {
    let wereAllBusy = false;
    while (!signal.aborted) {
      const probe = { isAnswered: false };
      void this.#server.probe().then(() => {
        probe.isAnswered = true;
      });
      await pause(LOOK_EVERY_MS, signal);
      // Twice, since a busy agent can miss an answer for a moment.
      this.areAllBusy = wereAllBusy && !probe.isAnswered;
      wereAllBusy = !probe.isAnswered;
      // It fails only while the server is down, which the drift check reports.
      const workers = await this.#listWorkers().catch(() => []);
      if (signal.aborted) return;
      this.#judge(workers, this.areAllBusy);
      // It fails while the folder is missing, which the drift check repairs.
      await this.#flooded.updateFiles().catch(() => {});
    }
  }

  /** Looking through all processes is costly, so that is done only when the workers have changed. */
  async #listWorkers(): Promise<LiveProcess[]> {
    let workers = await describeProcesses(this.#pids);
    if (this.#hasNewWorkers || workers.length < Math.max(this.#pids.length, WORKER_COUNT)) {
      this.#hasNewWorkers = false;
      workers = await this.#server.workers();
      const [master] = await describeProcesses(
        workers.slice(0, 1).map(({ parentPid }) => parentPid),
      );
      this.#rulesBytes = master?.memoryBytes ?? this.#rulesBytes;
    }
    this.#pids = workers.map(({ pid }) => pid);
    return workers;
  }

  /** Slow requests get the whole limit only while they leave half of the workers to the others. */
  #judge(workers: LiveProcess[], areAllBusy: boolean): void {
    const askedBefore = this.#askedAtCpuMs;
    this.#askedAtCpuMs = new Map();
    const isStalled = this.#trackProgress([...askedBefore.keys()], areAllBusy) > STALLED_AFTER_MS;
    const busyLimitMs = isStalled ? STALLED_LIMIT_MS : BUSY_LIMIT_MS;
    let slowCount = 0;
    // So that those which have worked longest are the ones too many.
    const spentMs = ({ pid, cpuMs }: LiveProcess): number =>
      cpuMs - (askedBefore.get(pid) ?? cpuMs);
    for (const { pid, cpuMs, memoryBytes } of workers.toSorted((a, b) => spentMs(a) - spentMs(b))) {
      if (memoryBytes - this.#rulesBytes > this.#limits.memoryBytes) this.#kill(pid);
      const askedAtCpuMs = askedBefore.get(pid);
      if (askedAtCpuMs === undefined) {
        if (!areAllBusy && cpuMs < RETIRE_AFTER_CPU_MS) continue;
        signalProcess(pid, 'SIGQUIT');
      } else if (cpuMs > askedAtCpuMs) {
        slowCount += 1;
        const isOneTooMany = areAllBusy && slowCount > WORKER_COUNT / 2;
        if (cpuMs - askedAtCpuMs > (isOneTooMany ? busyLimitMs : this.#limits.cpuMs))
          this.#kill(pid);
      }
      this.#askedAtCpuMs.set(pid, askedAtCpuMs ?? cpuMs);
    }
  }

  /** Returns for how long all workers have been busy without one ending its request. */
  #trackProgress(askedPids: number[], areAllBusy: boolean): number {
    const ended = askedPids.filter((pid) => !this.#pids.includes(pid));
    const hasOneFinished = ended.some((pid) => !this.#killed.has(pid));
    for (const pid of ended) this.#killed.delete(pid);
    if (!areAllBusy || hasOneFinished) this.#progressAtMs = performance.now();
    return performance.now() - this.#progressAtMs;
  }

  #kill(pid: number): void {
    this.#killed.add(pid);
    signalProcess(pid, 'SIGKILL');
  }
}
