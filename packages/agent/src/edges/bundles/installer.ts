import { findPathFault, type ZoneBody } from '@tidemark/contracts';
import type { BundleSettings } from '../../settings/bundles.ts';
import { messageOf } from '../../system/errors.ts';
import type { BundleCommands } from './bundle-commands.ts';
import { BundleFolder } from './bundle-folder.ts';
import type { FolderCopy } from './folder-copy.ts';
import type { Places } from './places.ts';

/** The change got as far as the server, and the files from before it are back. */
export class UndoneError extends Error {}

/** Checks, installs and removes one bundle at a time in each folder. Its methods throw the reason of a failure. */
export class Installer {
  readonly #bundles: Map<string, BundleSettings>;
  readonly #places: Places;
  readonly #commands: BundleCommands;
  /** By `dir`, which can pass from one bundle to another. */
  readonly #folders = new Map<string, Promise<BundleFolder>>();
  /** The bundles whose servers have loaded the folder as it is. */
  readonly #loaded = new Set<string>();

  constructor(bundles: Map<string, BundleSettings>, places: Places, commands: BundleCommands) {
    this.#bundles = bundles;
    this.#places = places;
    this.#commands = commands;
  }

  /** Forgets what it has seen, and returns the bundles that a server may have loaded. */
  async rescan(): Promise<string[]> {
    this.#folders.clear();
    this.#loaded.clear();
    // The state folder may have been lost.
    await this.#places.save();
    for (const { dir } of this.#bundles.values()) {
      const live = await (await this.#folderAt(dir)).liveCopy();
      if (live?.bundle) await this.#places.add(live.bundle, dir);
    }
    return this.#places.bundles;
  }

  async check(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    const { name } = zone;
    const folder = await this.#folderOf(name);
    await folder.inTurn(async () => {
      const staged = this.#isUnused(zone) ? null : await stage(folder, zone);
      await staged?.discardingOutputOf(() =>
        this.#commands.require('check', { name, zone, staged: staged.path }, signal),
      );
    });
  }

  async install(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    const { name } = zone;
    const folder = await this.#folderOf(name);
    if (this.#isUnused(zone)) return;
    const load = async (): Promise<void> => {
      if (!this.#loaded.has(name)) await this.#reload({ name, zone }, signal);
      await this.#verify(zone, signal);
    };
    await folder.inTurn(async () => {
      const staged = await stage(folder, zone);
      await this.#places.add(name, folder.dir);
      if (staged) return this.#swap(name, folder, staged, load, signal);
      await folder.gatherForeign();
      await load();
    });
    await this.#deleteFiles(name, { except: folder.dir });
  }

  /** Its place is forgotten last, so that the server is reloaded however often this is cut short. */
  async remove(name: string, signal: AbortSignal): Promise<void> {
    const dir = this.#bundles.get(name)?.dir;
    if (dir) {
      const folder = await this.#folderAt(dir);
      await folder.inTurn(async () => {
        if (this.#places.dirsOf(name).length > 0) await this.#unload(name, folder, signal);
        await folder.remove(name);
      });
    }
    await this.#deleteFiles(name);
  }

  /** Throws if the node no longer serves it. */
  async audit(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    const { name, records } = zone;
    if (this.#isUnused(zone)) return;
    if (!(await (await this.#folderOf(name)).holds(name, records))) {
      // The server may have loaded the edit, even if the file is put right before the repair.
      this.#loaded.delete(name);
      throw new Error('its files were changed on the node');
    }
    await this.#verify(zone, signal);
  }

  /** As a new bundle is. The server has had nothing of it, and there is nothing to give it. */
  #isUnused({ name, records }: ZoneBody): boolean {
    return records.length === 0 && this.#places.dirsOf(name).length === 0;
  }

  async #unload(name: string, folder: BundleFolder, signal: AbortSignal): Promise<void> {
    const reload = (): Promise<void> => this.#reload({ name }, signal);
    const isOurs = (await folder.liveCopy())?.bundle === name;
    if (!isOurs || (await folder.holds(name, []))) return reload();
    await this.#swap(name, folder, await folder.stage(name, []), reload, signal);
  }

  async #swap(
    name: string,
    folder: BundleFolder,
    staged: FolderCopy,
    load: () => Promise<void>,
    signal: AbortSignal,
  ): Promise<void> {
    const previous = await folder.liveCopy();
    this.#loaded.delete(name);
    await folder.swapTo(staged);
    try {
      await load();
    } catch (error) {
      signal.throwIfAborted();
      this.#loaded.delete(name);
      await folder.swapTo(previous?.bundle === name ? previous : await folder.stage(name, []));
      // If this fails too, it is not loaded, and the next attempt begins with it.
      await this.#reload({ name }, signal).catch(() => {});
      throw new UndoneError(messageOf(error));
    }
  }

  async #reload(subject: { name: string; zone?: ZoneBody }, signal: AbortSignal): Promise<void> {
    await this.#commands.require('reload', subject, signal);
    this.#loaded.add(subject.name);
  }

  /** With no files, a server has nothing to answer with. */
  async #verify(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    if (zone.records.length > 0)
      await this.#commands.require('verify', { name: zone.name, zone }, signal);
  }

  async #deleteFiles(name: string, { except }: { except?: string } = {}): Promise<void> {
    for (const dir of this.#places.dirsOf(name).filter((each) => each !== except)) {
      const folder = await this.#folderAt(dir);
      await folder.inTurn(() => folder.remove(name));
      await this.#places.delete(name, dir);
    }
  }

  #folderAt(dir: string): Promise<BundleFolder> {
    const folder = this.#folders.get(dir) ?? BundleFolder.open(dir);
    this.#folders.set(dir, folder);
    return folder;
  }

  async #folderOf(name: string): Promise<BundleFolder> {
    const settings = this.#bundles.get(name);
    if (!settings) throw new Error("the node's settings do not name it");
    return this.#folderAt(settings.dir);
  }
}

/** Null if the folder has these files already. */
async function stage(folder: BundleFolder, zone: ZoneBody): Promise<FolderCopy | null> {
  const { name, records: files } = zone;
  if (await folder.holds(name, files)) return null;
  // The control plane has checked them, but no path may ever leave the folder.
  const unsafe = files.find((file) => findPathFault(file.name));
  if (unsafe) throw new Error(`${unsafe.name}: the path ${findPathFault(unsafe.name)}`);
  return folder.stage(name, files);
}
