import { join } from 'node:path';
import pLimit from 'p-limit';
import * as z from 'zod';
import { parseJson, readIfPresent, syncFolder, writeAtomically } from '../../system/files.ts';

const Saved = z.array(z.object({ bundle: z.string(), dir: z.string() }));
type Place = z.output<typeof Saved>[number];

/** Where a server may have loaded each bundle from. Its removal needs a reload, and the settings may no longer name it. */
export class Places {
  readonly #state: string;
  readonly #inTurn = pLimit(1);
  #places: Place[];

  private constructor(state: string, places: Place[]) {
    this.#state = state;
    this.#places = places;
  }

  static async open(state: string): Promise<Places> {
    const saved = parseJson(Saved, await readIfPresent(join(state, 'bundles.json')));
    return new Places(state, saved ?? []);
  }

  get bundles(): string[] {
    return this.#places.map(({ bundle }) => bundle);
  }

  dirsOf(bundle: string): string[] {
    return this.#places.filter((place) => place.bundle === bundle).map(({ dir }) => dir);
  }

  async add(bundle: string, dir: string): Promise<void> {
    if (this.dirsOf(bundle).includes(dir)) return;
    await this.#inTurn(() => this.#write([...this.#places, { bundle, dir }]));
  }

  delete(bundle: string, dir: string): Promise<void> {
    const isOther = (place: Place): boolean => place.bundle !== bundle || place.dir !== dir;
    return this.#inTurn(() => this.#write(this.#places.filter(isOther)));
  }

  save(): Promise<void> {
    return this.#inTurn(() => this.#write(this.#places));
  }

  async #write(places: Place[]): Promise<void> {
    await writeAtomically(join(this.#state, 'bundles.json'), JSON.stringify(places), {
      mode: 0o600,
    });
    await syncFolder(this.#state);
    this.#places = places;
  }
}
