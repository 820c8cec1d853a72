import { setMaxListeners } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { createEdge } from './edges/create-edge.ts';
import { Health } from './health/health.ts';
import { serveHealth } from './health/health-server.ts';
import { type AgentLogger, SILENT_LOGGER } from './logger.ts';
import { capabilitiesOf } from './poll/capabilities.ts';
import { connectTo } from './poll/control-plane.ts';
import { obtainToken } from './poll/join.ts';
import { PollLoop } from './poll/poll-loop.ts';
import { Reconciler } from './reconcile/reconciler.ts';
import { reportTraffic } from './rollouts/traffic-reports.ts';
import { parseSettings, type Settings, type SettingsInput } from './settings/settings.ts';
import { StateStore } from './state/state-store.ts';
import { type AgentStatus, lockStateFolder } from './state/status-socket.ts';
import { messageOf } from './system/errors.ts';

export type AgentOptions = SettingsInput & { logger?: AgentLogger };
export type AgentEnd = 'stopped' | 'revoked';

export interface RunningAgent {
  /** Settles once the agent has shut down. Rejects only when it could not start. */
  done: Promise<AgentEnd>;
  stop(): Promise<void>;
}

/** Throws a `SettingsError` for bad options. Any number of agents can share a process. */
export function startAgent({ logger = SILENT_LOGGER, ...input }: AgentOptions): RunningAgent {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const done = new Agent(parseSettings(input), logger).run(stopping.signal);
  return {
    done,
    async stop(): Promise<void> {
      stopping.abort();
      await done.catch(() => {});
    },
  };
}

class Agent {
  readonly #settings: Settings;
  readonly #logger: AgentLogger;
  #reconciler: Reconciler | undefined;
  #polls: PollLoop | undefined;
  #health: Health | undefined;

  constructor(settings: Settings, logger: AgentLogger) {
    this.#settings = settings;
    this.#logger = logger;
  }

  async run(signal: AbortSignal): Promise<AgentEnd> {
    const { state, health_listen } = this.#settings;
    await mkdir(dirname(state), { recursive: true });
    await mkdir(state, { recursive: true, mode: 0o700 });
    const release = await lockStateFolder(state, () => this.#status());
    let stopHealth: (() => void) | undefined;
    try {
      if (health_listen) stopHealth = await serveHealth(health_listen, () => this.#healthProblem());
      return await this.#serve(signal);
    } catch (error) {
      if (signal.aborted) return 'stopped';
      throw error;
    } finally {
      stopHealth?.();
      await release();
    }
  }

  async #serve(signal: AbortSignal): Promise<AgentEnd> {
    const settings = this.#settings;
    const logger = this.#logger;
    const onCrash = (reason: string): void => this.#reconciler?.fail({ reason, intact: false });
    const edge = await createEdge(settings, { logger, onCrash }, signal);
    const controlPlane = await connectTo(settings);
    const polling = new AbortController();
    const store = new StateStore(settings.state);
    try {
      const stored = await store.load();
      const token = await obtainToken(settings, controlPlane, logger, signal);
      const driftIntervalMs = settings.audit_interval;
      const reconciler = new Reconciler({ edge, store, stored, logger, driftIntervalMs });
      const health = new Health(reconciler, store);
      const node = { capabilities: capabilitiesOf(settings), plain: settings.plain };
      const polls = new PollLoop({
        controlPlane,
        token,
        reconciler,
        store,
        health,
        logger,
        ...node,
      });
      this.#health = health;
      this.#reconciler = reconciler;
      this.#polls = polls;
      logger.info({ state: settings.state, zones: stored.zones.length }, 'started');

      const wasRevoked = store.isRevoked(token.value);
      if (wasRevoked) reconciler.revoke();
      const reconciling = reconciler.run(signal);
      if (settings.nginx) void reportTraffic({ edge, controlPlane, token }, polling.signal);
      const end = wasRevoked ? 'revoked' : await polls.run(signal);
      this.#health = undefined;
      if (end === 'revoked') {
        logger.warn({}, 'this node is revoked; it stops serving');
        await store
          .rememberRevoked(token.value)
          .catch((error) => logger.warn({ reason: messageOf(error) }, 'cannot write the state'));
        if (!wasRevoked) reconciler.revoke();
      }
      await reconciling;
      this.#reconciler = undefined;
      if (end === 'stopped' && edge.supervised) await polls.reportStopped();
      return signal.aborted ? 'stopped' : end;
    } finally {
      polling.abort();
      controlPlane.close();
      await edge.stop();
      await store.flush();
    }
  }

  #healthProblem(): string | null {
    return this.#health ? this.#health.problem : 'not serving';
  }

  #status(): AgentStatus {
    const report = this.#reconciler?.reporter.report;
    const zoneStates = this.#reconciler?.zoneStates;
    const rejected = (zoneStates?.outOfSync() ?? []).flatMap(({ name, failure }) =>
      failure ? [{ zone: name, reason: failure.reason }] : [],
    );
    const zones = zoneStates?.size ?? 0;
    return {
      serving: Boolean(report?.applied),
      healthy: this.#healthProblem() === null,
      drained: this.#health?.isDrained ?? false,
      pid: process.pid,
      zones,
      rejected,
      error: report?.error ?? null,
      control_plane_error: this.#polls?.lastError ?? null,
    };
  }
}
