import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { open, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Program } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { childEnvironment } from '../system/commands.ts';
import { readIfPresent } from '../system/files.ts';
import { describeProcess } from '../system/processes.ts';
import { ServerProcesses } from './server-processes.ts';

const WATCH_EVERY_MS = 250;
const QUOTED_LOG_LINES = 3;
const FOLLOWED_LOG_BYTES = 256 * 1024;

export interface ServerOptions {
  /** The server's working folder, which is also how its processes are recognised. */
  folder: string;
  timeoutMs: number;
  onCrash: (reason: string) => void;
}

export interface SupervisorOptions extends ServerOptions {
  /** What messages call it. */
  name: string;
  /** How the names of its processes begin. */
  processName: 'nsd' | 'nginx';
  program: Pick<Program, 'path' | 'env'>;
  args: string[];
}

/** Runs a server in the foreground. It can outlive the agent, and be adopted by the next. */
export class Supervisor {
  readonly #options: SupervisorOptions;
  readonly #processes: ServerProcesses;
  #pid: number | null = null;
  #watch: NodeJS.Timeout | undefined;

  constructor(options: SupervisorOptions) {
    this.#options = options;
    this.#processes = new ServerProcesses(options.processName, options.folder);
  }

  /** Null while the server is not running. */
  get pid(): number | null {
    return this.#pid;
  }

  /**
   * Takes over the server that an earlier agent left running, if there is one. One that has lost
   * its folder counts as not running, and goes on serving until `start` replaces it.
   */
  async adopt(): Promise<void> {
    if (this.#pid !== null && (await this.#processes.hasLostFolder(this.#pid))) this.detach();
    const leader = this.#pid === null && (await this.#processes.findLeader());
    if (!leader || (await this.#processes.hasLostFolder(leader.pid))) return;
    const { pid, startTicks } = leader;
    this.#pid = pid;
    // Only a parent is told of an exit.
    this.#watch = setInterval(async () => {
      const isAlive = (await describeProcess(pid))?.startTicks === startTicks;
      if (!isAlive) this.#noticeExit(pid, `${this.#options.name} exited`);
    }, WATCH_EVERY_MS);
  }

  async start(isReady: () => Promise<boolean>, signal: AbortSignal): Promise<void> {
    const { name, folder, program, args, timeoutMs } = this.#options;
    await this.stop();
    const logPath = this.#logPath;
    await rename(logPath, `${logPath}.old`).catch(() => {});
    const log = await open(logPath, 'a', 0o600);
    const child = spawn(program.path, args, {
      cwd: folder,
      env: childEnvironment(program.env),
      stdio: ['ignore', log.fd, log.fd],
      detached: true,
    });
    let ending: string | null = null;
    child.once('exit', (code, killedBy) => {
      ending = `${name} exited with ${code ?? killedBy}`;
      this.#noticeExit(child.pid, ending);
    });
    child.unref();
    await once(child, 'spawn').finally(() => log.close());
    if (child.pid) this.#processes.addGroup(child.pid);

    const settled = await waitUntil(async () => ending !== null || isReady(), timeoutMs, signal);
    if (settled && ending === null) {
      this.#pid = child.pid ?? null;
      return;
    }
    const reason = ending ?? `${name} did not answer within ${timeoutMs / 1000} s`;
    await this.stop();
    const lines = ((await readIfPresent(logPath)) ?? '').trim().split('\n');
    throw new Error(`${reason}: ${lines.slice(-QUOTED_LOG_LINES).join('\n')}`);
  }

  /** Gives a function that reads what the server has logged from now on. */
  async followLog(): Promise<() => Promise<string>> {
    const { size: start } = await stat(this.#logPath).catch(() => ({ size: 0 }));
    const end = start + FOLLOWED_LOG_BYTES;
    return () => text(createReadStream(this.#logPath, { start, end })).catch(() => '');
  }

  /** Also ends what an earlier agent, or a server that half died, left running in the folder. */
  async stop(): Promise<void> {
    this.detach();
    await this.#processes.stop();
  }

  /** Stops watching the server, and leaves it running. */
  detach(): void {
    this.#pid = null;
    clearInterval(this.#watch);
  }

  #noticeExit(pid: number | undefined, reason: string): void {
    if (this.#pid !== pid) return;
    this.detach();
    this.#options.onCrash(reason);
  }

  get #logPath(): string {
    return join(this.#options.folder, 'server.log');
  }
}
