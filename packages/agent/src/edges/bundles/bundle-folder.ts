import { lstatSync } from 'node:fs';
import { readdir, readlink, rename, rm, rmdir, symlink } from 'node:fs/promises';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { listSome, type RecordSet } from '@tidemark/contracts';
import pLimit from 'p-limit';
import { COPIES_SUFFIX } from '../../settings/bundles.ts';
import { prepareFolder, syncFolder } from '../../system/files.ts';
import { FolderCopy, foldersOf } from './folder-copy.ts';

function checkNoneInTheWay(foreign: string[], files: RecordSet[]): void {
  if (foreign.length === 0) return;
  const paths = new Set(files.map(({ name }) => name));
  const folders = new Set([...paths].flatMap(foldersOf));
  const clashing = foreign.filter(
    (path) => folders.has(path) || [path, ...foldersOf(path)].some((each) => paths.has(each)),
  );
  if (clashing.length > 0)
    throw new Error(`it would replace ${listSome(clashing)}, which the agent did not write`);
}

/**
 * A bundle's `dir`: a link to one of two copies beside it. A change is made in the spare copy, which is at
 * most a change or two behind, and moving the link then swaps the whole folder at once.
 */
export class BundleFolder {
  readonly dir: string;
  /** For all that changes it. */
  readonly inTurn = pLimit(1);
  readonly #home: string;
  readonly #copies: [FolderCopy, FolderCopy];

  private constructor(dir: string) {
    this.dir = dir;
    this.#home = dir + COPIES_SUFFIX;
    this.#copies = [new FolderCopy(join(this.#home, 'a')), new FolderCopy(join(this.#home, 'b'))];
  }

  static async open(dir: string): Promise<BundleFolder> {
    const folder = new BundleFolder(dir);
    for (const copy of folder.#copies) await copy.load();
    return folder;
  }

  /** The copy that `dir` leads to. */
  async liveCopy(): Promise<FolderCopy | undefined> {
    const target = await readlink(this.dir).catch(() => '');
    return this.#copies.find(({ path }) => path === resolve(dirname(this.dir), target));
  }

  async holds(bundle: string, files: RecordSet[]): Promise<boolean> {
    const live = await this.liveCopy();
    return live?.bundle === bundle && live.holds(files);
  }

  /** Makes the spare copy whole, and changes nothing that is served. */
  async stage(bundle: string, files: RecordSet[]): Promise<FolderCopy> {
    const live = await this.liveCopy();
    if (!live) await this.#checkUnused();
    const spare = this.#otherThan(live);
    const other = this.#otherThan(spare);
    await prepareFolder(this.#home);
    checkNoneInTheWay(live ? await spare.moveForeignTo(live) : spare.foreignPaths(), files);
    if (!other.ownsAll(files)) checkNoneInTheWay(other.foreignPaths(), files);
    await spare.write(bundle, files);
    return spare;
  }

  /** The files that others have put in `dir` stay there. */
  async swapTo(copy: FolderCopy): Promise<void> {
    if (lstatSync(this.dir, { throwIfNoEntry: false })?.isDirectory()) await rmdir(this.dir);
    const link = join(this.#home, 'link');
    await rm(link, { force: true });
    await symlink(relative(dirname(this.dir), copy.path), link);
    await rename(link, this.dir);
    await this.#otherThan(copy).moveForeignTo(copy);
    await syncFolder(dirname(this.dir));
  }

  /** A crash during a swap may have left others' files in the spare copy. */
  async gatherForeign(): Promise<void> {
    const live = await this.liveCopy();
    if (live) await this.#otherThan(live).moveForeignTo(live);
  }

  async remove(bundle: string): Promise<void> {
    const live = await this.liveCopy();
    if (live?.bundle === bundle && live.foreignPaths().length === 0) await rm(this.dir);
    for (const copy of this.#copies) if (copy.bundle === bundle) await copy.clear();
    await rmdir(this.#home).catch(() => {});
  }

  #otherThan(copy: FolderCopy | undefined): FolderCopy {
    return this.#copies[copy === this.#copies[0] ? 1 : 0];
  }

  async #checkUnused(): Promise<void> {
    const stats = lstatSync(this.dir, { throwIfNoEntry: false });
    if (!stats || (stats.isDirectory() && (await readdir(this.dir)).length === 0)) return;
    const what = stats.isDirectory() ? 'has files that' : 'is a file or link that';
    throw new Error(
      `its folder on the node, ${basename(this.dir)}, ${what} the agent did not write; move that away, or set another dir`,
    );
  }
}
