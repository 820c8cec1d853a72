import { once } from 'node:events';
import { connect, createSecureContext } from 'node:tls';
import type { Endpoint } from '../../../settings/endpoint.ts';
import { forEachConcurrently } from '../../../system/concurrency.ts';
import { messageOf } from '../../../system/errors.ts';
import type { Refusals } from '../../driver.ts';
import { RoundRobin } from '../../round-robin.ts';
import { certificateFor, type Sites, zoneOfHost } from '../sites.ts';

const TIMEOUT_MS = 10_000;
const HANDSHAKES_PER_DRIFT_CHECK = 5;
/** Only the fingerprint is judged, so it needs no authorities, which are slow to load. */
const secureContext = createSecureContext({ ca: [] });

async function fingerprintAt(nginx: Endpoint, servername: string): Promise<string> {
  const socket = connect({ ...nginx, servername, secureContext, rejectUnauthorized: false });
  socket.setTimeout(TIMEOUT_MS, () =>
    socket.destroy(new Error(`no answer within ${TIMEOUT_MS / 1000} s`)),
  );
  try {
    await once(socket, 'secureConnect');
    return socket.getPeerX509Certificate()?.fingerprint256.replaceAll(':', '').toLowerCase() ?? '';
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
        const shown = await fingerprintAt(this.#nginx, host.replace('*', 'tidemark-probe'));
        if (shown !== fingerprint) throw new Error('nginx shows another certificate');
        this.#seen.set(zone, id);
      } catch (error) {
        refused.set(zone, `a TLS handshake for ${host} failed: ${messageOf(error)}`);
      }
    };
    await forEachConcurrently(zones, verifyZone, signal);
    return refused;
  }
}
