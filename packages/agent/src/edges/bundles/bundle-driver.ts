import { type Check, findPathFault, type ZoneBody } from '@tidemark/contracts';
import { ANSWERED } from '@tidemark/core';
import type { BundleSettings } from '../../settings/bundles.ts';
import { type CommandResult, runCommand, shell } from '../../system/commands.ts';
import { messageOf } from '../../system/errors.ts';
import { readCheckAnswer } from '../check-output.ts';
import type {
  ApplyOutcome,
  Batch,
  CheckAnswer,
  Drift,
  EdgeDriver,
  Refusals,
  Restore,
} from '../driver.ts';
import { RoundRobin } from '../round-robin.ts';
import { BundleFolder } from './bundle-folder.ts';
import type { FolderCopy } from './folder-copy.ts';
import type { Places } from './places.ts';

/** Trying a change again puts it before real traffic again, so it is done ever more seldom. */
const RETRY_MS = { first: 10_000, longest: 600_000 };
const BUNDLES_PER_DRIFT_CHECK = 5;

type CommandName = 'check' | 'reload' | 'verify';

interface Subject {
  name: string;
  zone?: ZoneBody | null;
  staged?: string;
  check?: Check;
}

/** Of a change that got as far as the server. */
interface Failure {
  reason: string;
  delayMs: number;
  retryAtMs: number;
}

export interface BundleOptions {
  bundles: Map<string, BundleSettings>;
  places: Places;
  timeoutMs: number;
}

/** Puts each bundle that the settings name in its folder. One that fails never fails another. */
export class BundleDriver implements EdgeDriver {
  readonly supervised = false;
  readonly #options: BundleOptions;
  /** By `dir`, which can pass from one bundle to another. */
  readonly #folders = new Map<string, BundleFolder>();
  /** The bundles whose servers have loaded the folder as it is. */
  readonly #loaded = new Set<string>();
  readonly #verified = new Map<string, ZoneBody>();
  readonly #roundRobin = new RoundRobin(this.#verified);
  /** By the change: a later version, or another rollout, is tried at once. */
  readonly #failures = new WeakMap<ZoneBody, Failure>();

  constructor(options: BundleOptions) {
    this.#options = options;
  }

  async rescan(): Promise<string[]> {
    const { bundles, places } = this.#options;
    this.#folders.clear();
    this.#loaded.clear();
    this.#verified.clear();
    // The state folder may have been lost.
    await places.save();
    for (const { dir } of bundles.values()) {
      const live = await (await this.#folderAt(dir)).liveCopy();
      if (live?.bundle) await places.add(live.bundle, dir);
    }
    return places.bundles;
  }

  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const refused: Refusals = new Map();
    for (const zone of zones) {
      await this.#check(zone, signal).catch((error) => refused.set(zone.name, messageOf(error)));
      signal.throwIfAborted();
    }
    return refused;
  }

  async backUp(names: string[]): Promise<Restore> {
    const before = new Map<string, [BundleFolder, FolderCopy | undefined]>();
    for (const name of names.filter((each) => this.#options.bundles.has(each))) {
      const folder = await this.#folderOf(name);
      before.set(name, [folder, await folder.liveCopy()]);
    }
    return async (failed) => {
      for (const [name, [folder, copy]] of before) {
        if (!failed.has(name) || !copy) continue;
        await folder.swapTo(copy);
        await this.#run('reload', { name }, AbortSignal.timeout(2 * this.#options.timeoutMs));
      }
    };
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const refused: Refusals = new Map();
    // Removals come last, so that a folder which passes to another bundle is never missing.
    for (const [name, zone] of [...batch].sort(([, a], [, b]) => Number(!a) - Number(!b))) {
      this.#verified.delete(name);
      await (zone ? this.#install(zone, signal) : this.#remove(name, signal)).catch((error) => {
        refused.set(name, messageOf(error));
        if (zone) this.#noteFailure(zone, messageOf(error));
      });
      signal.throwIfAborted();
    }
    return { kind: 'applied', refused };
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    for (const [name, zone] of this.#roundRobin.take(BUNDLES_PER_DRIFT_CHECK)) {
      const reason = await this.#findDrift(zone, signal).catch(messageOf);
      if (reason) return { reason, zones: [name] };
    }
    return null;
  }

  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    if (!this.#options.bundles.get(zone.name)?.verify) return null;
    const result = await this.#run('verify', { name: zone.name, zone, check }, signal);
    return result.ok && !check.path ? { status: ANSWERED } : readCheckAnswer(result);
  }

  async stop(): Promise<void> {}

  detach(): void {}

  async #folderAt(dir: string): Promise<BundleFolder> {
    const folder = this.#folders.get(dir) ?? (await BundleFolder.open(dir));
    this.#folders.set(dir, folder);
    return folder;
  }

  async #folderOf(name: string): Promise<BundleFolder> {
    const settings = this.#options.bundles.get(name);
    if (!settings) throw new Error("the node's settings do not name it");
    return this.#folderAt(settings.dir);
  }

  /** Null if the folder has these files already. */
  async #stage({ name, records: files }: ZoneBody): Promise<FolderCopy | null> {
    const folder = await this.#folderOf(name);
    await this.#options.places.add(name, folder.dir);
    if (await folder.holds(name, files)) return null;
    // The control plane has checked them, but no path may ever leave the folder.
    const unsafe = files.find((file) => findPathFault(file.name));
    if (unsafe) throw new Error(`${unsafe.name}: the path ${findPathFault(unsafe.name)}`);
    return folder.stage(name, files);
  }

  async #check(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    const failure = this.#failures.get(zone);
    if (failure && performance.now() < failure.retryAtMs) throw new Error(failure.reason);
    const staged = await this.#stage(zone);
    if (staged)
      await this.#require('check', { name: zone.name, zone, staged: staged.path }, signal);
  }

  async #install(zone: ZoneBody, signal: AbortSignal): Promise<void> {
    const { name } = zone;
    const folder = await this.#folderOf(name);
    const staged = await this.#stage(zone);
    if (staged) {
      this.#loaded.delete(name);
      await folder.swapTo(staged);
    }
    if (!this.#loaded.has(name)) await this.#require('reload', { name, zone }, signal);
    this.#loaded.add(name);
    await this.#require('verify', { name, zone }, signal);
    await this.#removeFiles(name, { except: folder.dir });
    this.#verified.set(name, zone);
  }

  async #remove(name: string, signal: AbortSignal): Promise<void> {
    this.#loaded.delete(name);
    if (await this.#removeFiles(name)) await this.#require('reload', { name }, signal);
  }

  /** True if some were being served. */
  async #removeFiles(name: string, { except }: { except?: string } = {}): Promise<boolean> {
    const { places } = this.#options;
    let wasServed = false;
    for (const dir of places.dirsOf(name).filter((each) => each !== except)) {
      if (await (await this.#folderAt(dir)).remove(name)) wasServed = true;
      await places.delete(name, dir);
    }
    return wasServed;
  }

  async #findDrift(zone: ZoneBody, signal: AbortSignal): Promise<string | null> {
    const { name, records } = zone;
    if (!(await (await this.#folderOf(name)).holds(name, records))) {
      // The server may have loaded the edit, even if the file is put right before the repair.
      this.#loaded.delete(name);
      return 'its files were changed on the node';
    }
    await this.#require('verify', { name, zone }, signal);
    return null;
  }

  #noteFailure(zone: ZoneBody, reason: string): void {
    const earlierMs = this.#failures.get(zone)?.delayMs;
    const delayMs = earlierMs ? Math.min(2 * earlierMs, RETRY_MS.longest) : RETRY_MS.first;
    this.#failures.set(zone, { reason, delayMs, retryAtMs: performance.now() + delayMs });
  }

  async #require(command: CommandName, subject: Subject, signal: AbortSignal): Promise<void> {
    const result = await this.#run(command, subject, signal);
    if (result.ok) return;
    // The bundle's owner reads it, and knows the files by their paths in the bundle.
    const reason = subject.staged
      ? result.reason.replaceAll(`${subject.staged}/`, '')
      : result.reason;
    throw new Error(reason.replace(/\s+/g, ' '));
  }

  async #run(
    commandName: CommandName,
    { name, zone, staged, check }: Subject,
    signal: AbortSignal,
  ): Promise<CommandResult> {
    const { bundles, timeoutMs } = this.#options;
    const { dir, [commandName]: command } = bundles.get(name) ?? {};
    if (!dir || !command) return { ok: true };
    const env = {
      TIDEMARK_DIR: dir,
      TIDEMARK_ZONE: name,
      TIDEMARK_VERSION: zone?.version.toString(),
      TIDEMARK_CHECK_PATH: check?.path || undefined,
    };
    const label = `the ${commandName} command`;
    return runCommand(
      { label, ...shell(command, staged ?? dir, name), env, cwd: staged, timeoutMs },
      signal,
    );
  }
}
