import type { Check, ZoneBody } from '@tidemark/contracts';
import { ANSWERED } from '@tidemark/core';
import { backoffMs } from '@tidemark/timing';
import type { BundleSettings } from '../../settings/bundles.ts';
import { messageOf } from '../../system/errors.ts';
import { readCheckAnswer } from '../check-output.ts';
import {
  type ApplyOutcome,
  type Batch,
  type CheckAnswer,
  type Drift,
  type EdgeDriver,
  putOff,
  type Refusals,
  type Restore,
} from '../driver.ts';
import { RoundRobin } from '../round-robin.ts';
import { BackgroundTasks, STILL_RUNNING } from './background-tasks.ts';
import { BundleCommands } from './bundle-commands.ts';
import { Installer, UndoneError } from './installer.ts';
import type { Places } from './places.ts';

/** Trying a change again puts it before real traffic again, so it is done ever more seldom. */
const RETRY_MS = { first: 10_000, longest: 600_000 };
const BUNDLES_PER_DRIFT_CHECK = 5;
const BUSY = putOff('its commands are still running');

/** Null is a removal. */
type Target = ZoneBody | null;
/** Null if it passed. */
type Reason = string | null;

interface Failure {
  error: Error;
  /** Zero if it was only checked. */
  count: number;
  retryAtMs: number;
}

export interface BundleOptions {
  bundles: Map<string, BundleSettings>;
  places: Places;
  timeoutMs: number;
}

/**
 * Puts each bundle that the settings name in its folder. A bundle's owner can make its commands hang, so they
 * run in the background, and hold up neither another bundle nor the node's report.
 */
export class BundleDriver implements EdgeDriver {
  readonly supervised = false;
  readonly appliesInBackground = true;
  readonly #bundles: Map<string, BundleSettings>;
  readonly #commands: BundleCommands;
  readonly #installer: Installer;
  readonly #stopped = new AbortController();
  readonly #checks = new BackgroundTasks<Target, Error | null>();
  readonly #changes = new BackgroundTasks<Target, Error | null>();
  readonly #audits = new BackgroundTasks<ZoneBody, Reason>();
  readonly #auditEnds = new Map<string, AbortController>();
  readonly #verified = new Map<string, ZoneBody>();
  readonly #roundRobin = new RoundRobin(this.#verified);
  /** By the change, so that a later version or another rollout is tried at once. A removal's is by the settings. */
  readonly #failures = new WeakMap<ZoneBody | BundleSettings, Failure>();

  constructor({ bundles, places, timeoutMs }: BundleOptions) {
    this.#bundles = bundles;
    this.#commands = new BundleCommands(bundles, timeoutMs);
    this.#installer = new Installer(bundles, places, this.#commands);
  }

  async rescan(): Promise<string[]> {
    await this.#endTasks();
    this.#verified.clear();
    return this.#installer.rescan();
  }

  async check(zones: ZoneBody[]): Promise<Refusals> {
    const unchecked = zones.filter((zone) => !this.#changes.isAbout(zone.name, zone));
    const { signal } = this.#stopped;
    return refusalsOf(
      unchecked.map((zone) =>
        this.#attempt(this.#checks, zone.name, zone, () => this.#installer.check(zone, signal)),
      ),
    );
  }

  /** It puts files back by itself. */
  async backUp(): Promise<Restore> {
    return async () => {};
  }

  async apply(batch: Batch): Promise<ApplyOutcome> {
    const { signal } = this.#stopped;
    // Removals come last, so that a folder which passes to another bundle is never missing.
    const ordered = [...batch].sort(([, a], [, b]) => Number(!a) - Number(!b));
    const attempts = ordered.map(([name, zone]) => {
      this.#auditEnds.get(name)?.abort();
      this.#verified.delete(name);
      return this.#attempt(this.#changes, name, zone, () =>
        zone ? this.#installer.install(zone, signal) : this.#installer.remove(name, signal),
      );
    });
    const refused = await refusalsOf(attempts);
    for (const [name, zone] of batch) {
      if (refused.has(name)) continue;
      if (zone) this.#verified.set(name, zone);
      const key = zone ?? this.#bundles.get(name);
      if (key) this.#failures.delete(key);
    }
    return { kind: 'applied', refused };
  }

  async detectDrift(): Promise<Drift | null> {
    const due = this.#roundRobin.take(BUNDLES_PER_DRIFT_CHECK);
    for (const [name, zone] of this.#verified) {
      if (this.#audits.isAbout(name, zone)) due.set(name, zone);
    }
    const drifted = await refusalsOf(
      [...due].map(async ([name, zone]): Promise<[string, Reason]> => {
        const reason = await this.#audits.run(name, zone, () => this.#audit(zone));
        return [name, reason === STILL_RUNNING ? null : reason];
      }),
    );
    const [reason, ...others] = drifted.values();
    if (reason === undefined) return null;
    // A reason reaches the owner of each bundle that is named with it.
    return {
      reason: others.length > 0 ? 'it is no longer served as it was' : reason,
      zones: [...drifted.keys()],
    };
  }

  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    if (!this.#bundles.get(zone.name)?.verify) return null;
    const result = await this.#commands.run('verify', { name: zone.name, zone, check }, signal);
    return result.ok && !check.path ? { status: ANSWERED } : readCheckAnswer(result);
  }

  async stop(): Promise<void> {
    this.#stopped.abort();
    await this.#endTasks();
  }

  detach(): Promise<void> {
    return this.stop();
  }

  async #endTasks(): Promise<void> {
    for (const audit of this.#auditEnds.values()) audit.abort();
    await Promise.all([this.#checks, this.#changes, this.#audits].map((tasks) => tasks.clear()));
  }

  async #attempt(
    tasks: BackgroundTasks<Target, Error | null>,
    name: string,
    target: Target,
    work: () => Promise<void>,
  ): Promise<[string, Reason]> {
    const key = target ?? this.#bundles.get(name);
    const earlier = key && this.#failures.get(key);
    const isCheck = tasks === this.#checks;
    // A repair is not checked, and need not wait unless it swaps the files each time.
    const mustWait = isCheck || earlier?.error instanceof UndoneError;
    if (earlier && mustWait && performance.now() < earlier.retryAtMs)
      return [name, earlier.error.message];

    const result = await tasks.run(name, target, () => work().then(() => null, asError));
    // While it is tried again, it stays refused.
    if (result === STILL_RUNNING) return [name, earlier?.error.message ?? BUSY];
    if (result && key) {
      const count = isCheck ? 0 : (earlier?.count ?? 0) + 1;
      const delayMs = isCheck ? 0 : backoffMs(count, RETRY_MS.first, RETRY_MS.longest);
      this.#failures.set(key, { error: result, count, retryAtMs: performance.now() + delayMs });
    }
    return [name, result?.message ?? null];
  }

  /** One that a change cuts short finds nothing. */
  async #audit(zone: ZoneBody): Promise<Reason> {
    const ended = new AbortController();
    this.#auditEnds.set(zone.name, ended);
    const reason = await this.#installer.audit(zone, ended.signal).then(() => null, messageOf);
    return ended.signal.aborted ? null : reason;
  }
}

function asError(error: unknown): Error {
  return error instanceof Error ? error : new Error(messageOf(error));
}

async function refusalsOf(attempts: Promise<[string, Reason]>[]): Promise<Refusals> {
  const refused: Refusals = new Map();
  for (const [name, reason] of await Promise.all(attempts)) {
    if (reason !== null) refused.set(name, reason);
  }
  return refused;
}
