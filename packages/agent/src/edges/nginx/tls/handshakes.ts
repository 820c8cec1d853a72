import { once } from 'node:events';
import { connect, createSecureContext } from 'node:tls';
import type { ZoneBody } from '@tidemark/contracts';
import type { Endpoint } from '../../../settings/endpoint.ts';
import { forEachConcurrently } from '../../../system/concurrency.ts';
import { hasCode, messageOf } from '../../../system/errors.ts';
import type { Refusals } from '../../driver.ts';
import { RoundRobin } from '../../round-robin.ts';
import { PROBE_HOST } from '../nginx-server.ts';
import { certificateFor, type Sites, zoneOfHost } from '../sites.ts';

const TIMEOUT_MS = 10_000;
const HANDSHAKES_PER_DRIFT_CHECK = 5;
/** Only the fingerprint is judged, so it needs no authorities, which are slow to load. */
const secureContext = createSecureContext({ ca: [] });

async function expectCertificate(
  nginx: Endpoint,
  servername: string,
  fingerprint: string,
): Promise<void> {
  const socket = connect({ ...nginx, servername, secureContext, rejectUnauthorized: false });
  socket.setTimeout(TIMEOUT_MS, () =>
    socket.destroy(new Error(`no answer within ${TIMEOUT_MS / 1000} s`)),
  );
  try {
    await once(socket, 'secureConnect');
    const shown = socket.getPeerX509Certificate()?.fingerprint256.replaceAll(':', '').toLowerCase();
    if (shown !== fingerprint) throw new Error('nginx shows another certificate');
  } finally {
    socket.destroy();
  }
}

/** Finds out which certificate nginx really shows for each zone. */
export class Handshakes {
  readonly #nginx: Endpoint;
  readonly #sites: Sites;
  /** By zone: the id of the certificate that was last seen. */
  readonly #seen = new Map<string, string>();
  readonly #roundRobin = new RoundRobin(this.#seen);

  constructor(nginx: Endpoint, sites: Sites) {
    this.#nginx = nginx;
    this.#sites = sites;
  }

  get seenIds(): string[] {
    return [...this.#seen.values()];
  }

  forget(): void {
    this.#seen.clear();
  }

  /** Refuses each of these zones for which nginx does not show its certificate. */
  verifyNew(zones: string[], signal: AbortSignal): Promise<Refusals> {
    const isNew = (zone: string): boolean =>
      this.#seen.get(zone) !== this.#sites.get(zone)?.certificate?.id;
    return this.#verify(zones.filter(isNew), signal);
  }

  verifySome(signal: AbortSignal): Promise<Refusals> {
    return this.#verify([...this.#roundRobin.take(HANDSHAKES_PER_DRIFT_CHECK).keys()], signal);
  }

  /** Has nginx show each new certificate under a name that no visitor asks for. */
  async tryOut(zones: ZoneBody[], signal: AbortSignal): Promise<Refusals> {
    const refused: Refusals = new Map();
    const tryZone = async ({ name, settings, certificate }: ZoneBody): Promise<void> => {
      if (!certificate || !settings.origin || this.#seen.get(name) === certificate.id) return;
      const { id, fingerprint } = certificate;
      await expectCertificate(this.#nginx, `${id}.${PROBE_HOST}`, fingerprint).catch((error) => {
        // A server that is down is at fault itself, and has no visitors to harm.
        if (hasCode(error, 'ECONNREFUSED')) return;
        refused.set(name, `a TLS handshake with its certificate failed: ${messageOf(error)}`);
      });
    };
    await forEachConcurrently(zones, tryZone, signal);
    return refused;
  }

  async #verify(zones: string[], signal: AbortSignal): Promise<Refusals> {
    const refused: Refusals = new Map();
    const verifyZone = async (zone: string): Promise<void> => {
      const site = this.#sites.get(zone);
      const host = site?.hosts.find(
        (each) => certificateFor(site, each) && zoneOfHost(this.#sites, each) === zone,
      );
      this.#seen.delete(zone);
      if (!site?.certificate || !host) return;
      const { id, fingerprint } = site.certificate;
      try {
        await expectCertificate(this.#nginx, host.replace('*', PROBE_HOST), fingerprint);
        this.#seen.set(zone, id);
      } catch (error) {
        refused.set(zone, `a TLS handshake for ${host} failed: ${messageOf(error)}`);
      }
    };
    await forEachConcurrently(zones, verifyZone, signal);
    return refused;
  }
}
