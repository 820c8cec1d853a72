import { join } from 'node:path';
import { messageOf } from '../system/errors.ts';
import { readIfPresent, readText, writeAtomically } from '../system/files.ts';

/**
 * A file of the operator's own directives. The server is given a copy, so that an edit takes effect
 * only once it has passed a test, and a typo leaves the last good text in force.
 */
export class OperatorFile {
  /** Why the file as it stands is not in force. */
  error: string | null = null;
  readonly #setting: string;
  readonly #source: string | undefined;
  readonly #lastGoodPath: string;
  readonly #isOptional: boolean;
  #good: string | null = null;
  #edit: string | null = null;
  #refused: string | null = null;
  #lastRead: string | null = null;

  /**
   * Without a source, it is an empty file that never changes. `isOptional` lets the server run
   * without the file while it has never had a good text.
   */
  constructor(
    setting: string,
    source: string | undefined,
    folder: string,
    { isOptional = false } = {},
  ) {
    this.#isOptional = isOptional;
    this.#setting = setting;
    this.#source = source;
    this.#lastGoodPath = join(folder, `${setting}.last-good`);
  }

  /** An edit that `use` has yet to try. */
  get hasEdit(): boolean {
    return this.#edit !== null;
  }

  /** An edit counts once two readings agree, since an editor may be halfway through saving. */
  async read(): Promise<void> {
    if (!this.#source) return;
    this.#good ??= (await readIfPresent(this.#lastGoodPath)) ?? (this.#isOptional ? '' : null);
    const previous = this.#lastRead;
    try {
      this.#lastRead = await readText(this.#source);
    } catch (error) {
      this.#edit = null;
      this.#refuse(null, messageOf(error));
      return;
    }
    const text = this.#lastRead;
    const isSettled = previous === null || previous === text;
    this.#edit = isSettled && text !== this.#good && text !== this.#refused ? text : null;
    if (text !== this.#good) return;
    this.#refused = null;
    this.error = null;
  }

  /** Runs `load` with the edit. If that fails and the last good text does not, the edit is at fault. */
  async use(load: (text: string) => Promise<void>): Promise<void> {
    if (!this.#source) return load('');
    const [edit, good] = [this.#edit, this.#good];
    if (edit === null) {
      if (good === null) throw new Error(this.error ?? `${this.#setting} is being written`);
      return load(good);
    }
    try {
      await load(edit);
    } catch (error) {
      if (good === null) throw error;
      await load(good);
      this.#edit = null;
      return this.#refuse(edit, messageOf(error));
    }
    await writeAtomically(this.#lastGoodPath, edit, { mode: 0o600 });
    this.#good = edit;
    this.#edit = null;
    this.#refused = null;
    this.error = null;
  }

  #refuse(text: string | null, reason: string): void {
    const kept = this.#good === null ? '' : ', so its last good text stays in force';
    this.#refused = text;
    this.error = `${this.#setting}: ${this.#source} cannot be used${kept}: ${reason}`;
  }
}
