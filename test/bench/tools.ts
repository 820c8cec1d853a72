import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Spread {
  median: number;
  p95: number;
  max: number;
}

/** One line of the results. `met` is undefined for a figure that has no target. */
export interface Finding {
  measure: string;
  result: string;
  target?: string;
  met?: boolean;
}

export function spreadOf(samples: number[]): Spread {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
  return { median: at(0.5), p95: at(0.95), max: at(1) };
}

export function formatMs(ms: number): string {
  if (ms >= 1000) return `${(ms / 1000).toFixed(2)} s`;
  return `${ms.toFixed(ms < 10 ? 2 : 0)} ms`;
}

export const formatSpread = ({ median, p95 }: Spread): string =>
  `${formatMs(median)} (p95 ${formatMs(p95)})`;
export const formatRatio = (ratio: number): string => `${ratio.toFixed(2)}×`;
export const formatCount = (count: number): string => Math.round(count).toLocaleString('en-US');
export const formatMb = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedMs = performance.now();
  await work();
  return performance.now() - startedMs;
}

/** Runs `work` for each item, so many at a time. */
export async function inBatches<T>(
  items: T[],
  size: number,
  work: (item: T) => Promise<unknown>,
): Promise<void> {
  for (let first = 0; first < items.length; first += size) {
    await Promise.all(items.slice(first, first + size).map(work));
  }
}

export async function memoryBytes(
  pid: number | undefined,
  field: 'VmRSS' | 'VmHWM',
): Promise<number> {
  const status = await readFile(`/proc/${pid}/status`, 'utf8');
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(status)?.[1]) * 1024;
}

/** Of all the threads that the process now has. */
export async function cpuMs(pid: number | undefined): Promise<number> {
  let totalNs = 0;
  for (const thread of await readdir(`/proc/${pid}/task`)) {
    totalNs += Number.parseInt(await readFile(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10);
  }
  return totalNs / 1e6;
}

export async function readMetric(url: string, name: string): Promise<number> {
  const text = await (await fetch(`${url}/metrics`)).text();
  return Number(new RegExp(`^${name} (.+)$`, 'm').exec(text)?.[1]);
}

/** Whatever a measurement starts, undone in reverse when it ends. */
export class Scope {
  readonly #cleanUps: (() => unknown)[] = [];

  #fail: (error: unknown) => void = () => {};

  static async run<T>(work: (scope: Scope) => Promise<T>): Promise<T> {
    const scope = new Scope();
    try {
      return await new Promise((resolve, reject) => {
        scope.#fail = reject;
        work(scope).then(resolve, reject);
      });
    } finally {
      for (const cleanUp of scope.#cleanUps) await cleanUp();
    }
  }

  /** Ends the measurement if `background` fails while it is running. */
  watch(background: Promise<unknown>): void {
    background.catch(this.#fail);
  }

  defer(cleanUp: () => unknown): void {
    this.#cleanUps.unshift(cleanUp);
  }

  async tempDir(): Promise<string> {
    const dir = await mkdtemp(join(tmpdir(), 'tidemark-bench-'));
    this.defer(() => rm(dir, { recursive: true, force: true }));
    return dir;
  }

  spawn(program: string, args: string[], env: NodeJS.ProcessEnv = {}): ChildProcess {
    const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
    const exited = once(child, 'exit');
    this.defer(() => child.kill('SIGKILL') && exited);
    return child;
  }
}

/** The ratio of two medians, against its target. */
export function ratioOf(
  measure: string,
  samples: number[],
  baseline: number[],
  limit?: number,
): Finding {
  const [ours, theirs] = [spreadOf(samples), spreadOf(baseline)];
  const ratio = ours.median / theirs.median;
  const result = `${formatRatio(ratio)}: ${formatSpread(ours)} against ${formatSpread(theirs)}`;
  return limit
    ? { measure, result, target: `≤ ${limit}×`, met: ratio <= limit }
    : { measure, result };
}
