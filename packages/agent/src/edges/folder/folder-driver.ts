import { join } from 'node:path';
import type { Check, ZoneBody } from '@tidemark/contracts';
import pLimit from 'p-limit';
import type { Endpoint } from '../../settings/endpoint.ts';
import type { Chunks } from '../../system/chunks.ts';
import { type CommandResult, runCommand, shell } from '../../system/commands.ts';
import { AT_ONCE, forEachConcurrently } from '../../system/concurrency.ts';
import { messageOf } from '../../system/errors.ts';
import { zoneFileName } from '../../zone-names.ts';
import { readCheckAnswer } from '../check-output.ts';
import type {
  ApplyOutcome,
  Batch,
  CheckAnswer,
  Drift,
  EdgeDriver,
  OnSerial,
  Refusals,
  Restore,
} from '../driver.ts';
import type { DroppedSerials } from '../dropped-serials.ts';
import { RoundRobin } from '../round-robin.ts';
import { askForRecord, NO_SIGNATURES, servesSignatures } from '../soa-probe.ts';
import { ZoneFiles } from '../zone-files.ts';
import { highestSerial, isSignedBody } from '../zone-text.ts';
import { EXTENSIONS, type FileFormat, recogniseOwnFile } from './formats.ts';
import { awaitSerial, timeToLoadMs } from './serial-check.ts';

type CommandName = 'check' | 'reload' | 'verify' | 'verify_removed';

/** What a command is run for. */
interface Subject {
  name?: string;
  path?: string;
  zone?: ZoneBody | null;
  serial?: number | null;
  check?: Check;
}

export interface FolderOptions {
  folder: string;
  staging: string;
  format: FileFormat;
  onSerial: OnSerial;
  droppedSerials: DroppedSerials;
  commands: Partial<Record<CommandName, string>>;
  /** Set when the agent itself is to ask the server what it has loaded. */
  serialEndpoint?: Endpoint | null;
  timeoutMs: number;
}

/** Drives any server through a folder of files and the operator's commands. */
export class FolderDriver implements EdgeDriver {
  readonly supervised = false;
  readonly #options: FolderOptions;
  readonly #files: ZoneFiles;
  readonly #verified = new Map<string, ZoneBody>();
  /** By zone name, as they are in the files. */
  readonly #serials = new Map<string, number | null>();
  readonly #roundRobin = new RoundRobin(this.#verified);
  /** Apart from the other commands, so that a slow origin holds back no change. */
  readonly #limitChecks = pLimit(AT_ONCE);
  /** The folder may hold something that the server has not loaded. */
  #needsReload = true;

  constructor(options: FolderOptions) {
    this.#options = options;
    this.#files = new ZoneFiles(options.folder, options.staging);
  }

  async rescan(signal: AbortSignal): Promise<string[]> {
    this.#needsReload = true;
    this.#verified.clear();
    await this.#files.rescan(recogniseOwnFile, EXTENSIONS, signal);
    return this.#files.names();
  }

  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const refused: Refusals = new Map();
    const checkZone = async (zone: ZoneBody): Promise<void> => {
      const result = await this.#checkZone(zone, signal);
      if (!result.ok) refused.set(zone.name, result.reason);
    };
    await forEachConcurrently(zones, checkZone, signal);
    return refused;
  }

  async backUp(names: string[]): Promise<Restore> {
    const restore = await this.#files.backUp(names);
    return (failed) => {
      this.#needsReload = true;
      for (const name of failed) this.#verified.delete(name);
      return restore(failed);
    };
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const refused: Refusals = new Map();
    const place = async ([name, zone]: [string, ZoneBody | null]): Promise<void> => {
      this.#verified.delete(name);
      try {
        if (await this.#place(name, zone)) this.#needsReload = true;
      } catch (error) {
        refused.set(name, messageOf(error));
      }
    };
    await forEachConcurrently(batch, place, signal);

    if (this.#needsReload) {
      await this.#files.sync();
      const reload = await this.#run('reload', {}, signal);
      if (!reload.ok) {
        const serving = refused.size === 0 && (await this.#isServedAnyway(batch, signal));
        return { kind: 'failed', reason: reload.reason, serving };
      }
      this.#needsReload = false;
    }

    const untilMs = performance.now() + Math.min(timeToLoadMs(batch), this.#options.timeoutMs);
    const verify = async ([name, zone]: [string, ZoneBody | null]): Promise<void> => {
      if (refused.has(name)) return;
      const result = await this.#verify(name, zone, signal, untilMs);
      if (!result.ok) refused.set(name, result.reason);
    };
    await forEachConcurrently(batch, verify, signal);
    return { kind: 'applied', refused };
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const edited = await this.#files.detectDrift(signal);
    if (edited) {
      // The server may have loaded the edit, even if the file is put right before the repair.
      this.#needsReload = true;
      return edited;
    }
    for (const [name, zone] of this.#roundRobin.take(1)) {
      const result = await this.#verify(name, zone, signal);
      // One zone is only a sample: the server may be down for all of them.
      if (!result.ok) return { reason: result.reason, zones: 'all' };
    }
    return null;
  }

  async stop(): Promise<void> {}

  detach(): void {}

  async request(zone: ZoneBody, check: Check, signal: AbortSignal): Promise<CheckAnswer | null> {
    const { serialEndpoint } = this.#options;
    if (check.type) return serialEndpoint ? askForRecord(serialEndpoint, check) : null;
    const path = join(this.#files.folder, this.#fileOf(zone.name));
    const subject = { name: zone.name, path, zone, check, serial: this.#serials.get(zone.name) };
    return readCheckAnswer(await this.#limitChecks(() => this.#run('verify', subject, signal)));
  }

  #fileOf(name: string): string {
    return zoneFileName(name, this.#options.format.extension);
  }

  async #checkZone(zone: ZoneBody, signal: AbortSignal): Promise<CommandResult> {
    let content: Chunks;
    try {
      content = this.#options.format.render(zone, null);
    } catch (error) {
      return { ok: false, reason: messageOf(error) };
    }
    if (this.#options.commands.check === undefined) return { ok: true };
    const serial = this.#options.format.serialIn(content);
    return this.#files.withCandidate(this.#fileOf(zone.name), content, (path) =>
      this.#run('check', { name: zone.name, path, zone, serial }, signal),
    );
  }

  async #place(name: string, zone: ZoneBody | null): Promise<boolean> {
    const { format, droppedSerials, onSerial } = this.#options;
    const file = this.#fileOf(name);
    const current = await this.#files.read(file);
    if (zone === null) {
      await droppedSerials.remember(name, format.serialIn(current));
      this.#serials.delete(name);
      return this.#files.remove(name);
    }
    const content = format.render(await droppedSerials.resume(zone), current);
    const isChanged = await this.#files.write(name, file, content, current);
    const serial = format.serialIn(content);
    this.#serials.set(name, serial);
    onSerial(zone, highestSerial(zone, serial, format.serialIn(current)));
    return isChanged;
  }

  async #verify(
    name: string,
    zone: ZoneBody | null,
    signal: AbortSignal,
    untilMs = 0,
  ): Promise<CommandResult> {
    const { serialEndpoint, commands } = this.#options;
    const serial = this.#serials.get(name) ?? null;
    const path = join(this.#files.folder, this.#fileOf(name));
    const command = zone ? 'verify' : 'verify_removed';
    const result =
      serialEndpoint && commands[command] === undefined
        ? await awaitSerial(serialEndpoint, { name, serial, untilMs }, signal)
        : await this.#run(command, { name, path, zone, serial }, signal);
    const needsSignatures = result.ok && zone && isSignedBody(zone) && serialEndpoint;
    if (needsSignatures && !(await servesSignatures(serialEndpoint, name)))
      return { ok: false, reason: NO_SIGNATURES };
    if (zone && result.ok) this.#verified.set(name, zone);
    return result;
  }

  /** After a failed reload, only the server's answers can tell a running server from a dead one. */
  async #isServedAnyway(batch: Batch, signal: AbortSignal): Promise<boolean> {
    const { commands, serialEndpoint } = this.#options;
    if (commands.verify === undefined && !serialEndpoint) return false;
    const sample = new Map([...this.#roundRobin.take(1), ...batch]);
    for (const [name, zone] of sample) {
      if (!(await this.#verify(name, zone, signal)).ok) return false;
    }
    return [...sample.values()].some((zone) => zone !== null);
  }

  async #run(
    commandName: CommandName,
    { name, path, zone, check, serial }: Subject,
    signal: AbortSignal,
  ): Promise<CommandResult> {
    const { commands, folder, timeoutMs } = this.#options;
    const command = commands[commandName];
    if (command === undefined) return { ok: true };
    const env = {
      TIDEMARK_DIR: folder,
      TIDEMARK_FILE: path,
      TIDEMARK_ZONE: name,
      TIDEMARK_ZONE_ID: zone?.zone_id,
      TIDEMARK_VERSION: zone?.version.toString(),
      TIDEMARK_SERIAL: serial ? String(serial) : undefined,
      TIDEMARK_CHECK_HOST: check?.host,
      TIDEMARK_CHECK_PATH: check?.path,
    };
    const values = name && path ? [path, name] : [];
    const label = `the ${commandName} command`;
    return runCommand({ label, ...shell(command, ...values), env, timeoutMs }, signal);
  }
}
