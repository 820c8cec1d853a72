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

  async verify(zones: string[], signal: AbortSignal): Promise<Refusals> {
    return this.#suspect(await this.#handshakes?.verifyNew(zones, signal));
  }

  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const refused = this.#suspect(await this.#handshakes?.verifySome(signal));
    const [reason] = refused.values();
    return reason ? { reason, zones: [...refused.keys()] } : null;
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
