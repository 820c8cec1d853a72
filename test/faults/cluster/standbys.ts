import type { EmbeddedServers } from '../../support/embedded.ts';
import { type Standby, startStandby } from '../../support/standby.ts';
import type { RunContext } from './cluster.ts';
import type { Database } from './database.ts';
import type { Replica } from './replica.ts';

export const STANDBY_LAG_MS = 1000;

export interface PostgresParts {
  stores: EmbeddedServers;
  database: Database;
  replicas: Replica[];
}

/** Starts standbys of whichever server is the primary, and puts one in its place. */
export class Standbys {
  readonly #signal: AbortSignal;
  readonly #parts: PostgresParts;
  readonly #running = new Set<Standby>();

  constructor({ signal, onEnd }: RunContext, parts: PostgresParts) {
    this.#signal = signal;
    this.#parts = parts;
    onEnd(() => Promise.all([...this.#running].map((standby) => standby.stop())));
  }

  async start(): Promise<Standby> {
    const options = { applyDelayMs: STANDBY_LAG_MS, signal: this.#signal };
    const standby = await startStandby(this.#parts.stores.postgres, options);
    this.#running.add(standby);
    return standby;
  }

  /** Kills the primary. The standby is the primary for the rest of the run. */
  async failOverTo(standby: Standby): Promise<void> {
    const { stores, database, replicas } = this.#parts;
    const oldPrimary = stores.postgres;
    await oldPrimary.kill();
    const readLostChanges = database.moveTo(standby.url);
    stores.postgres = standby.server;
    for (const { links } of replicas) links.postgres?.leadTo(standby.url);
    await standby.promote();

    // Only the old primary knows what it acknowledged last. No link leads to it any more.
    await oldPrimary.start(this.#signal);
    await readLostChanges();
    await oldPrimary.kill();
  }

  /** Stops every one that is not the primary now. */
  async stopSpares(): Promise<void> {
    for (const standby of this.#running) {
      if (standby.server === this.#parts.stores.postgres) continue;
      this.#running.delete(standby);
      await standby.stop();
    }
  }
}
