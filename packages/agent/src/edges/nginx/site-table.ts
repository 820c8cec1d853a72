import { isDeepStrictEqual } from 'node:util';
import { fieldErrors, SettingsChange, type ZoneBody, type ZoneSettings } from '@tidemark/contracts';
import { originsOf } from '@tidemark/dns';
import * as z from 'zod';
import { messageOf } from '../../system/errors.ts';
import { parseJson, readIfPresent, writeAtomically } from '../../system/files.ts';
import { awaitUnless } from '../../system/timing.ts';
import type { Batch, Refusals, Restore } from '../driver.ts';
import { OriginWatch } from './origin-watch.ts';
import type { Origins, PinnedOrigin } from './origins.ts';
import { pinnedOriginsOf, SavedSite, type Site, type Sites, siteOf } from './sites.ts';

const SavedSites = z.array(z.tuple([z.string(), SavedSite.nullable()]));

/** The sites that nginx should serve. Saved, so that it can start with no resolver at hand. */
export class SiteTable {
  readonly sites: Sites = new Map();
  /** Some site differs from what was last rendered. */
  changed = false;
  readonly #path: string;
  readonly #origins: Origins;
  readonly #maxBodyMb: number;
  readonly #watch: OriginWatch;
  /** By zone: the origins that a change replaced. Taking the change back must need no lookup. */
  readonly #replaced = new Map<string, PinnedOrigin[]>();

  constructor(path: string, origins: Origins, maxBodyMb: number) {
    this.#path = path;
    this.#origins = origins;
    this.#maxBodyMb = maxBodyMb;
    this.#watch = new OriginWatch(this.sites, origins);
  }

  async load(): Promise<void> {
    const saved = parseJson(SavedSites, await readIfPresent(this.#path));
    for (const [name, site] of saved ?? []) {
      this.sites.set(name, site && this.#withinSettings(site));
    }
  }

  save(): Promise<void> {
    return writeAtomically(this.#path, JSON.stringify([...this.sites]), { mode: 0o600 });
  }

  /** Looks up the origins that are new to their zones. */
  async lookUpOrigins(zones: ZoneBody[], ...until: AbortSignal[]): Promise<void> {
    const lookups = zones.flatMap(({ name, settings }) => {
      const known = pinnedOriginsOf(this.sites.get(name)).map(({ url }) => url);
      const added = originsOf(settings).filter((url) => !known.includes(url));
      return added.map((url) => this.#origins.lookUp(url));
    });
    await awaitUnless(Promise.allSettled(lookups), ...until);
  }

  check(zones: ZoneBody[]): Refusals {
    this.#replaced.clear();
    const refused: Refusals = new Map();
    for (const zone of zones) {
      try {
        this.#pinOrigins(zone);
      } catch (error) {
        refused.set(zone.name, messageOf(error));
      }
    }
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

  update(batch: Batch): Refusals {
    const refused: Refusals = new Map();
    for (const [name, zone] of batch) {
      const before = this.sites.get(name);
      try {
        if (zone === null) this.sites.delete(name);
        else this.sites.set(name, this.#siteOf(zone));
      } catch (error) {
        refused.set(name, messageOf(error));
      }
      if (before) this.#replaced.set(name, pinnedOriginsOf(before));
      this.changed ||= !isDeepStrictEqual(before, this.sites.get(name));
    }
    return refused;
  }

  /** Switches sites to their origins' new addresses. Called at each drift check. */
  followOrigins(): void {
    for (const [name, moved] of this.#watch.takeMoved()) {
      const site = this.sites.get(name);
      if (!site) continue;
      const routes = site.routes.map((route) => ({
        ...route,
        origin: moved.find(({ url }) => url === route.origin.url) ?? route.origin,
      }));
      this.sites.set(name, { ...site, routes });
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

  #siteOf(zone: ZoneBody): Site | null {
    const origins = this.#pinOrigins(zone);
    return origins.size > 0 ? siteOf(zone, origins) : null;
  }

  /** By URL. Throws when the zone has an origin, and its settings cannot be used. */
  #pinOrigins({ name, settings }: ZoneBody): Map<string, PinnedOrigin> {
    const urls = originsOf(settings);
    if (urls.length > 0) this.#checkSettings(settings);
    const pins = [...pinnedOriginsOf(this.sites.get(name)), ...(this.#replaced.get(name) ?? [])];
    const known = (url: string): PinnedOrigin | undefined => pins.find((pin) => pin.url === url);
    return new Map(urls.map((url) => [url, this.#origins.pin(url, known(url))]));
  }

  /** The operator may allow less than when the site was saved. */
  #withinSettings(site: Site): Site | null {
    try {
      for (const origin of pinnedOriginsOf(site)) this.#origins.pin(origin.url, origin);
      return { ...site, maxBodyMb: Math.min(site.maxBodyMb, this.#maxBodyMb) };
    } catch {
      return null;
    }
  }
}
