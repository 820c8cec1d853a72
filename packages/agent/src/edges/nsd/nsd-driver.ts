import { join } from 'node:path';
import type { Authority, Check, ZoneBody } from '@tidemark/contracts';
import type { Program } from '@tidemark/embedded';
import { type Endpoint, probeEndpoint } from '../../settings/endpoint.ts';
import { hasSameBytes } from '../../system/chunks.ts';
import { forEachConcurrently } from '../../system/concurrency.ts';
import { messageOf } from '../../system/errors.ts';
import { prepareFolder } from '../../system/files.ts';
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
import { askForRecord, servedSerial, servedSerials, UNUSED_NAME } from '../soa-probe.ts';
import { ZoneFiles } from '../zone-files.ts';
import { highestSerial, renderZoneFile, serialIn, zoneNamedIn } from '../zone-text.ts';
import { NsdControl, nsdNameOf } from './nsd-control.ts';
import { OWN_CONTROL_SOCKET, OwnNsd, type OwnNsdOptions } from './own-nsd.ts';
import { probeUdp } from './udp-probe.ts';
import { type Candidate, checkZones } from './zone-check.ts';

/** The first reload may predate our change, and its processes still answer during the second. */
const RELOADS_BEFORE_REFUSAL = 3;
const PROBES_PER_DRIFT_CHECK = 10;

/** The serial that each zone must be answered with; null when it must not be answered. */
type Serials = Map<string, number | null>;

export interface NsdOptions extends OwnNsdOptions {
  authority: Authority;
  onSerial: OnSerial;
  droppedSerials: DroppedSerials;
  programs: Record<'nsd' | 'nsd-checkzone' | 'nsd-checkconf', Program>;
}

/** NSD reports success for a zone that it could not load, so only its answers are believed. */
export class NsdDriver implements EdgeDriver {
  readonly supervised: boolean;
  readonly #options: NsdOptions;
  readonly #files: ZoneFiles;
  readonly #control: NsdControl;
  readonly #server: Endpoint;
  readonly #own: OwnNsd | null;
  readonly #confirmed: Serials = new Map();
  readonly #roundRobin = new RoundRobin(this.#confirmed);
  #needsReload = true;

  constructor(options: NsdOptions) {
    const { settings, folder, timeoutMs } = options;
    this.#options = options;
    this.supervised = settings.system === undefined;
    this.#files = new ZoneFiles(
      settings.system?.zones_dir ?? join(folder, 'zones'),
      join(folder, 'staging'),
    );
    const socket = settings.system?.control_socket ?? join(folder, OWN_CONTROL_SOCKET);
    this.#control = new NsdControl(socket, settings.pattern, timeoutMs);
    this.#server = probeEndpoint(settings.listen);
    this.#own = this.supervised ? new OwnNsd(options, this.#control) : null;
  }

  get error(): string | null {
    return this.#own?.error ?? null;
  }

  async rescan(signal: AbortSignal): Promise<string[]> {
    this.#needsReload = true;
    this.#confirmed.clear();
    await prepareFolder(this.#options.folder);
    const recognise = (file: string, text: string): string | null => {
      const name = zoneNamedIn(text);
      return name !== null && nsdNameOf(name) === file ? name : null;
    };
    await this.#files.rescan(recognise, [''], signal);
    await this.#own?.keepIfUsable(signal);
    return this.#files.names();
  }

  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const { authority, programs, timeoutMs } = this.#options;
    const unwritable: Refusals = new Map();
    const candidates: Candidate[] = [];
    for (const zone of zones) {
      const { name } = zone;
      try {
        const current = await this.#files.read(nsdNameOf(name));
        const content = renderZoneFile(zone, authority, current);
        if (hasSameBytes(content, current) && this.#confirmed.has(name)) continue;
        candidates.push({ name, text: Buffer.concat(content).toString() });
      } catch (error) {
        unwritable.set(name, messageOf(error));
      }
    }
    const checker = { program: programs['nsd-checkzone'], files: this.#files, timeoutMs };
    return new Map([...unwritable, ...(await checkZones(checker, candidates, signal))]);
  }

  async backUp(names: string[]): Promise<Restore> {
    const restore = await this.#files.backUp(names);
    return (failed) => {
      this.#needsReload = true;
      for (const name of failed) this.#confirmed.delete(name);
      return restore(failed);
    };
  }

  async apply(batch: Batch, signal: AbortSignal): Promise<ApplyOutcome> {
    const isUp = this.#own?.supervisor.pid !== null;
    const removed = [...batch.keys()].filter((name) => batch.get(name) === null);
    for (const name of batch.keys()) this.#confirmed.delete(name);
    this.#needsReload ||= removed.length > 0;
    const [onlyZone] = isUp && !this.#needsReload && batch.size === 1 ? batch.keys() : [];
    // Delete zones before their files: after a crash, the files show which zones NSD may hold.
    if (isUp) await this.#control.deleteZones(removed);

    const refused: Refusals = new Map();
    const wanted: Serials = new Map();
    const kept = [...batch.keys()].filter((name) => batch.get(name));
    const served = await servedSerials(this.#server, isUp ? kept : [], signal);
    const place = async ([name, zone]: [string, ZoneBody | null]): Promise<void> => {
      try {
        wanted.set(name, await this.#place(name, zone, served.get(name) ?? null));
      } catch (error) {
        refused.set(name, messageOf(error));
      }
    };
    await forEachConcurrently(batch, place, signal);
    if (!isUp) {
      this.#needsReload = true;
      await this.#own?.start(this.#files.names(), signal);
    }

    if (this.#needsReload) {
      await this.#files.sync();
      await this.#control.addZones([...wanted.keys()].filter((name) => batch.get(name)));
      const unserved = await this.#load(wanted, onlyZone, signal);
      await this.#own?.explainLoad({ hasFailed: unserved.size > 0 });
      for (const [name, serial] of unserved) {
        refused.set(name, serial === null ? 'NSD still answers for it' : 'NSD did not load it');
      }
      this.#needsReload = false;
    }
    await probeUdp(this.#options.settings.listen);
    for (const [name, serial] of wanted) {
      if (serial !== null && !refused.has(name)) this.#confirmed.set(name, serial);
    }
    return { kind: 'applied', refused };
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    await servedSerial(this.#server, UNUSED_NAME);
    await probeUdp(this.#options.settings.listen);
    await this.#own?.followInclude(signal);
    const edited = await this.#files.detectDrift(signal);
    if (edited) return edited;
    const wrong = await this.#findUnserved(this.#roundRobin.take(PROBES_PER_DRIFT_CHECK), signal);
    return wrong.size > 0
      ? { reason: 'NSD no longer serves every zone as written', zones: 'all' }
      : null;
  }

  async stop(): Promise<void> {
    await this.#own?.supervisor.stop();
  }

  detach(): void {
    this.#own?.supervisor.detach();
  }

  request(_zone: ZoneBody, check: Check): Promise<CheckAnswer | null> {
    return askForRecord(this.#server, check);
  }

  async #place(name: string, zone: ZoneBody | null, served: number | null): Promise<number | null> {
    const { authority, droppedSerials, onSerial } = this.#options;
    const current = await this.#files.read(nsdNameOf(name));
    if (zone === null) {
      await droppedSerials.remember(name, serialIn(current));
      await this.#files.remove(name);
      return null;
    }
    const content = renderZoneFile(await droppedSerials.resume(zone), authority, current, served);
    const serial = serialIn(content);
    const isChanged = await this.#files.write(name, nsdNameOf(name), content, current);
    if (isChanged || serial !== served) this.#needsReload = true;
    onSerial(zone, highestSerial(zone, serial, serialIn(current), served));
    return serial;
  }

  /** Reloads until NSD answers as wanted, and gives the zones for which it still does not. */
  async #load(
    wanted: Serials,
    onlyZone: string | undefined,
    signal: AbortSignal,
  ): Promise<Serials> {
    let unserved = wanted;
    for (let reloads = 0; reloads < RELOADS_BEFORE_REFUSAL && unserved.size > 0; reloads += 1) {
      await this.#control.reload(onlyZone, signal);
      unserved = await this.#findUnserved(unserved, signal);
    }
    // A new server process may have answered the probes while old ones still share its socket.
    // Once yet another set has appeared, those are gone.
    await this.#control.reload(onlyZone, signal);
    return unserved;
  }

  async #findUnserved(wanted: Serials, signal: AbortSignal): Promise<Serials> {
    const served = await servedSerials(this.#server, wanted.keys(), signal);
    return new Map([...wanted].filter(([name, serial]) => served.get(name) !== serial));
  }
}
