import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { open, realpath, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Program } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { childEnvironment, signalProcess } from '../system/commands.ts';
import { readIfPresent } from '../system/files.ts';
import { listProcesses, workingFolderOf } from '../system/processes.ts';

const STOP_GRACE_MS = 5000;
const QUOTED_LOG_LINES = 3;
const FOLLOWED_LOG_BYTES = 256 * 1024;

export interface ServerOptions {
  /** The server's working folder, which is also how its processes are recognised. */
  folder: string;
  timeoutMs: number;
  onCrash: (reason: string) => void;
}

export interface SupervisorOptions extends ServerOptions {
  /** How the names of its processes begin. */
  name: 'nsd' | 'nginx';
  program: Pick<Program, 'path' | 'env'>;
  args: string[];
}

/**
 * Runs a server in the foreground. If the agent is killed the server goes on serving, and the next
 * agent replaces it.
 */
export class Supervisor {
  readonly #options: SupervisorOptions;
  #pid: number | null = null;
  #lastGroupId: number | null = null;

  constructor(options: SupervisorOptions) {
    this.#options = options;
  }

  /** Null while the server is not running. */
  get pid(): number | null {
    return this.#pid;
  }

  async start(isReady: () => Promise<boolean>, signal: AbortSignal): Promise<void> {
    const { name, folder, program, args, timeoutMs, onCrash } = this.#options;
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
      if (this.#pid !== child.pid) return;
      this.#pid = null;
      onCrash(ending);
    });
    await once(child, 'spawn').finally(() => log.close());
    this.#lastGroupId = child.pid ?? null;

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
    this.#pid = null;
    const groups = new Set<number>();
    for (const pid of await this.#findProcesses(groups)) signalProcess(pid, 'SIGTERM');
    const isGone = async (): Promise<boolean> => (await this.#findProcesses(groups)).length === 0;
    if (!(await waitUntil(isGone, STOP_GRACE_MS))) {
      for (const pid of await this.#findProcesses(groups)) signalProcess(pid, 'SIGKILL');
      await waitUntil(isGone, STOP_GRACE_MS);
    }
    this.#lastGroupId = null;
  }

  get #logPath(): string {
    return join(this.#options.folder, 'server.log');
  }

  /** A worker that dropped its privileges may hide its folder, so it is found by its group. */
  async #findProcesses(groups: Set<number>): Promise<number[]> {
    const folder = await realpath(this.#options.folder).catch(() => this.#options.folder);
    const named = (await listProcesses()).filter(({ name }) => name.startsWith(this.#options.name));
    if (this.#lastGroupId !== null) groups.add(this.#lastGroupId);
    for (const { pid, groupId } of named) {
      const workingFolder = await workingFolderOf(pid);
      if (workingFolder === folder || workingFolder === `${folder} (deleted)`) groups.add(groupId);
    }
    return named.filter(({ groupId }) => groups.has(groupId)).map(({ pid }) => pid);
  }
}
