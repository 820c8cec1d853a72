import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { environmentFor, type LiveProcess, type Program } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { type Endpoint, probeEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import { type Invocation, runCommand, shell, signalProcess } from '../../system/commands.ts';
import { readIfPresent } from '../../system/files.ts';
import { describeProcess, listProcesses, titleOf } from '../../system/processes.ts';
import { exchange } from '../../system/sockets.ts';
import type { FetchKeys } from '../driver.ts';
import { type ServerOptions, Supervisor } from '../supervisor.ts';
import { NGINX_ARGS } from './support-files.ts';

/** No zone can have this name: it has no dot. */
export const PROBE_HOST = 'tidemark-probe';

const PROBE_TIMEOUT_MS = 10_000;
const LAST_REQUESTS_MS = 1500;
/** A worker adds "is shutting down" to this in the same step in which it stops accepting. */
const ACCEPTING_WORKER = /^nginx: worker process(?! is)/;
const OLD_WORKER = /^nginx: worker process is shutting down/;
const REFUSED_RELOAD = /^[\d/]+ [\d:]+ \[emerg\] \d+#\d+: (.*)\n/m;
const LOG_PREFIX = /\d{4}\/\S+ \S+ (?<level>\[\w+\]) \d+#\d+:/g;

export interface NginxOptions extends ServerOptions {
  settings: NginxSettings;
  fetchKeys: FetchKeys;
  programs: Record<'nginx' | 'modsecurity-module' | 'modsecurity-crs', Program>;
}

export interface NginxServerOptions extends Omit<NginxOptions, 'settings' | 'fetchKeys'> {
  /** What messages call it. */
  name: string;
  listen: Endpoint[];
  system?: NginxSettings['system'];
  /** A worker that is too busy to notice a reload is killed after this. */
  longestHandoverMs?: number;
}

async function withTitle(workers: LiveProcess[], pattern: RegExp): Promise<LiveProcess[]> {
  const titles = await Promise.all(workers.map(({ pid }) => titleOf(pid)));
  return workers.filter((_worker, place) => pattern.test(titles[place] ?? ''));
}

/** A running nginx, whether the agent supervises it or the system does. Failures are thrown. */
export class NginxServer {
  readonly name: string;
  /** Null when the system runs it. */
  readonly supervisor: Supervisor | null = null;
  readonly #options: NginxServerOptions;
  readonly #program: Pick<Program, 'path' | 'env'>;
  /** A reload was requested but never seen to finish, so its workers may appear at any time. */
  #reloadUnconfirmed = false;

  constructor(options: NginxServerOptions) {
    const { name, system, programs } = options;
    this.name = name;
    this.#options = options;
    const { path } = programs.nginx;
    const env = environmentFor(programs.nginx, programs['modsecurity-module']);
    this.#program = { path, env };
    if (system) return;
    const command = { program: this.#program, args: NGINX_ARGS };
    this.supervisor = new Supervisor({ ...options, processName: 'nginx', ...command });
  }

  get isSupervisedNow(): boolean {
    return Boolean(this.supervisor?.pid);
  }

  /** nginx makes it at each load. Without it, a request with a large body fails. */
  get lacksBodyFolder(): boolean {
    return this.isSupervisedNow && !existsSync(join(this.#options.folder, 'client_body_temp'));
  }

  /** The generation that a new connection is served by, or null when nothing answers. */
  async probe(): Promise<string | null> {
    return (await this.ask('/'))?.split('\r\n\r\n')[1] ?? null;
  }

  /** The whole answer of its server for probes, or null when there is none. */
  async ask(path: string, headers: string[] = []): Promise<string | null> {
    const head = [`GET ${path} HTTP/1.0`, `Host: ${PROBE_HOST}`, ...headers].join('\r\n');
    const endpoint = probeEndpoint(this.#options.listen);
    const answer = await exchange(endpoint, `${head}\r\n\r\n`, PROBE_TIMEOUT_MS).catch(() => null);
    return answer?.toString() ?? null;
  }

  async test(signal: AbortSignal): Promise<void> {
    const { system, folder } = this.#options;
    const { path: program, env } = this.#program;
    const command = system
      ? shell(system.test)
      : { program, env, args: [...NGINX_ARGS, '-t', '-q'], cwd: folder };
    await this.#run({ label: `${this.name}'s configuration test`, ...command }, signal);
  }

  /** Returns once every new connection reaches a worker of this generation. */
  async load(generation: string, signal: AbortSignal): Promise<void> {
    const isLoaded = async (): Promise<boolean> => (await this.probe()) === generation;
    if (this.supervisor?.pid === null) {
      this.#reloadUnconfirmed = false;
      return this.supervisor.start(isLoaded, signal);
    }

    const wasUnconfirmed = this.#reloadUnconfirmed;
    this.#reloadUnconfirmed = true;
    for (let reloads = wasUnconfirmed ? 2 : 1; reloads > 0; reloads -= 1) {
      if (await this.#reload(isLoaded, signal)) continue;
      // One timeout may be caused by a zone. After two, nginx is stuck and must be restarted.
      if (wasUnconfirmed) await this.supervisor?.stop();
      const limitSeconds = this.#options.timeoutMs / 1000;
      throw new Error(`${this.name}'s new workers did not take over within ${limitSeconds} s`);
    }
    this.#reloadUnconfirmed = false;
  }

  /** One long connection keeps a whole worker alive, and there can be a reload every second. */
  async limitOldWorkers(most: number): Promise<void> {
    if (!this.supervisor) return;
    const newestFirst = (await this.#oldWorkers()).sort((a, b) => b.startTicks - a.startTicks);
    for (const { pid } of newestFirst.slice(most)) {
      signalProcess(pid, 'SIGTERM');
    }
  }

  /** Their open requests get a moment to finish. */
  async endOldWorkers(signal: AbortSignal): Promise<void> {
    const haveEnded = async (): Promise<boolean> => (await this.#oldWorkers()).length === 0;
    await waitUntil(haveEnded, LAST_REQUESTS_MS, signal);
    await this.limitOldWorkers(0);
  }

  async #oldWorkers(): Promise<LiveProcess[]> {
    return withTitle(await this.workers(), OLD_WORKER);
  }

  async workers(): Promise<LiveProcess[]> {
    const masterPid = await this.#masterPid();
    return (await listProcesses()).filter(({ parentPid }) => parentPid === masterPid);
  }

  /** False when the time ran out. When nginx refuses, its old workers go on serving. */
  async #reload(isLoaded: () => Promise<boolean>, signal: AbortSignal): Promise<boolean> {
    const { system, timeoutMs, longestHandoverMs = Number.POSITIVE_INFINITY } = this.#options;
    const masterPid = await this.#masterPid();
    const readLog = await this.supervisor?.followLog();
    // Old workers go on accepting for a moment after the new ones have started to answer.
    const oldWorkers = await this.workers();
    if (system) {
      await this.#run({ label: "nginx's reload", ...shell(system.reload) }, signal);
    } else {
      signalProcess(masterPid, 'SIGHUP');
    }
    const killAtMs = performance.now() + longestHandoverMs;
    const hasTakenOver = async (): Promise<boolean> => {
      if (this.supervisor?.pid === null)
        throw new Error(`${this.name} exited while it was reloading`);
      // nginx can refuse a configuration that passed its test, for example if a port is taken.
      const log = (await readLog?.()) ?? '';
      const [, refusal] = REFUSED_RELOAD.exec(log) ?? [];
      // It tries a port several times, and those lines must not be taken for the next reload's.
      const isRetrying =
        refusal?.includes('already in use') && !log.includes('still could not bind');
      if (refusal && !isRetrying) throw new Error(`${this.name} refused to reload: ${refusal}`);
      const accepting = await withTitle(oldWorkers, ACCEPTING_WORKER);
      if (accepting.length === 0) return isLoaded();
      if (performance.now() > killAtMs && (await isLoaded())) {
        for (const { pid } of accepting) signalProcess(pid, 'SIGKILL');
      }
      return false;
    };
    return waitUntil(hasTakenOver, timeoutMs, signal);
  }

  async #masterPid(): Promise<number> {
    const pidFile = this.#options.system?.pid_file;
    const pid = pidFile ? Number(await readIfPresent(pidFile)) : (this.supervisor?.pid ?? 0);
    if ((await describeProcess(pid))?.name.startsWith('nginx')) return pid;
    throw new Error(`${this.name} is not running${pidFile ? `, going by ${pidFile}` : ''}`);
  }

  async #run(invocation: Omit<Invocation, 'timeoutMs'>, signal: AbortSignal): Promise<void> {
    const result = await runCommand({ ...invocation, timeoutMs: this.#options.timeoutMs }, signal);
    // Without the time and process id, so that one fault reads the same at every retry.
    if (!result.ok) throw new Error(result.reason.replace(LOG_PREFIX, '$<level>'));
  }
}
