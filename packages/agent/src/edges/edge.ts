import type { Check, TrafficReport, ZoneBody } from '@tidemark/contracts';
import { messageOf } from '../system/errors.ts';
import { isPlainName } from '../zone-names.ts';
import type {
  ApplyOutcome,
  Batch,
  CheckAnswer,
  Drift,
  EdgeDriver,
  Refusals,
  Restore,
} from './driver.ts';

/** All of a node's servers as one: a zone is served only when each of them serves it. */
export class Edge {
  readonly #drivers: EdgeDriver[];

  constructor(drivers: EdgeDriver[]) {
    this.#drivers = drivers;
  }

  get supervised(): boolean {
    return this.#drivers.some((driver) => driver.supervised);
  }

  async rescan(signal: AbortSignal): Promise<string[]> {
    const found: string[][] = [];
    for (const driver of this.#drivers) found.push(await driver.rescan(signal));
    return found.flat();
  }

  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const refused: Refusals = new Map();
    for (const { name } of zones) {
      if (!isPlainName(name)) refused.set(name, 'the name is not a lower-case ASCII domain name');
    }
    for (const driver of this.#drivers) {
      const remaining = zones.filter((zone) => !refused.has(zone.name));
      for (const [name, reason] of await driver.check(remaining, signal)) refused.set(name, reason);
    }
    return refused;
  }

  async backUp(names: string[]): Promise<Restore> {
    const restores: Restore[] = [];
    for (const driver of this.#drivers) restores.push(await driver.backUp(names));
    return async (failed) => {
      if (failed.size === 0) return;
      for (const restore of restores) await restore(failed);
    };
  }

  /** Stops at the first server that fails, since the others would have to be reverted anyway. */
  apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    return this.#applyToDrivers(batch, 'stop', signal);
  }

  /** Reaches every server, so that one that is down does not keep another from serving. */
  fallBack(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    return this.#applyToDrivers(batch, 'continue', signal);
  }

  async detectDrift(signal: AbortSignal): Promise<Drift[]> {
    const drifts: Drift[] = [];
    for (const driver of this.#drivers) {
      const drift = await driver
        .detectDrift(signal)
        .catch((error): Drift => ({ reason: messageOf(error), zones: 'all' }));
      signal.throwIfAborted();
      if (drift) drifts.push(drift);
    }
    return drifts;
  }

  /** Null when no server here can run the check. */
  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    const { host, path, compare } = check;
    // The control plane has checked these, but a tenant must never reach another's site from here.
    const isOwnHost = isPlainName(host) && `.${host}`.endsWith(`.${zone.name}`);
    if (!isOwnHost || !path.startsWith('/')) return null;
    if (compare && zone.settings.origin === null) return null;
    // nginx comes after the folder, and is the better witness.
    for (const driver of this.#drivers.toReversed()) {
      const answer = await driver.request?.(zone, check, signal);
      if (answer) return answer;
    }
    return null;
  }

  takeTraffic(): TrafficReport['rollouts'] {
    return this.#drivers.flatMap((driver) => driver.takeTraffic?.() ?? []);
  }

  async stop(): Promise<void> {
    await Promise.all(this.#drivers.map((driver) => driver.stop()));
  }

  async #applyToDrivers(
    batch: Batch,
    onFailure: 'stop' | 'continue',
    signal: AbortSignal,
  ): Promise<ApplyOutcome> {
    // Drivers never see a name that the check refused, not even to remove it.
    const plain = new Map([...batch].filter(([name]) => isPlainName(name)));
    const refused: Refusals = new Map();
    const failures: string[] = [];
    let serving = true;
    for (const driver of this.#drivers) {
      const outcome = await driver
        .apply(plain, signal)
        .catch(
          (error): ApplyOutcome => ({ kind: 'failed', reason: messageOf(error), serving: false }),
        );
      signal.throwIfAborted();
      if (outcome.kind === 'applied') {
        for (const [name, reason] of outcome.refused) refused.set(name, reason);
        continue;
      }
      if (onFailure === 'stop') return { ...outcome, serving: false };
      failures.push(outcome.reason);
      serving &&= outcome.serving;
    }
    if (failures.length === 0) return { kind: 'applied', refused };
    return { kind: 'failed', reason: failures.join('; '), serving: serving && refused.size === 0 };
  }
}
