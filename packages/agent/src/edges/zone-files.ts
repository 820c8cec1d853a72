import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Chunks, hasSameBytes } from '../system/chunks.ts';
import { forEachConcurrently } from '../system/concurrency.ts';
import {
  prepareFolder,
  readBytesIfPresent,
  readIfPresent,
  sha256,
  syncFolder,
  writeAtomically,
} from '../system/files.ts';
import type { Drift, Restore } from './driver.ts';
import { RoundRobin } from './round-robin.ts';

const FILES_PER_DRIFT_CHECK = 250;

interface OwnFile {
  file: string;
  digest: string;
  /** Its metadata when the content last matched. While that is the same, it is not read again. */
  stamp: string | null;
}

/** Names the zone that a file holds if the agent wrote it, and gives null for anyone else's. */
export type Recogniser = (file: string, text: string) => string | null;

/** A folder with a file per zone. It deletes only what it wrote, and knows when that is edited. */
export class ZoneFiles {
  readonly folder: string;
  readonly #staging: string;
  readonly #mode: number;
  readonly #own = new Map<string, OwnFile>();
  readonly #roundRobin = new RoundRobin(this.#own);

  constructor(folder: string, staging: string, mode = 0o644) {
    this.folder = folder;
    this.#staging = staging;
    this.#mode = mode;
  }

  /** Ownership is read from the files themselves, so that it outlives the state folder. */
  async rescan(recognise: Recogniser, extensions: string[], signal: AbortSignal): Promise<void> {
    await rm(this.#staging, { recursive: true, force: true });
    await mkdir(this.#staging, { recursive: true });
    const files = await prepareFolder(this.folder);
    const adopt = async (file: string): Promise<void> => {
      const text = await readIfPresent(join(this.folder, file)).catch(() => null);
      const name = text === null ? null : recognise(file, text);
      if (text === null || name === null) return;
      this.#own.set(name, { file, digest: sha256(text), stamp: null });
    };
    const candidates = files.filter((file) => extensions.some((ending) => file.endsWith(ending)));
    await forEachConcurrently(candidates, adopt, signal);
  }

  names(): string[] {
    return [...this.#own.keys()];
  }

  /** Runs `use` on a temporary file with this content, in a folder that no server reads. */
  async withCandidate<Result>(
    file: string,
    content: string | Chunks,
    use: (path: string) => Promise<Result>,
  ): Promise<Result> {
    const path = join(this.#staging, file);
    try {
      await writeFile(path, content);
      return await use(path);
    } finally {
      await rm(path, { force: true });
    }
  }

  read(file: string): Promise<Buffer | null> {
    return readBytesIfPresent(join(this.folder, file));
  }

  /** True when the folder changed. `current` spares a second read of a file that was just read. */
  async write(
    name: string,
    file: string,
    content: Chunks,
    current?: Buffer | null,
  ): Promise<boolean> {
    const differs = !hasSameBytes(content, current === undefined ? await this.read(file) : current);
    const options = { via: this.#staging, mode: this.#mode };
    if (differs) await writeAtomically(join(this.folder, file), content, options);
    const renamed = this.#own.get(name)?.file !== file && (await this.remove(name));
    this.#own.set(name, { file, digest: sha256(content), stamp: null });
    return differs || renamed;
  }

  /** True when the folder changed. */
  async remove(name: string): Promise<boolean> {
    const own = this.#own.get(name);
    if (!own) return false;
    await rm(join(this.folder, own.file), { force: true });
    return this.#own.delete(name);
  }

  async backUp(names: string[]): Promise<Restore> {
    const copies = new Map<string, { file: string; bytes: Buffer }>();
    await forEachConcurrently(names, async (name) => {
      const file = this.#own.get(name)?.file;
      const bytes = file === undefined ? null : await this.read(file);
      if (file !== undefined && bytes !== null) copies.set(name, { file, bytes });
    });
    return (failed) =>
      forEachConcurrently(failed, async (name) => {
        const copy = copies.get(name);
        await (copy ? this.write(name, copy.file, [copy.bytes]) : this.remove(name));
      });
  }

  sync(): Promise<void> {
    return syncFolder(this.folder);
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    if (!(await stat(this.folder).catch(() => null))) {
      return { reason: `the folder ${this.folder} is gone`, zones: 'all' };
    }
    const sampled = await this.#findTouched(this.#roundRobin.take(FILES_PER_DRIFT_CHECK), signal);
    if (sampled.length === 0) return null;
    // The repair's reload would make the server load every other edit too, so all must be found.
    const zones = new Set([...sampled, ...(await this.#findTouched(this.#own, signal))]);
    return { reason: 'its file was edited or deleted', zones: [...zones] };
  }

  async #findTouched(files: Map<string, OwnFile>, signal: AbortSignal): Promise<string[]> {
    const touched: string[] = [];
    const inspect = async ([name, own]: [string, OwnFile]): Promise<void> => {
      if (!(await this.#isUntouched(own).catch(() => false))) touched.push(name);
    };
    await forEachConcurrently(files, inspect, signal);
    return touched;
  }

  async #isUntouched(own: OwnFile): Promise<boolean> {
    const { ino, size, ctimeNs } = await stat(join(this.folder, own.file), { bigint: true });
    const stamp = `${ino}/${size}/${ctimeNs}`;
    if (stamp === own.stamp) return true;
    if (sha256((await this.read(own.file)) ?? '') !== own.digest) return false;
    own.stamp = stamp;
    return true;
  }
}
