import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ZoneBody } from '@tidemark/contracts';
import { forEachConcurrently } from '../system/concurrency.ts';
import { prepareFolder, readBytesIfPresent } from '../system/files.ts';
import { zoneFileName } from '../zone-names.ts';
import { isSignedBody } from './zone-text.ts';

const KEPT_MS = 90 * 86_400_000;

/** The last serial of each zone that was dropped, since a restore can bring it back with a lower one. */
export class DroppedSerials {
  readonly #folder: string;

  private constructor(folder: string) {
    this.#folder = folder;
  }

  static async open(folder: string): Promise<DroppedSerials> {
    await forEachConcurrently(await prepareFolder(folder), async (name) => {
      const { mtimeMs } = await stat(join(folder, name));
      if (Date.now() - mtimeMs > KEPT_MS) await rm(join(folder, name));
    });
    return new DroppedSerials(folder);
  }

  async remember(name: string, serial: number | null): Promise<void> {
    if (!serial) return;
    await mkdir(this.#folder, { recursive: true });
    await writeFile(this.#pathOf(name), String(serial));
  }

  /** The zone, with a serial that is not below the one that it had when it was dropped. */
  async resume(zone: ZoneBody): Promise<ZoneBody> {
    if (isSignedBody(zone)) return zone;
    const dropped = Number((await readBytesIfPresent(this.#pathOf(zone.name)))?.toString());
    return zone.serial && dropped > zone.serial ? { ...zone, serial: dropped + 1 } : zone;
  }

  #pathOf(name: string): string {
    return join(this.#folder, zoneFileName(name, ''));
  }
}
