import { join } from 'node:path';
import * as z from 'zod';
import { parseJson, readIfPresent, syncFolder, writeAtomically } from '../../system/files.ts';

const Saved = z.array(z.object({ bundle: z.string(), dir: z.string() }));
type Place = z.output<typeof Saved>[number];

/** Where the agent has put each bundle, so that it can remove one that its settings no longer name. */
export class Places {
  readonly #state: string;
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
    if (!this.dirsOf(bundle).includes(dir)) await this.save([...this.#places, { bundle, dir }]);
  }

  delete(bundle: string, dir: string): Promise<void> {
    return this.save(this.#places.filter((place) => place.bundle !== bundle || place.dir !== dir));
  }

  async save(places = this.#places): Promise<void> {
    await writeAtomically(join(this.#state, 'bundles.json'), JSON.stringify(places), {
      mode: 0o600,
    });
    await syncFolder(this.#state);
    this.#places = places;
  }
}
