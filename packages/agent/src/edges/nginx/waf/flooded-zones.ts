import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { prepareFolder } from '../../../system/files.ts';
import { FLOODED_FOLDER, WORKERS_PER_FLOODED_ZONE } from './inspection.ts';

const CALM_AFTER_MS = 30_000;

/** Marks the zones whose slow requests have taken all workers, each by a file that the proxy looks for. */
export class FloodedZones {
  readonly #folder: string;
  /** By zone, until it is calm: how many of its requests were cut short while all workers were busy. */
  readonly #cutShort = new Map<string, { count: number; lastAtMs: number }>();
  readonly #marked = new Set<string>();

  constructor(proxyFolder: string) {
    this.#folder = join(proxyFolder, FLOODED_FOLDER);
  }

  /** Finds the marks of an earlier agent, so that they are removed. */
  async rescan(): Promise<void> {
    for (const zoneId of await prepareFolder(this.#folder, 0o711)) this.#marked.add(zoneId);
  }

  noteCutShort(zoneId: string, areAllBusy: boolean): void {
    const count = (this.#cutShort.get(zoneId)?.count ?? 0) + Number(areAllBusy);
    this.#cutShort.set(zoneId, { count, lastAtMs: performance.now() });
  }

  async updateFiles(): Promise<void> {
    for (const [zoneId, { count, lastAtMs }] of this.#cutShort) {
      if (performance.now() - lastAtMs > CALM_AFTER_MS) {
        this.#cutShort.delete(zoneId);
      } else if (count >= WORKERS_PER_FLOODED_ZONE && !this.#marked.has(zoneId)) {
        await writeFile(join(this.#folder, zoneId), '');
        this.#marked.add(zoneId);
      }
    }
    for (const zoneId of this.#marked) {
      if (this.#cutShort.has(zoneId)) continue;
      await rm(join(this.#folder, zoneId), { force: true });
      this.#marked.delete(zoneId);
    }
  }
}
