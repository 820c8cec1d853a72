import { once, setMaxListeners } from 'node:events';
import { Keys, routes, type ZoneBody } from '@tidemark/contracts';
import { createEdge } from './edges/create-edge.ts';
import type { EdgeDriver, FetchKeys, OnSerial } from './edges/driver.ts';
import type { Edge } from './edges/edge.ts';
import type { ServerName } from './edges/edge-server.ts';
import { Health } from './health/health.ts';
import type { AgentLogger } from './logger.ts';
import { type ControlPlane, connectTo } from './poll/control-plane.ts';
import { declarationOf } from './poll/declaration.ts';
import { obtainToken, saveJoinedToken } from './poll/join.ts';
import type { NodeToken } from './poll/node-token.ts';
import { PollLoop } from './poll/poll-loop.ts';
import { SerialReports } from './poll/serial-reports.ts';
import { reportTraffic } from './poll/traffic-reports.ts';
import { Reconciler } from './reconcile/reconciler.ts';
import { isPutOff } from './reconcile/retries.ts';
import { type Settings, SettingsError } from './settings/settings.ts';
import { StateStore } from './state/state-store.ts';
import type { AgentStatus } from './state/status-socket.ts';
import { messageOf } from './system/errors.ts';

export type AgentEnd = 'stopped' | 'detached' | 'revoked';

/** The agent's work under one set of settings. */
export type Run = Pick<
  AgentRun,
  'settings' | 'end' | 'serve' | 'restoreState' | 'healthProblem' | 'status'
>;

export interface RunOptions {
  wasHealthy?: boolean;
  mustServe?: boolean;
  /** For a node that is one of a primary's secondaries: its only server. */
  createSecondary?(onSerial: OnSerial): EdgeDriver;
  /** Gives the same zone that another node of this process already holds. */
  shareZone?(zone: ZoneBody): ZoneBody;
}

/** That work for one node. */
export class AgentRun {
  readonly settings: Settings;
  readonly #logger: AgentLogger;
  readonly #store: StateStore;
  readonly #serials = new SerialReports();
  readonly #ending = new AbortController();
  #end: 'stopped' | 'detached' = 'detached';
  /** After a reload the servers are still serving, though this run has yet to verify them. */
  #inheritsHealth: boolean;
  /** The run before it served, so a server that fails at once is the fault of the new settings. */
  readonly #mustServe: boolean;
  readonly #createSecondary: RunOptions['createSecondary'];
  readonly #shareZone: (zone: ZoneBody) => ZoneBody;
  #reconciler: Reconciler | undefined;
  #token: NodeToken | undefined;
  #polls: PollLoop | undefined;
  #health: Health | undefined;
  #fetchKeys: FetchKeys = () => Promise.reject(new Error('the node has no token yet'));

  constructor(
    settings: Settings,
    logger: AgentLogger,
    {
      wasHealthy = false,
      mustServe = false,
      createSecondary,
      shareZone = (zone) => zone,
    }: RunOptions = {},
  ) {
    this.settings = settings;
    this.#logger = logger;
    this.#store = new StateStore(settings.state);
    this.#inheritsHealth = wasHealthy;
    this.#mustServe = mustServe;
    this.#createSecondary = createSecondary;
    this.#shareZone = shareZone;
    setMaxListeners(0, this.#ending.signal);
  }

  end(how: 'stopped' | 'detached'): void {
    this.#end = how;
    this.#ending.abort();
  }

  /** Rejects when it cannot start, and then leaves any servers as it found them. */
  async serve(): Promise<AgentEnd> {
    const { signal } = this.#ending;
    const onCrash = (server: ServerName, reason: string): void =>
      this.#reconciler?.noticeCrash(server, reason);
    const fetchKeys: FetchKeys = (...args) => this.#fetchKeys(...args);
    const onSerial: OnSerial = (zone, serial) => this.#serials.noteWritten(zone, serial);
    let edge: Edge | undefined;
    let controlPlane: ControlPlane | undefined;
    let isRevoked = false;
    try {
      edge = await createEdge(
        this.settings,
        {
          logger: this.#logger,
          onCrash,
          fetchKeys,
          onSerial,
          secondary: this.#createSecondary?.(onSerial),
        },
        signal,
      );
      controlPlane = await connectTo(this.settings);
      isRevoked = (await this.#follow(edge, controlPlane)) === 'revoked' && !signal.aborted;
    } catch (error) {
      if (!signal.aborted || error instanceof SettingsError) throw error;
    } finally {
      this.#ending.abort();
      controlPlane?.close();
      if (isRevoked || this.#end === 'stopped') await edge?.stop();
      else await edge?.detach();
      await this.#store.flush();
    }
    return isRevoked ? 'revoked' : this.#end;
  }

  /** Puts back from memory what a new, empty state folder lacks. */
  async restoreState(): Promise<void> {
    if (this.settings.join && this.#token) await saveJoinedToken(this.settings, this.#token.value);
    this.#reconciler?.restoreFiles();
  }

  get healthProblem(): string | null {
    if (this.#end === 'stopped') return 'not serving';
    const problem = this.#health ? this.#health.problem : 'not serving';
    const isStarting = problem === 'not serving' || problem === 'catching up';
    const { error, applied } = this.#reconciler?.reporter.report ?? {};
    if (!isStarting || (error && !applied)) this.#inheritsHealth = false;
    return this.#inheritsHealth ? null : problem;
  }

  status(): AgentStatus {
    const report = this.#reconciler?.reporter.report;
    const zones = this.#reconciler?.zones;
    const behind = zones?.outOfSync() ?? [];
    const refused = behind.filter((entry) => !isPutOff(entry));
    const rejected = refused.flatMap(({ name, failure }) =>
      failure ? [{ zone: name, reason: failure.detail ?? failure.reason }] : [],
    );
    return {
      serving: Boolean(report?.applied),
      healthy: this.healthProblem === null,
      drained: this.#health?.isDrained ?? false,
      pid: process.pid,
      zones: zones?.size ?? 0,
      pending: behind.length - rejected.length,
      rejected,
      error: report?.error ?? null,
      control_plane_error: this.#polls?.lastError ?? null,
    };
  }

  async #follow(edge: Edge, controlPlane: ControlPlane): Promise<'revoked' | 'stopped'> {
    const { settings } = this;
    const [logger, store, { signal }] = [this.#logger, this.#store, this.#ending];
    const stored = await store.load(this.#shareZone);
    const token = await obtainToken(settings, controlPlane, logger, signal);
    this.#token = token;
    this.#fetchKeys = async (body, fetching) => {
      const call = { path: routes.fetchKeys.path, token: token.value, body, answer: Keys };
      const result = await controlPlane.post(call, fetching);
      if (result.kind !== 'answer') throw new Error(result.reason);
      return result.answer;
    };
    const driftIntervalMs = settings.audit_interval;
    const serials = this.#serials;
    const reconciler = new Reconciler({ edge, store, stored, logger, serials, driftIntervalMs });
    const health = new Health(reconciler, store);
    const node = {
      declaration: declarationOf(settings),
      plain: settings.plain,
      shareZone: this.#shareZone,
    };
    const polls = new PollLoop({ controlPlane, token, reconciler, store, health, logger, ...node });
    this.#health = health;
    this.#reconciler = reconciler;
    this.#polls = polls;
    logger.info({ state: settings.state, zones: stored.zones.length }, 'started');

    const wasRevoked = store.isRevoked(token.value);
    if (wasRevoked) reconciler.revoke();
    const firstWork = once(reconciler.worked.next, 'abort');
    const reconciling = reconciler.run(signal);
    let failure: string | null = null;
    void firstWork.then(() => {
      failure = this.#mustServe ? reconciler.failure : null;
      if (failure) this.#ending.abort();
    });
    if (settings.nginx) void reportTraffic({ edge, controlPlane, token }, signal);
    void this.#serials.run(controlPlane, token, signal);
    const end = wasRevoked ? 'revoked' : await polls.run(signal);
    if (end === 'revoked') {
      this.#inheritsHealth = false;
      logger.warn({}, 'this node is revoked; it stops serving');
      await store
        .rememberRevoked(token.value)
        .catch((error) => logger.warn({ reason: messageOf(error) }, 'cannot write the state'));
      if (!wasRevoked) reconciler.revoke();
    }
    await reconciling;
    if (failure && this.#end !== 'stopped') throw new SettingsError(failure);
    if (end === 'stopped' && this.#end === 'stopped' && edge.supervised)
      await polls.reportStopped();
    return end;
  }
}
