import type { ZoneBody } from '@tidemark/contracts';
import { hasOrigin } from '@tidemark/dns';
import { type Endpoint, probeEndpoint } from '../../../settings/endpoint.ts';
import { forEachConcurrently } from '../../../system/concurrency.ts';
import { hasCode, messageOf } from '../../../system/errors.ts';
import type { Drift, Refusals } from '../../driver.ts';
import { RoundRobin } from '../../round-robin.ts';
import { unprivilegedUser } from '../../server-user.ts';
import { type NginxOptions, PROBE_HOST } from '../nginx-server.ts';
import { certificateFor, type Sites, zoneOfHost } from '../sites.ts';
import { CertificateFiles } from './certificate-files.ts';
import { expectCertificate } from './handshake.ts';

const HANDSHAKES_PER_DRIFT_CHECK = 5;

/** The sites' certificates: on disk, and as nginx shows them. Without a TLS port it keeps none. */
export class SiteTls {
  readonly #sites: Sites;
  readonly #files: CertificateFiles;
  readonly #nginx: Endpoint | undefined;
  /** By zone: the id of the certificate that was last seen. */
  readonly #seen = new Map<string, string>();
  readonly #roundRobin = new RoundRobin(this.#seen);

  constructor({ settings, fetchKeys }: NginxOptions, configFolder: string, sites: Sites) {
    this.#sites = sites;
    this.#files = new CertificateFiles(configFolder, unprivilegedUser(settings.user), fetchKeys);
    this.#nginx = settings.listen_tls && probeEndpoint(settings.listen_tls);
  }

  async rescan(): Promise<void> {
    this.#seen.clear();
    await this.#files.rescan();
  }

  async obtainKeys(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    return this.#nginx ? this.#files.obtain(zones, signal) : new Map();
  }

  /** Fetches the zones' keys, and has nginx show each site's new certificate under a name that no visitor asks for. */
  async check(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const nginx = this.#nginx;
    if (!nginx) return new Map();
    // A new site's handshake follows the reload, unless it has failed before or takes a parent's visitors.
    const needingTrial = zones.filter(
      ({ name, certificate }) =>
        this.#sites.get(zoneOfHost(this.#sites, name) ?? name) ||
        this.#files.isSuspect(certificate?.id),
    );
    const refused = await this.#files.obtain(zones, signal);
    const tryOut = async ({ name, settings, certificate }: ZoneBody): Promise<void> => {
      if (!certificate || !hasOrigin(settings) || this.#seen.get(name) === certificate.id) return;
      const { id, fingerprint } = certificate;
      await expectCertificate(nginx, `${id}.${PROBE_HOST}`, fingerprint).catch((error) => {
        // A server that is down is at fault itself, and has no visitors to harm.
        if (hasCode(error, 'ECONNREFUSED')) return;
        refused.set(name, `a TLS handshake with its certificate failed: ${messageOf(error)}`);
        this.#files.suspect(id);
      });
    };
    await forEachConcurrently(
      needingTrial.filter(({ name }) => !refused.has(name)),
      tryOut,
      signal,
    );
    return refused;
  }

  /** Refuses each of these zones for which nginx does not show its certificate. */
  verify(zones: string[], signal: AbortSignal): Promise<Refusals> {
    const isNew = (zone: string): boolean =>
      this.#seen.get(zone) !== this.#sites.get(zone)?.certificate?.id;
    return this.#findUnseen(zones.filter(isNew), signal);
  }

  /** One wrong certificate puts all in doubt, so no zone is claimed until each has been seen again. */
  async detectDrift(signal: AbortSignal): Promise<Drift | null> {
    const sample = this.#roundRobin.take(HANDSHAKES_PER_DRIFT_CHECK);
    const [unseen] = (await this.#findUnseen([...sample.keys()], signal)).values();
    if (unseen) return { reason: unseen, zones: 'all' };
    if (await this.#files.areAllPresent([...this.#seen.values()])) return null;
    return { reason: "a certificate's file was deleted", zones: 'all' };
  }

  /** Not while a change may still be taken back, which would need the key before it. */
  removeUnusedKeys(): Promise<void> {
    const sites = this.#nginx ? [...this.#sites.values()] : [];
    return this.#files.keepOnly(sites.flatMap((site) => site?.certificate?.id ?? []));
  }

  async #findUnseen(zones: string[], signal: AbortSignal): Promise<Refusals> {
    const nginx = this.#nginx;
    if (!nginx) return new Map();
    const refused: Refusals = new Map();
    const verifyZone = async (zone: string): Promise<void> => {
      const site = this.#sites.get(zone);
      const host = site?.routes
        .flatMap(({ hosts }) => hosts)
        .find((each) => certificateFor(site, each) && zoneOfHost(this.#sites, each) === zone);
      this.#seen.delete(zone);
      if (!site?.certificate || !host) return;
      const { id, fingerprint } = site.certificate;
      try {
        await expectCertificate(nginx, host.replace('*', PROBE_HOST), fingerprint);
        this.#seen.set(zone, id);
      } catch (error) {
        refused.set(zone, `a TLS handshake for ${host} failed: ${messageOf(error)}`);
        this.#files.suspect(id);
      }
    };
    await forEachConcurrently(zones, verifyZone, signal);
    return refused;
  }
}
