import type { ZoneBody } from '@tidemark/contracts';
import { probeEndpoint } from '../../../settings/endpoint.ts';
import type { Drift, Refusals } from '../../driver.ts';
import { unprivilegedUser } from '../../server-user.ts';
import type { NginxOptions } from '../nginx-server.ts';
import type { Sites } from '../sites.ts';
import { CertificateFiles } from './certificate-files.ts';
import { Handshakes } from './handshakes.ts';

/** The sites' certificates: on disk, and as nginx shows them. Without a TLS port it keeps none. */
export class SiteTls {
  readonly #sites: Sites;
  readonly #files: CertificateFiles;
  readonly #handshakes: Handshakes | undefined;

  constructor({ settings, fetchKeys }: NginxOptions, configFolder: string, sites: Sites) {
    this.#sites = sites;
    this.#files = new CertificateFiles(configFolder, unprivilegedUser(settings.user), fetchKeys);
    this.#handshakes =
      settings.listen_tls && new Handshakes(probeEndpoint(settings.listen_tls), sites);
  }

  async rescan(): Promise<void> {
    this.#handshakes?.forget();
    await this.#files.rescan();
  }

  async obtainKeys(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    return this.#handshakes ? this.#files.obtain(zones, signal) : new Map();
  }

  /** Fetches the zones' keys, and tries their certificates where no visitor sees them. */
  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const keyless = await this.obtainKeys(zones, signal);
    const withKeys = zones.filter(({ name }) => !keyless.has(name));
    const unusable = (await this.#handshakes?.tryOut(withKeys, signal)) ?? new Map();
    for (const { name, certificate } of withKeys) {
      if (certificate && unusable.has(name)) this.#files.suspect(certificate.id);
    }
    return new Map([...keyless, ...unusable]);
  }

  async verify(zones: string[], signal: AbortSignal): Promise<Refusals> {
    return this.#suspect(await this.#handshakes?.verifyNew(zones, signal));
  }

  /** One wrong certificate puts all in doubt, so no zone is claimed until each has been seen again. */
  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const [unseen] = this.#suspect(await this.#handshakes?.verifySome(signal)).values();
    if (unseen) return { reason: unseen, zones: 'all' };
    if (await this.#files.areAllPresent(this.#handshakes?.seenIds ?? [])) return null;
    return { reason: "a certificate's file was deleted", zones: 'all' };
  }

  /** Not while a change may still be taken back, which would need the key before it. */
  removeUnusedKeys(): Promise<void> {
    const sites = this.#handshakes ? [...this.#sites.values()] : [];
    return this.#files.keepOnly(sites.flatMap((site) => site?.certificate?.id ?? []));
  }

  #suspect(refused: Refusals = new Map()): Refusals {
    for (const zone of refused.keys())
      this.#files.suspect(this.#sites.get(zone)?.certificate?.id ?? '');
    return refused;
  }
}
