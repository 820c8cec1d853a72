import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { selfAndParents } from '@tidemark/dns';
import { forEachConcurrently } from '../../system/concurrency.ts';
import { prepareFolder, readIfPresent, sha256, writeAtomically } from '../../system/files.ts';
import type { Route, Sites } from './sites.ts';

export const RETIRED_FOLDER = 'retired';
const LOADED_FILE = 'loaded';
/** Longer than nginx takes new requests on one connection. */
const KEPT_MS = 86_400_000;

/** A key for each route, which changes with anything that decides how its site's requests are answered. */
export function routeKeysOf(sites: Sites): Map<Route, string> {
  const childZones = new Map<string, string[]>();
  for (const zone of sites.keys()) {
    for (const parent of selfAndParents(zone).slice(1)) {
      if (!sites.get(parent)) continue;
      const children = childZones.get(parent) ?? [];
      children.push(zone);
      childZones.set(parent, children);
    }
  }
  const keys = new Map<Route, string>();
  for (const [zone, site] of sites) {
    if (!site) continue;
    const { zoneId, routes, unproxied, level, mode, maxBodyMb, certificate, forcesHttps } = site;
    const targets = routes.map(({ hosts, origin }) => [hosts, origin.url]);
    const routing = [zoneId, targets, unproxied, childZones.get(zone)?.sort()];
    const policy = [
      level,
      mode,
      maxBodyMb,
      certificate?.id,
      forcesHttps,
      site.originHost,
      site.originSni,
    ];
    const digest = sha256(JSON.stringify([routing, policy])).slice(0, 24);
    for (const [place, route] of routes.entries()) keys.set(route, `site-${digest}${place}`);
  }
  return keys;
}

/**
 * An old worker keeps the connections that it has accepted, and takes new requests on some of them.
 * So each request looks for a file named by its site's key, which says that the site has changed since.
 */
export class RetiredSites {
  readonly #folder: string;
  /** The keys that some worker may serve. On disk too, for the next agent. */
  #loaded = new Set<string>();
  readonly #retiredAtMs = new Map<string, number>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** False if there is no record of what the workers have loaded. */
  async rescan(): Promise<boolean> {
    const files = await prepareFolder(this.#folder, 0o711);
    const saved = await readIfPresent(join(this.#folder, LOADED_FILE));
    for (const key of saved?.match(/^site-\w+$/gm) ?? []) this.#loaded.add(key);
    await forEachConcurrently(files, async (file) => {
      if (file === LOADED_FILE) return;
      this.#retiredAtMs.set(file, (await stat(join(this.#folder, file))).mtimeMs);
    });
    return saved !== null;
  }

  /** Before a reload. A site that has gone back to what it was has its old key again. */
  async admit(keys: Set<string>): Promise<void> {
    await mkdir(this.#folder, { recursive: true, mode: 0o711 });
    await this.#save(new Set([...this.#loaded, ...keys]));
    for (const [key, retiredAtMs] of this.#retiredAtMs) {
      if (!keys.has(key) && Date.now() - retiredAtMs < KEPT_MS) continue;
      await rm(join(this.#folder, key), { force: true });
      this.#retiredAtMs.delete(key);
    }
  }

  /** After a reload. */
  async retireAllBut(keys: Set<string>): Promise<void> {
    await forEachConcurrently(this.#loaded, async (key) => {
      if (keys.has(key)) return;
      await writeFile(join(this.#folder, key), '');
      this.#retiredAtMs.set(key, Date.now());
    });
    await this.#save(keys);
  }

  async #save(keys: Set<string>): Promise<void> {
    await writeAtomically(join(this.#folder, LOADED_FILE), [...keys].join('\n'), { mode: 0o600 });
    this.#loaded = keys;
  }
}
