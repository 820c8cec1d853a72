import {
  type Check,
  isBundle,
  type TrafficReport,
  type WafReport,
  type ZoneBody,
} from '@tidemark/contracts';
import { isZoneName } from '../zone-names.ts';
import type { CheckAnswer, EdgeDriver } from './driver.ts';
import type { EdgeServer } from './edge-server.ts';

/** All of a node's servers. */
export class Edge {
  /** In the order in which they are given a change. */
  readonly servers: EdgeServer[];
  readonly #drivers: EdgeDriver[];

  constructor(servers: EdgeServer[]) {
    this.servers = servers;
    this.#drivers = servers.map(({ driver }) => driver);
  }

  get supervised(): boolean {
    return this.#drivers.some((driver) => driver.supervised);
  }

  get errors(): string[] {
    return this.#drivers.flatMap((driver) => driver.error ?? []);
  }

  /** Null when no server here can run the check. */
  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    const { host, path, type } = check;
    // The control plane has checked these, but a tenant must never reach another's site from here.
    const isOwnHost = isZoneName(host) && `.${host}`.endsWith(`.${zone.name}`);
    if (!isBundle(zone.name) && !(isOwnHost && (type || path.startsWith('/')))) return null;
    // nginx comes after the folder, and is the better witness.
    for (const { driver } of this.servers.filter(({ takes }) => takes(zone.name)).reverse()) {
      const answer = await driver.request?.(zone, check, signal);
      if (answer) return answer;
    }
    return null;
  }

  takeTraffic(): TrafficReport['rollouts'] {
    return this.#drivers.flatMap((driver) => driver.takeTraffic?.() ?? []);
  }

  takeWafEvents(): WafReport['events'] {
    return this.#drivers.flatMap((driver) => driver.takeWafEvents?.() ?? []);
  }

  async stop(): Promise<void> {
    await Promise.all(this.#drivers.map((driver) => driver.stop()));
  }

  async detach(): Promise<void> {
    await Promise.all(this.#drivers.map((driver) => driver.detach()));
  }
}
