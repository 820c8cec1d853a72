import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import type { ServiceName } from '@tidemark/contracts';
import type { ServerName } from '@tidemark/embedded';
import type { TcpProxy } from '../../support/proxy.ts';
import type { History } from '../history.ts';
import { exchange } from '../http.ts';
import { GIVE_UP_MS, waitUntil } from '../timing.ts';

const PROBE_LIMIT_MS = 2000;

type StopSignal = 'SIGTERM' | 'SIGKILL';

export interface ReplicaOptions {
  name: string;
  service: ServiceName;
  url: string;
  /** Every connection that it makes or takes goes through one of these. */
  links: { ingress: TcpProxy } & Partial<Record<ServerName, TcpProxy>>;
  script: string;
  env: NodeJS.ProcessEnv;
  logFile: string;
  exits: History['exits'];
}

/** The body of a 200, or null. */
export async function probe(url: string, signal: AbortSignal): Promise<string | null> {
  const reply = await exchange(url, {}, PROBE_LIMIT_MS, signal);
  return reply?.status === 200 ? reply.text : null;
}

/** One `tidemark serve` process, which keeps its port through restarts. */
export class Replica {
  readonly name: string;
  readonly service: ServiceName;
  readonly links: ReplicaOptions['links'];
  readonly #options: ReplicaOptions;
  #child: ChildProcess | null = null;
  #sent: { signal: StopSignal; atMs: number } | null = null;

  constructor(options: ReplicaOptions) {
    this.name = options.name;
    this.service = options.service;
    this.links = options.links;
    this.#options = options;
  }

  /** Resolves once it listens, which it does whether or not its stores are there. */
  async start(signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { script, env, logFile, url, exits } = this.#options;
    const log = openSync(logFile, 'a');
    const args = [script, 'serve', this.service];
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', log, log] });
    closeSync(log);
    this.#child = child;
    this.#sent = null;
    child.once('exit', (code) => {
      this.#child = null;
      const untilMs = Date.now();
      const { signal: sent = null, atMs: fromMs = untilMs } = this.#sent ?? {};
      exits.push({ replica: this.name, sent, code, fromMs, untilMs });
    });
    const hasStartedOrEnded = async (): Promise<boolean> =>
      !this.#child || (await probe(`${url}/healthz`, signal)) !== null;
    await waitUntil(`${this.name} listens`, hasStartedOrEnded, signal);
  }

  async stop(signal: StopSignal): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.#sent = { signal, atMs: Date.now() };
    child.kill(signal);
    const lastResort = setTimeout(() => child.kill('SIGKILL'), GIVE_UP_MS);
    await once(child, 'exit');
    clearTimeout(lastResort);
  }

  pause(): void {
    this.#child?.kill('SIGSTOP');
  }

  resume(): void {
    this.#child?.kill('SIGCONT');
  }

  async isPublisher(signal: AbortSignal): Promise<boolean> {
    const metrics = await probe(`${this.#options.url}/metrics`, signal);
    return /^tidemark_status_publisher 1$/m.test(metrics ?? '');
  }
}
