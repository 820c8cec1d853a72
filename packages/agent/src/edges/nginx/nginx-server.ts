import { environmentFor, type LiveProcess, type Program } from '@tidemark/embedded';
import { waitUntil } from '@tidemark/timing';
import { probeEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import { type Invocation, runCommand, shell, signalProcess } from '../../system/commands.ts';
import { readIfPresent } from '../../system/files.ts';
import { describeProcess, listProcesses, titleOf } from '../../system/processes.ts';
import { exchange } from '../../system/sockets.ts';
import type { FetchKeys } from '../driver.ts';
import { type ServerOptions, Supervisor } from '../supervisor.ts';
import { PROBE_HOST } from './server-blocks.ts';
import { NGINX_ARGS } from './support-files.ts';

const PROBE_TIMEOUT_MS = 10_000;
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

/** The running nginx, whether the agent supervises it or the system does. Failures are thrown. */
export class NginxServer {
  readonly #options: NginxOptions;
  readonly #program: Pick<Program, 'path' | 'env'>;
  readonly #supervisor: Supervisor | null = null;
  /** A reload was requested but never seen to finish, so its workers may appear at any time. */
  #reloadUnconfirmed = false;

  constructor(options: NginxOptions) {
    const { settings, programs, folder, timeoutMs, onCrash } = options;
    this.#options = options;
    const env = environmentFor(programs.nginx, programs['modsecurity-module']);
    this.#program = { path: programs.nginx.path, env };
    if (settings.system) return;
    const command = { program: this.#program, args: NGINX_ARGS };
    this.#supervisor = new Supervisor({ name: 'nginx', folder, ...command, timeoutMs, onCrash });
  }

  async adopt(): Promise<void> {
    await this.#supervisor?.adopt();
  }

  /** The generation that a new connection is served by, or null when nothing answers. */
  async probe(): Promise<string | null> {
    const request = `GET / HTTP/1.0\r\nHost: ${PROBE_HOST}\r\n\r\n`;
    const endpoint = probeEndpoint(this.#options.settings.listen);
    const answer = await exchange(endpoint, request, PROBE_TIMEOUT_MS).catch(() => null);
    return answer?.toString().split('\r\n\r\n')[1] ?? null;
  }

  async test(signal: AbortSignal): Promise<void> {
    const { settings, folder } = this.#options;
    const { path: program, env } = this.#program;
    const command = settings.system
      ? shell(settings.system.test)
      : { program, env, args: [...NGINX_ARGS, '-t', '-q'], cwd: folder };
    await this.#run({ label: "nginx's configuration test", ...command }, signal);
  }

  /** Returns once every new connection reaches a worker of this generation. */
  async load(generation: string, signal: AbortSignal): Promise<void> {
    const isLoaded = async (): Promise<boolean> => (await this.probe()) === generation;
    if (this.#supervisor?.pid === null) {
      this.#reloadUnconfirmed = false;
      return this.#supervisor.start(isLoaded, signal);
    }

    const wasUnconfirmed = this.#reloadUnconfirmed;
    this.#reloadUnconfirmed = true;
    for (let reloads = wasUnconfirmed ? 2 : 1; reloads > 0; reloads -= 1) {
      if (await this.#reload(isLoaded, signal)) continue;
      // One timeout may be caused by a zone. After two, nginx is stuck and must be restarted.
      if (wasUnconfirmed) await this.stop();
      const limitSeconds = this.#options.timeoutMs / 1000;
      throw new Error(`nginx's new workers did not take over within ${limitSeconds} s`);
    }
    this.#reloadUnconfirmed = false;
    if (this.#supervisor) await this.#limitOldWorkers();
  }

  async stop(): Promise<void> {
    await this.#supervisor?.stop();
  }

  detach(): void {
    this.#supervisor?.detach();
  }

  /** One long connection keeps a whole worker alive, and there can be a reload every second. */
  async #limitOldWorkers(): Promise<void> {
    const children = await this.#children(await this.#masterPid());
    const titles = await Promise.all(children.map(({ pid }) => titleOf(pid)));
    const newestFirst = children
      .filter((_child, place) => OLD_WORKER.test(titles[place] ?? ''))
      .sort((a, b) => b.startTicks - a.startTicks);
    for (const { pid } of newestFirst.slice(this.#options.settings.max_old_workers)) {
      signalProcess(pid, 'SIGTERM');
    }
  }

  async #children(masterPid: number): Promise<LiveProcess[]> {
    return (await listProcesses()).filter(({ parentPid }) => parentPid === masterPid);
  }

  /** False when the time ran out. When nginx refuses, its old workers go on serving. */
  async #reload(isLoaded: () => Promise<boolean>, signal: AbortSignal): Promise<boolean> {
    const { settings, timeoutMs } = this.#options;
    const masterPid = await this.#masterPid();
    const readLog = await this.#supervisor?.followLog();
    // Old workers go on accepting for a moment after the new ones have started to answer.
    const oldWorkers = await this.#children(masterPid);
    if (settings.system) {
      await this.#run({ label: "nginx's reload", ...shell(settings.system.reload) }, signal);
    } else {
      signalProcess(masterPid, 'SIGHUP');
    }
    const hasTakenOver = async (): Promise<boolean> => {
      if (this.#supervisor?.pid === null) throw new Error('nginx exited while it was reloading');
      // nginx can refuse a configuration that passed its test, for example if a port is taken.
      const log = (await readLog?.()) ?? '';
      const [, refusal] = REFUSED_RELOAD.exec(log) ?? [];
      // It tries a port several times, and those lines must not be taken for the next reload's.
      const isRetrying =
        refusal?.includes('already in use') && !log.includes('still could not bind');
      if (refusal && !isRetrying) throw new Error(`nginx refused to reload: ${refusal}`);
      const titles = await Promise.all(oldWorkers.map(({ pid }) => titleOf(pid)));
      return !titles.some((title) => ACCEPTING_WORKER.test(title)) && isLoaded();
    };
    return waitUntil(hasTakenOver, timeoutMs, signal);
  }

  async #masterPid(): Promise<number> {
    const pidFile = this.#options.settings.system?.pid_file;
    const pid = pidFile ? Number(await readIfPresent(pidFile)) : (this.#supervisor?.pid ?? 0);
    if ((await describeProcess(pid))?.name.startsWith('nginx')) return pid;
    throw new Error(`nginx is not running${pidFile ? `, going by ${pidFile}` : ''}`);
  }

  async #run(invocation: Omit<Invocation, 'timeoutMs'>, signal: AbortSignal): Promise<void> {
    const result = await runCommand({ ...invocation, timeoutMs: this.#options.timeoutMs }, signal);
    // Without the time and process id, so that one fault reads the same at every retry.
    if (!result.ok) throw new Error(result.reason.replace(LOG_PREFIX, '$<level>'));
  }
}
