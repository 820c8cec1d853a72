import { isDeepStrictEqual } from 'node:util';
import { fieldErrors, SettingsChange, type ZoneBody, type ZoneSettings } from '@tidemark/contracts';
import * as z from 'zod';
import { forEachConcurrently } from '../../system/concurrency.ts';
import { messageOf } from '../../system/errors.ts';
import { parseJson, readIfPresent, writeAtomically } from '../../system/files.ts';
import type { Batch, Refusals, Restore } from '../driver.ts';
import { OriginWatch } from './origin-watch.ts';
import type { Origins, PinnedOrigin } from './origins.ts';
import { Site, type Sites, siteOf } from './sites.ts';

const SavedSites = z.array(z.tuple([z.string(), Site.nullable()]));

/** The sites that nginx should serve. Saved, so that it can start with no resolver at hand. */
export class SiteTable {
  readonly sites: Sites = new Map();
  /** Some site differs from what was last rendered. */
  changed = false;
  readonly #path: string;
  readonly #origins: Origins;
  readonly #maxBodyMb: number;
  readonly #watch: OriginWatch;
  /** By zone: origins that a check has looked up, and that no site holds yet. */
  readonly #checked = new Map<string, PinnedOrigin>();

  constructor(path: string, origins: Origins, maxBodyMb: number) {
    this.#path = path;
    this.#origins = origins;
    this.#maxBodyMb = maxBodyMb;
    this.#watch = new OriginWatch(this.sites, origins);
  }

  async load(): Promise<void> {
    const saved = parseJson(SavedSites, await readIfPresent(this.#path));
    for (const [name, site] of saved ?? []) {
      // The operator may allow less than when it was saved.
      const origin =
        site && (await this.#origins.pin(site.origin.url, site.origin).catch(() => null));
      const maxBodyMb = Math.min(site?.maxBodyMb ?? 0, this.#maxBodyMb);
      this.sites.set(name, site && origin && { ...site, maxBodyMb });
    }
  }

  save(): Promise<void> {
    return writeAtomically(this.#path, JSON.stringify([...this.sites]), { mode: 0o600 });
  }

  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    this.#checked.clear();
    const refused: Refusals = new Map();
    const checkZone = async ({ name, settings }: ZoneBody): Promise<void> => {
      if (settings.origin === null) return;
      try {
        this.#checkSettings(settings);
        const known = this.sites.get(name)?.origin;
        this.#checked.set(name, await this.#origins.pin(settings.origin, known));
      } catch (error) {
        refused.set(name, messageOf(error));
      }
    };
    const cancel = (): void => this.#origins.cancelLookups();
    signal.addEventListener('abort', cancel);
    await forEachConcurrently(zones, checkZone, signal).finally(() =>
      signal.removeEventListener('abort', cancel),
    );
    return refused;
  }

  backUp(names: string[]): Restore {
    const copies = new Map(names.map((name) => [name, this.sites.get(name)]));
    return async (failed) => {
      this.changed = true;
      for (const name of failed) {
        const site = copies.get(name);
        if (site === undefined) this.sites.delete(name);
        else this.sites.set(name, site);
      }
    };
  }

  async update(batch: Batch, signal: AbortSignal): Promise<Refusals> {
    const refused: Refusals = new Map();
    const updateZone = async ([name, zone]: [string, ZoneBody | null]): Promise<void> => {
      const before = this.sites.get(name);
      try {
        if (zone === null) this.sites.delete(name);
        else this.sites.set(name, await this.#siteFor(zone));
      } catch (error) {
        refused.set(name, messageOf(error));
      }
      this.changed ||= !isDeepStrictEqual(before, this.sites.get(name));
    };
    await forEachConcurrently(batch, updateZone, signal);
    return refused;
  }

  /** Switches sites to their origins' new addresses. Called at each drift check. */
  followOrigins(): void {
    for (const [name, origin] of this.#watch.takeMoved()) {
      const site = this.sites.get(name);
      if (site?.origin.url !== origin.url) continue;
      this.sites.set(name, { ...site, origin });
      this.changed = true;
    }
    this.#watch.lookUpSome();
  }

  /** The control plane has checked most of this, but these values go into nginx's configuration. */
  #checkSettings(settings: ZoneSettings): void {
    const { error } = SettingsChange.safeParse(settings);
    const [fault] = error ? fieldErrors(error, 'settings') : [];
    if (fault) throw new Error(`${fault.field}: ${fault.message}`);
    const { max_body_mb = 0 } = settings;
    if (max_body_mb > this.#maxBodyMb) {
      throw new Error(`max_body_mb is ${max_body_mb}, and this edge allows ${this.#maxBodyMb}`);
    }
  }

  async #siteFor(zone: ZoneBody): Promise<Site | null> {
    const { origin } = zone.settings;
    if (origin === null) return null;
    this.#checkSettings(zone.settings);
    const pins = [this.sites.get(zone.name)?.origin, this.#checked.get(zone.name)];
    const known = pins.find((pin) => pin?.url === origin);
    return siteOf(zone, await this.#origins.pin(origin, known));
  }
}
