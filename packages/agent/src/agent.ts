import { chmod } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import { pause } from '@tidemark/timing';
import { type AgentEnd, AgentRun, type Run, type RunOptions } from './agent-run.ts';
import { stopServersIn } from './edges/create-edge.ts';
import { serveHealth } from './health/health-server.ts';
import { type AgentLogger, SILENT_LOGGER } from './logger.ts';
import { PrimaryRun } from './primary/primary-run.ts';
import type { Endpoint } from './settings/endpoint.ts';
import {
  parseSettings,
  type Settings,
  SettingsError,
  type SettingsInput,
} from './settings/settings.ts';
import { prepareStateFolder } from './state/state-folder.ts';
import { lockStateFolder, type StateLock } from './state/status-socket.ts';
import { messageOf } from './system/errors.ts';

export type AgentOptions = SettingsInput & { logger?: AgentLogger };

/** Throws a `SettingsError` for bad options. Any number of agents can share a process. */
export function startAgent({ logger = SILENT_LOGGER, ...input }: AgentOptions): RunningAgent {
  return new RunningAgent(parseSettings(input), logger);
}

function createRun(settings: Settings, logger: AgentLogger, options?: RunOptions): Run {
  const { primary } = settings;
  return primary
    ? new PrimaryRun(settings, primary, logger, options)
    : new AgentRun(settings, logger, options);
}

/** Holds what outlasts a reload of the settings: the state folder's lock and the health check. */
export class RunningAgent {
  /** Settles once the agent has shut down. Rejects only when it could not start. */
  readonly done: Promise<AgentEnd>;
  readonly #logger: AgentLogger;
  #run: Run;
  /** The settings to run with once the present run has ended. */
  #next: Settings | null = null;
  #isEnding = false;
  #health: { endpoint: Endpoint; stop(): void } | undefined;

  constructor(settings: Settings, logger: AgentLogger) {
    this.#logger = logger;
    this.#run = createRun(settings, logger);
    this.done = this.#holdLock(settings.state);
  }

  get settings(): Settings {
    return this.#run.settings;
  }

  /** Also stops the servers that it supervises. */
  readonly stop = (): Promise<void> => this.#end('stopped');

  /** Leaves the servers serving, for the next agent to take over. */
  readonly detach = (): Promise<void> => this.#end('detached');

  /** Throws a `SettingsError` for bad settings. If it cannot start with them, it keeps the old. */
  reload(input: SettingsInput): void {
    const settings = parseSettings(input);
    if (settings.state !== this.#run.settings.state) {
      throw new SettingsError('state: can change only while the agent is stopped');
    }
    if (this.#isEnding) return;
    this.#next = settings;
    this.#run.end('detached');
  }

  async #end(how: 'stopped' | 'detached'): Promise<void> {
    this.#isEnding = true;
    this.#next = null;
    this.#run.end(how);
    await this.done.catch(() => {});
  }

  async #holdLock(state: string): Promise<AgentEnd> {
    const ended = new AbortController();
    const keeping = this.#keepFolder(state, await this.#lock(state), ended.signal);
    try {
      const end = await this.#runUntilEnd();
      // A run that was stopped as it began or ended has not taken the servers over.
      const except = this.#run.settings.nginx?.system ? ['waf'] : [];
      if (end === 'stopped') await stopServersIn(state, { except });
      return end;
    } finally {
      this.#health?.stop();
      ended.abort();
      await (await keeping).release();
    }
  }

  async #lock(state: string): Promise<StateLock> {
    await prepareStateFolder(state);
    return lockStateFolder(state, () => this.#run.status());
  }

  /** Makes the state folder again whenever it is deleted. Returns the last lock. */
  async #keepFolder(state: string, first: StateLock, signal: AbortSignal): Promise<StateLock> {
    let lock = first;
    let isRestored = true;
    for (;;) {
      await pause(this.#run.settings.audit_interval, signal);
      if (signal.aborted) return lock;
      if (lock.isHeld() && isRestored) continue;
      isRestored = false;
      this.#logger.warn({ state }, 'the state folder was deleted; restoring it');
      try {
        await prepareStateFolder(state);
        // A server's repair may have made it first, as an ordinary folder.
        await chmod(state, 0o700);
        // First, since another agent may have taken the new folder.
        const lost = lock;
        if (!lost.isHeld()) {
          lock = await this.#lock(state);
          await lost.release();
        }
        await this.#run.restoreState();
        isRestored = true;
      } catch (error) {
        this.#logger.warn({ reason: messageOf(error) }, 'cannot write the state');
      }
    }
  }

  async #runUntilEnd(): Promise<AgentEnd> {
    let lastGood: Settings | null = null;
    for (;;) {
      const run = this.#run;
      try {
        await this.#serveHealth(run.settings.health_listen);
        const end = await run.serve();
        if (end === 'revoked' || !this.#next) return end;
        lastGood = run.settings;
        this.#logger.info({}, 'reloading the settings');
      } catch (error) {
        if (!lastGood || this.#isEnding) throw error;
        this.#logger.warn(
          { reason: messageOf(error) },
          'cannot use the new settings; keeping the old',
        );
        this.#next ??= lastGood;
        lastGood = null;
      }
      this.#run = createRun(this.#next, this.#logger, {
        wasHealthy: !run.healthProblem,
        mustServe: lastGood !== null && run.status().serving,
      });
      this.#next = null;
    }
  }

  async #serveHealth(endpoint: Endpoint | undefined): Promise<void> {
    if (isDeepStrictEqual(endpoint, this.#health?.endpoint)) return;
    this.#health?.stop();
    this.#health = undefined;
    if (!endpoint) return;
    const stop = await serveHealth(
      endpoint,
      () => this.#run.healthProblem,
      () => this.#run.status(),
    );
    this.#health = { endpoint, stop };
  }
}
