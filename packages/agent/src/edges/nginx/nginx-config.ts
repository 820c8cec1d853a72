import { randomUUID } from 'node:crypto';
import { sha256 } from '../../system/files.ts';
import type { ZoneFiles } from '../zone-files.ts';
import type { NginxServer } from './nginx-server.ts';

/** By file name. */
export type Texts = Record<string, string>;

/** Stands in the texts for what a probe is answered with, which is new at each load. */
export const GENERATION = '@generation@';

export interface LoadSteps {
  /** Gives more files, which are costly to make and never the reason for a reload. */
  prepare?: () => Promise<Texts>;
  /** Runs when the files have passed nginx's test. */
  beforeLoad?: () => Promise<void>;
  /** Runs when only new workers accept connections. The load has failed if it throws. */
  afterLoad?: () => Promise<void>;
}

/** One nginx's files, and what its workers were last seen to have loaded of them. */
export class NginxConfig {
  /** The next `load` must reload nginx even if the files stay the same. */
  needsReload = true;
  readonly #server: NginxServer;
  readonly #files: ZoneFiles;
  #running: { digest: string; generation: string } | null = null;
  #wanted: { digest: string; texts: Texts } | null = null;

  constructor(server: NginxServer, files: ZoneFiles) {
    this.#server = server;
    this.#files = files;
  }

  async rescan(signal: AbortSignal): Promise<void> {
    await this.#files.rescan(() => null, [], signal);
    await this.#server.supervisor?.adopt();
    if (await this.findFault(signal)) this.needsReload = true;
  }

  /** Whether nginx answers with the configuration that it was last given. */
  async isRunning(): Promise<boolean> {
    return (await this.#server.probe()) === this.#running?.generation;
  }

  /** After a failed `load`: whether nginx serves the wanted files all the same. */
  async isServedAnyway(): Promise<boolean> {
    return this.#wanted?.digest === this.#running?.digest && this.isRunning();
  }

  async findFault(signal: AbortSignal): Promise<string | null> {
    const { name } = this.#server;
    if (!this.#running) return `${name} has not been started`;
    const generation = await this.#server.probe();
    if (generation === null) return `${name} does not answer`;
    if (generation !== this.#running.generation) return `${name} serves another configuration`;
    if (this.#server.lacksBodyFolder) return `${name}'s folder for request bodies was deleted`;
    const edited = await this.#files.detectDrift(signal);
    return edited ? `${name}'s configuration was edited or deleted` : null;
  }

  /** Sets the files for the next `load`. Null while they are not known. */
  want(texts: Texts | null): void {
    this.#wanted = texts && { texts, digest: sha256(Object.values(texts).join('\0')) };
  }

  /** Returns once nginx serves the wanted files. */
  async load(steps: LoadSteps, signal: AbortSignal): Promise<void> {
    if (!this.#wanted) return;
    const { digest, texts } = this.#wanted;
    if (digest === this.#running?.digest && !this.needsReload) return;

    this.needsReload = true;
    const generation = randomUUID();
    await this.#write({ ...texts, ...(await steps.prepare?.()) }, generation);
    await this.#server.test(signal);
    await steps.beforeLoad?.();
    await this.#files.sync();
    await this.#server.load(generation, signal);
    await steps.afterLoad?.();
    this.#running = { digest, generation };
    this.needsReload = false;
  }

  async #write(texts: Texts, generation: string): Promise<void> {
    for (const [file, text] of Object.entries(texts)) {
      await this.#files.write(file, file, [Buffer.from(text.replace(GENERATION, generation))]);
    }
    for (const file of this.#files.names()) if (!(file in texts)) await this.#files.remove(file);
  }
}
