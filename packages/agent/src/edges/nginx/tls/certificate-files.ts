import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type KeysRequest, LIMITS, type ZoneBody } from '@tidemark/contracts';
import { type Account, accountNamed } from '@tidemark/embedded';
import { forEachConcurrently } from '../../../system/concurrency.ts';
import { messageOf } from '../../../system/errors.ts';
import { prepareFolder, syncFolder, writeAtomically } from '../../../system/files.ts';
import type { FetchKeys, Refusals } from '../../driver.ts';

export const CERTIFICATES_FOLDER = 'certificates';

type Wanted = KeysRequest['certificates'][number] & { name: string };

/** Named by content, so that a renewal never changes a file under a handshake. */
export function certificateFileOf(id: string): string {
  return `${id.replace(/[^0-9a-f]/g, '')}.pem`;
}

/** A private file for each certificate, with its key and its chain. nginx's workers read them. */
export class CertificateFiles {
  readonly #folder: string;
  readonly #user: string | null;
  readonly #fetchKeys: FetchKeys;
  #owner: Account | undefined;
  #files = new Set<string>();
  /** A handshake with these has failed, so they are fetched again. */
  readonly #suspects = new Set<string>();

  constructor(configFolder: string, user: string | null, fetchKeys: FetchKeys) {
    this.#folder = join(configFolder, CERTIFICATES_FOLDER);
    this.#user = user;
    this.#fetchKeys = fetchKeys;
  }

  async rescan(): Promise<void> {
    if (this.#user !== null) this.#owner = await accountNamed(this.#user);
    this.#files = new Set(await prepareFolder(this.#folder, 0o711));
  }

  suspect(id: string): void {
    this.#suspects.add(id);
  }

  isSuspect(id: string | undefined): boolean {
    return id !== undefined && this.#suspects.has(id);
  }

  /** Fetches the keys that these zones need. Refuses the zones for which it then has none. */
  async obtain(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const wanted = zones.flatMap(({ name, zone_id, settings, certificate }): Wanted[] => {
      if (!certificate || settings.origin === null) return [];
      const { id } = certificate;
      return this.#has(id) && !this.#suspects.has(id) ? [] : [{ name, zone_id, id }];
    });
    const refused: Refusals = new Map();
    for (let start = 0; start < wanted.length; start += LIMITS.keysPerRequest) {
      await this.#fetch(wanted.slice(start, start + LIMITS.keysPerRequest), refused, signal);
    }
    if (wanted.length > 0) await syncFolder(this.#folder);
    return refused;
  }

  async areAllPresent(ids: string[]): Promise<boolean> {
    const present = new Set(await readdir(this.#folder));
    return ids.every((id) => present.has(certificateFileOf(id)));
  }

  async keepOnly(ids: string[]): Promise<void> {
    const kept = new Set(ids.map(certificateFileOf));
    for (const file of this.#files) {
      if (kept.has(file)) continue;
      await rm(join(this.#folder, file), { force: true });
      this.#files.delete(file);
    }
  }

  #has(id: string): boolean {
    return existsSync(join(this.#folder, certificateFileOf(id)));
  }

  async #fetch(wanted: Wanted[], refused: Refusals, signal: AbortSignal): Promise<void> {
    const certificates = wanted.map(({ zone_id, id }) => ({ zone_id, id }));
    const { items } = await this.#fetchKeys({ certificates }, signal).catch((error) => ({
      items: wanted.map(() => ({ pem: null, error: messageOf(error) })),
    }));
    const store = async ([place, { name, id }]: [number, Wanted]): Promise<void> => {
      const { pem, error } = items[place] ?? {};
      if (pem) {
        const file = certificateFileOf(id);
        this.#files.add(file);
        await writeAtomically(join(this.#folder, file), pem, { mode: 0o600, owner: this.#owner });
        this.#suspects.delete(id);
      } else if (!this.#has(id)) {
        refused.set(name, `cannot fetch the certificate's key: ${error}`);
      }
    };
    await forEachConcurrently(wanted.entries(), store, signal);
  }
}
