import type { ZoneBody } from '@tidemark/contracts';
import { isPutOffReason, type Refusals } from '../edges/driver.ts';
import type { EdgeServer } from '../edges/edge-server.ts';
import type { AgentLogger } from '../logger.ts';
import { retryDelayMs } from '../system/timing.ts';
import { applyWithBisection, type ServerFailure, type Step, type StepResult } from './bisect.ts';
import { PUT_OFF_MS } from './retries.ts';
import type { ZoneFailure, ZoneState, ZoneStates } from './zone-states.ts';

const PUT_OFF_GROWTH = 1.25;
/** Zones that were put off are tried together, which must leave time for other work. */
const PUT_OFF_MS_PER_ZONE = 1;

interface PlannedStep extends Step {
  entry: ZoneState;
}

export interface RoundContext {
  server: EdgeServer;
  zoneStates: ZoneStates;
  logger: AgentLogger;
  retryCapMs: number;
  saveZones(): Promise<void>;
}

function stepTo(entry: ZoneState, target: Step['target']): PlannedStep {
  return { entry, name: entry.name, target, fallback: entry.good, inherited: entry.inherited };
}

/** The name still holds a zone that was deleted, and that a new zone should have replaced. */
function holdsPredecessor({ desired, good }: ZoneState): boolean {
  return desired !== null && good !== null && desired.zone_id !== good.zone_id;
}

/** One attempt at some zones on one server: apply those that passed their check, and record the results. */
export class Round {
  /** True if some zone that was served before this round is not served at that version or later. */
  regressed = false;
  readonly #context: RoundContext;
  readonly #entries: ZoneState[];
  readonly #failed = new Set<ZoneState>();

  constructor(context: RoundContext, entries: ZoneState[]) {
    this.#context = context;
    this.#entries = entries;
  }

  /** The zones that the server has yet to accept. */
  get candidates(): ZoneBody[] {
    return this.#entries.flatMap(({ desired, good }) =>
      desired && desired !== good ? [desired] : [],
    );
  }

  plan(refused: Refusals): PlannedStep[] {
    return this.#entries.flatMap((entry) => {
      const reason = refused.get(entry.name);
      if (reason === undefined) return [stepTo(entry, entry.desired)];
      this.#fail(entry, { reason });
      // Going back would undo an earlier change that may have gone well.
      if (entry.offered && isPutOffReason(reason)) return [];
      const needsRepair = entry.good !== null && !entry.verified;
      return needsRepair || holdsPredecessor(entry) ? [stepTo(entry, entry.good)] : [];
    });
  }

  async apply(steps: PlannedStep[], signal: AbortSignal): Promise<ServerFailure | null> {
    const { server } = this.#context;
    if (server.driver.appliesInBackground) return this.#offer(steps, signal);
    const record = (step: PlannedStep, result: StepResult): void => this.#record(step, result);
    const failure = await applyWithBisection(server, steps, record, signal);
    // A deleted zone must go even when the zone that takes its name is refused.
    const evictions = this.#entries.filter(holdsPredecessor).map((entry) => stepTo(entry, null));
    if (failure || evictions.length === 0) return failure;
    return applyWithBisection(server, evictions, record, signal);
  }

  /** Nothing is put back, since the server may only be slow. */
  async #offer(steps: PlannedStep[], signal: AbortSignal): Promise<ServerFailure | null> {
    const { server, zoneStates, saveZones } = this.#context;
    for (const { entry, target } of steps) {
      if (target && server.takes(entry.name)) zoneStates.offer(entry, target);
    }
    // Or after a crash, nothing would tell that the server may have them.
    if (zoneStates.hasUnsavedOffer) await saveZones();
    const batch = new Map(steps.map(({ name, target }) => [name, target]));
    const outcome = await server.apply(batch, signal);
    if (outcome.kind === 'failed') return { reason: outcome.reason, intact: false };
    for (const step of steps) {
      const reason = outcome.refused.get(step.name);
      const fellBack = outcome.unchanged?.has(step.name) ?? false;
      this.#record(
        step,
        reason === undefined ? { kind: 'served' } : { kind: 'refused', reason, fellBack },
      );
    }
    return null;
  }

  #record({ entry, target }: PlannedStep, result: StepResult): void {
    const { good, comparable } = entry;
    if (result.kind === 'refused') {
      entry.verified = result.fellBack && !entry.inherited;
      this.regressed ||= !result.fellBack;
      this.#fail(entry, result);
      return;
    }
    if (good && good !== target) {
      this.regressed ||= !comparable || good.zone_id !== target?.zone_id;
    }
    this.#context.zoneStates.confirm(entry, target);
  }

  /** A few zones are tried again soon, and only slowly come to the pace of others' backlog. */
  #putOffMs({ failure }: ZoneState): number {
    const ownMs = failure?.delayMs
      ? failure.delayMs * PUT_OFF_GROWTH
      : this.#entries.length * PUT_OFF_MS_PER_ZONE;
    const longestMs = this.#context.zoneStates.backlog * PUT_OFF_MS_PER_ZONE;
    return Math.max(PUT_OFF_MS, Math.min(ownMs, longestMs));
  }

  #fail(entry: ZoneState, { reason, detail }: Pick<ZoneFailure, 'reason' | 'detail'>): void {
    // Keep the first reason: it is about the desired version, and later ones about the fallback.
    if (this.#failed.has(entry)) return;
    this.#failed.add(entry);
    const { logger, retryCapMs } = this.#context;
    if (isPutOffReason(reason)) {
      const delayMs = this.#putOffMs(entry);
      entry.failure = { reason, attempts: 1, delayMs, retryAtMs: performance.now() + delayMs };
      return;
    }
    if (entry.failure?.reason !== reason) {
      const { name: zone, desired } = entry;
      logger.warn({ zone, version: desired?.version, reason: detail ?? reason }, 'zone refused');
    }
    const attempts = (entry.failure?.attempts ?? 0) + 1;
    const retryAtMs = performance.now() + retryDelayMs(attempts, retryCapMs);
    entry.failure = { reason, detail, attempts, retryAtMs };
  }
}
