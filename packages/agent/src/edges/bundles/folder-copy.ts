import { existsSync, lstatSync, readdirSync, readFileSync, type Stats } from 'node:fs';
import { chmod, mkdir, rename, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseFileValue, type RecordSet } from '@tidemark/contracts';
import * as z from 'zod';
import { forEachConcurrently } from '../../system/concurrency.ts';
import {
  parseJson,
  readIfPresent,
  sha256,
  syncFolder,
  writeAtomically,
} from '../../system/files.ts';

const FileList = z.object({ bundle: z.string(), paths: z.array(z.string()) });

/** A file as it was last seen to be right. */
interface Seen {
  value: string;
  stats: Stats;
}

function modeOf({ content }: RecordSet): number {
  return parseFileValue(content).executable ? 0o755 : 0o644;
}

function isUntouched(now: Stats, then: Stats): boolean {
  return now.ctimeMs === then.ctimeMs && now.ino === then.ino && now.size === then.size;
}

/** `a/b/c` is in `a` and `a/b`. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/**
 * One whole copy of a bundle, with a list beside it of the files that the agent wrote there. It looks at
 * files synchronously, which is ten times as fast for thousands of them.
 */
export class FolderCopy {
  readonly path: string;
  /** The one whose files it has. */
  bundle: string | null = null;
  #own = new Set<string>();
  readonly #seen = new Map<string, Seen>();

  constructor(path: string) {
    this.path = path;
  }

  async load(): Promise<void> {
    const list = parseJson(FileList, await readIfPresent(`${this.path}.json`));
    this.bundle = list?.bundle ?? null;
    this.#own = new Set(list?.paths);
  }

  ownsAll(files: RecordSet[]): boolean {
    return files.every(({ name }) => this.#own.has(name));
  }

  holds(files: RecordSet[]): boolean {
    const differs = ({ name, content }: RecordSet): boolean =>
      (this.#seen.get(name)?.value ?? content[0]) !== content[0];
    if (files.length !== this.#own.size || !this.ownsAll(files) || files.some(differs))
      return false;
    return existsSync(this.path) && files.every((file) => this.#has(file));
  }

  /** What someone else has put there. A folder with none of our files is one path, so that it keeps its mode and owner. */
  foreignPaths(): string[] {
    if (!existsSync(this.path)) return [];
    const ownFolders = new Set([...this.#own].flatMap(foldersOf));
    const foreignIn = (folder: string): string[] =>
      readdirSync(join(this.path, folder), { withFileTypes: true }).flatMap((entry) => {
        const path = folder + entry.name;
        if (entry.isDirectory()) return ownFolders.has(path) ? foreignIn(`${path}/`) : [path];
        return this.#own.has(path) ? [] : [path];
      });
    return foreignIn('');
  }

  /** What a command leaves in a staged copy must not be served, or pass for the operator's. */
  async discardingOutputOf(command: () => Promise<void>): Promise<void> {
    const before = new Set(this.foreignPaths());
    try {
      await command();
    } finally {
      for (const path of this.foreignPaths().filter((each) => !before.has(each)))
        await rm(join(this.path, path), { recursive: true, force: true });
    }
  }

  /** Writes only what differs. No foreign path may be in the way. */
  async write(bundle: string, files: RecordSet[]): Promise<void> {
    const wanted = new Set(files.map(({ name }) => name));
    const dropped = [...this.#own].filter((path) => !wanted.has(path));
    const isListed =
      bundle === this.bundle && dropped.length === 0 && wanted.size === this.#own.size;
    const lacksList = !existsSync(`${this.path}.json`);
    await this.#makeFolder('');
    await this.#delete(dropped);
    // Before the files, so that after a crash none of ours passes for someone else's.
    if (!isListed || lacksList) await this.#saveList(bundle, wanted);

    const changed = files.filter((file) => !this.#has(file));
    const folders = new Set(['', ...changed.flatMap(({ name }) => foldersOf(name))]);
    for (const folder of folders) await this.#makeFolder(folder);
    await forEachConcurrently(changed, (file) => this.#writeFile(file));
    if (changed.length + dropped.length === 0) return;
    await forEachConcurrently(folders, (folder) => syncFolder(join(this.path, folder)));
  }

  /** Deletes the agent's files, and the copy itself unless something else is left in it. */
  async clear(): Promise<void> {
    await this.#delete([...this.#own]);
    await rmdir(this.path).catch(() => {});
    await rm(`${this.path}.json`, { force: true });
    await this.load();
  }

  /** Returns those that it has left, since they would replace something there. */
  async moveForeignTo(other: FolderCopy): Promise<string[]> {
    const left: string[] = [];
    for (const path of this.foreignPaths()) {
      const target = join(other.path, path);
      if (lstatSync(target, { throwIfNoEntry: false })) {
        left.push(path);
        continue;
      }
      await mkdir(dirname(target), { recursive: true });
      await rename(join(this.path, path), target);
      await this.#deleteEmptyFolders(path);
    }
    return left;
  }

  #has(file: RecordSet): boolean {
    const { name, content } = file;
    const path = `${this.path}/${name}`;
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return false;
    const seen = this.#seen.get(name);
    if (seen && isUntouched(stats, seen.stats)) return seen.value === content[0];

    const { size, sha256: hash } = parseFileValue(content);
    const isAlike = stats.size === size && (stats.mode & 0o7777) === modeOf(file);
    if (!isAlike || sha256(readFileSync(path)) !== hash) return false;
    this.#seen.set(name, { value: content[0] ?? '', stats });
    return true;
  }

  async #writeFile(file: RecordSet): Promise<void> {
    const { name, content, data = '' } = file;
    const bytes = Buffer.from(data, 'base64');
    if (sha256(bytes) !== parseFileValue(content).sha256)
      throw new Error(`${name} did not arrive as it was sent`);
    const path = join(this.path, name);
    await writeAtomically(path, bytes, { mode: modeOf(file), via: dirname(this.path) });
    this.#seen.set(name, { value: content[0] ?? '', stats: lstatSync(path) });
  }

  async #makeFolder(folder: string): Promise<void> {
    const path = join(this.path, folder);
    // Whatever the umask: a server that has dropped its privileges must be able to look inside.
    if (await mkdir(path, { recursive: true })) await chmod(path, 0o755);
  }

  async #delete(paths: string[]): Promise<void> {
    // Someone may have put a link in place of one of our folders.
    const foreign = new Set(paths.length > 0 ? this.foreignPaths() : []);
    for (const path of paths) {
      this.#seen.delete(path);
      if (foldersOf(path).some((folder) => foreign.has(folder))) continue;
      await rm(join(this.path, path), { force: true });
      await this.#deleteEmptyFolders(path);
    }
  }

  async #deleteEmptyFolders(path: string): Promise<void> {
    for (const folder of foldersOf(path).reverse())
      await rmdir(join(this.path, folder)).catch(() => {});
  }

  async #saveList(bundle: string, paths: Set<string>): Promise<void> {
    await writeAtomically(`${this.path}.json`, JSON.stringify({ bundle, paths: [...paths] }));
    await syncFolder(dirname(this.path));
    this.bundle = bundle;
    this.#own = paths;
  }
}
