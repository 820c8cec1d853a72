import { randomUUID } from 'node:crypto';
import {
  NODE_PROTOCOL,
  PollAnswer,
  type PollRequest,
  routes,
  type ZoneBody,
} from '@tidemark/contracts';
import { pause, withAnySignal } from '@tidemark/timing';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Health } from '../health/health.ts';
import type { AgentLogger } from '../logger.ts';
import { type Delivery, deliveryOf, foldDeliveries, hasChanges } from '../reconcile/delivery.ts';
import type { Reconciler } from '../reconcile/reconciler.ts';
import { NO_CLAIM, type Report } from '../reconcile/reporter.ts';
import type { StateStore } from '../state/state-store.ts';
import { messageOf } from '../system/errors.ts';
import { retryDelayMs } from '../system/timing.ts';
import type { CallResult, ControlPlane } from './control-plane.ts';
import type { Declaration } from './declaration.ts';
import { expandDeltas } from './deltas.ts';
import type { NodeToken } from './node-token.ts';

/** How long a poll waits for an apply, so that it can carry the result. */
const APPLY_WAIT_MS = 5000;
const SHORTEST_IDLE_POLL_MS = 250;
/** A drain that runs out between two polls is no news, so the second would be held in full. */
const LONGEST_DRAINED_HOLD_MS = 2000;
const FINAL_REPORT_TIMEOUT_MS = 2000;

export interface PollLoopOptions {
  controlPlane: ControlPlane;
  token: NodeToken;
  reconciler: Reconciler;
  store: StateStore;
  health: Health;
  declaration: Declaration;
  logger: AgentLogger;
  plain: boolean;
  shareZone(zone: ZoneBody): ZoneBody;
}

/** Carries the reconciler's report to the gateway, and the gateway's answers to the reconciler. */
export class PollLoop {
  /** Why the last poll failed, or null. */
  lastError: string | null = null;
  readonly #options: PollLoopOptions;
  readonly #bootId = randomUUID();
  #seq = 0;
  #failures = 0;
  #hasHadAnswer = false;
  #wantsWholeZones = false;
  /** Pages of a listing that is not complete yet. */
  #pages: { delivery: Delivery; cursor: string } | null = null;

  constructor(options: PollLoopOptions) {
    this.#options = options;
  }

  async run(signal: AbortSignal): Promise<'revoked' | 'stopped'> {
    const { reconciler, plain } = this.#options;
    await this.#awaitReconciler(reconciler.worked.next, signal);
    while (!signal.aborted) {
      const startedAtMs = performance.now();
      const outdated = plain ? [] : [reconciler.reporter.changed.next];
      const after = this.#pages?.cursor ?? reconciler.received;
      const result = await withAnySignal([signal, ...outdated], (polling) =>
        this.#poll(reconciler.reporter.report, after, this.#holdMs, polling),
      );

      if (result.kind === 'answer') {
        const next = await this.#accept(result.answer, signal);
        const spacingMs = plain ? this.#intervalMs : SHORTEST_IDLE_POLL_MS;
        if (next === 'now') continue;
        await pause(startedAtMs + spacingMs - performance.now(), signal, ...outdated);
      } else if (result.kind === 'problem' && result.status === 410 && result.code === 'revoked') {
        return 'revoked';
      } else if (![signal, ...outdated].some((cause) => cause.aborted)) {
        await this.#recover(result);
        await pause(retryDelayMs(this.#failures, this.#intervalMs), signal);
      }
    }
    return 'stopped';
  }

  /** Tells the gateway that the servers are about to stop. One try: it must not delay the stop. */
  async reportStopped(): Promise<void> {
    const report = { ...NO_CLAIM, error: 'the agent has stopped its servers' };
    const timeout = AbortSignal.timeout(FINAL_REPORT_TIMEOUT_MS);
    await this.#poll(report, this.#options.reconciler.received, 0, timeout);
  }

  get #intervalMs(): number {
    return this.#options.store.pollIntervalMs;
  }

  get #holdMs(): number {
    const { plain, health } = this.#options;
    // After a start or a failure the poll is not held, so that its answer shows at once that all is
    // well. The health check waits for that.
    if (plain || this.#pages || !this.#hasHadAnswer || this.#failures > 0) return 0;
    return Math.min(this.#intervalMs, health.isDrained ? LONGEST_DRAINED_HOLD_MS : Infinity);
  }

  async #poll(
    report: Report,
    after: string | null,
    holdMs: number,
    signal: AbortSignal,
  ): Promise<CallResult<PollAnswer>> {
    this.#seq += 1;
    const { applied: cursor, exceptOrgs, pendingOrgs, ...rest } = report;
    const partly_applied =
      cursor !== null && exceptOrgs.length > 0
        ? { cursor, except_orgs: exceptOrgs, pending_orgs: pendingOrgs }
        : undefined;
    const applied = partly_applied ? null : cursor;
    const body: PollRequest = {
      ...rest,
      applied,
      partly_applied,
      trials: report.trials.length > 0 ? report.trials : undefined,
      after: after === applied ? undefined : after,
      wait: holdMs / 1000,
      whole_zones: this.#wantsWholeZones || undefined,
      boot_id: this.#bootId,
      seq: this.#seq,
      agent_version: manifest.version,
      ...this.#options.declaration,
    };
    const { controlPlane, token } = this.#options;
    const call = { path: routes.poll.path, token: token.value, body, answer: PollAnswer, holdMs };
    const result = await controlPlane.post(call, signal);
    if (result.kind === 'answer' && (result.answer.protocol ?? 1) < NODE_PROTOCOL) {
      const reason = 'the control plane is of an older release than this agent; upgrade it first';
      return { kind: 'unreachable', reason };
    }
    if (result.kind === 'answer' && after === null && !result.answer.reset) {
      return { kind: 'unreachable', reason: 'the gateway sent changes in place of a full listing' };
    }
    return result;
  }

  /** Says whether the next poll is due `now`, or after the usual spacing. */
  async #accept(answer: PollAnswer, signal: AbortSignal): Promise<'now' | 'later'> {
    const { reconciler, store, health, logger, plain } = this.#options;
    if (this.lastError !== null) logger.info({}, 'the control plane answers again');
    this.lastError = null;
    this.#failures = 0;
    this.#hasHadAnswer = true;
    health.observeAnswer(answer);
    // Not awaited: it queues behind an apply's writes, and a slow disk must not silence the node.
    store
      .rememberPollInterval(answer.poll_interval_seconds * 1000)
      .catch((error) => logger.warn({ reason: messageOf(error) }, 'cannot write the state'));

    const expanded = expandDeltas(answer, (id) => reconciler.receivedZone(id));
    const hasAskedForWhole = this.#wantsWholeZones;
    this.#wantsWholeZones = expanded === null;
    if (!expanded) {
      logger.warn({}, 'a delta does not fit what this node has; asking for whole zones');
      return hasAskedForWhole ? 'later' : 'now';
    }

    const zones = expanded.zones.map(this.#options.shareZone);
    const delivery = foldDeliveries(
      this.#pages?.delivery ?? null,
      deliveryOf({ ...expanded, zones }),
    );
    if (answer.more) {
      const advanced = answer.cursor !== this.#pages?.cursor;
      this.#pages = { delivery, cursor: answer.cursor };
      return advanced ? 'now' : 'later';
    }
    this.#pages = null;
    if (!hasChanges(delivery) && answer.cursor === reconciler.received) return 'later';

    const tried = reconciler.tried.next;
    reconciler.deliver(delivery, answer.cursor);
    if (plain) return 'later';
    await this.#awaitReconciler(tried, signal);
    return 'now';
  }

  /** A long apply must not make the node look silent, so polling goes on beside it. */
  async #awaitReconciler(worked: AbortSignal, signal: AbortSignal): Promise<void> {
    const { changed } = this.#options.reconciler.reporter;
    await pause(Math.min(APPLY_WAIT_MS, this.#intervalMs), signal, worked, changed.next);
  }

  async #recover(result: Exclude<CallResult<PollAnswer>, { kind: 'answer' }>): Promise<void> {
    const { reconciler, token, health, logger } = this.#options;
    if (this.lastError !== result.reason) {
      logger.warn({ reason: result.reason }, 'poll failed; what is served stays as it is');
    }
    this.lastError = result.reason;
    this.#failures += 1;
    health.observeFailedPoll();
    if (result.kind !== 'problem') return;
    if (result.status === 401) await token.refresh();
    if (result.status === 422 && result.code === 'invalid_cursor') {
      this.#pages = null;
      reconciler.forgetCursor();
    }
  }
}
