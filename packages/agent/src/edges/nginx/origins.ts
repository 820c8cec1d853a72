import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { normaliseOrigin } from '@tidemark/dns';
import { formatEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import { hasCode, messageOf } from '../../system/errors.ts';
import { forbiddenKind } from './origin-policy.ts';

const LOOKUP_TIMEOUT_MS = 2000;
const MOST_ADDRESSES = 16;

/**
 * nginx is given addresses, never names. So a name that does not resolve cannot keep it from
 * starting, and one that changes its answer cannot lead it past the check.
 */
export interface PinnedOrigin {
  url: string;
  addresses: string[];
}

export class Origins {
  readonly #allowed: string[];
  readonly #canVerifyTls: boolean;
  // Not getaddrinfo: it has no time limit, and ties up the threads that file I/O needs.
  readonly #resolver = new Resolver({ timeout: LOOKUP_TIMEOUT_MS, tries: 2 });

  constructor(settings: Pick<NginxSettings, 'allow_origins' | 'resolvers'>, canVerifyTls: boolean) {
    this.#allowed = settings.allow_origins;
    this.#canVerifyTls = canVerifyTls;
    if (settings.resolvers) this.#resolver.setServers(settings.resolvers.map(formatEndpoint));
  }

  /** Throws when the origin is unusable. The addresses in `known` are checked without a lookup. */
  async pin(origin: string, known?: PinnedOrigin): Promise<PinnedOrigin> {
    const url = normaliseOrigin(origin);
    if (url.startsWith('https:') && !this.#canVerifyTls) {
      throw new Error('this edge has no certificate authorities to verify an https origin with');
    }
    const host = new URL(url).hostname.replace(/^\[|\]$/g, '');
    const addresses = known?.url === url ? known.addresses : await this.#lookUp(host);
    for (const address of addresses) {
      const kind = forbiddenKind(address, this.#allowed);
      if (kind === null) continue;
      throw new Error(
        `the origin ${host} is at an address that this edge does not allow (${kind})`,
      );
    }
    return { url, addresses };
  }

  cancelLookups(): void {
    this.#resolver.cancel();
  }

  async #lookUp(host: string): Promise<string[]> {
    if (isIP(host)) return [host];
    if (/(^|\.)localhost$/.test(host)) return ['127.0.0.1'];
    try {
      const addresses = await this.#resolver.resolve4(host).catch((error) => {
        if (!hasCode(error, 'ENODATA')) throw error;
        return this.#resolver.resolve6(host);
      });
      if (addresses.length === 0) throw new Error('it has no address');
      return addresses.sort().slice(0, MOST_ADDRESSES);
    } catch (error) {
      throw new Error(`the origin ${host} does not resolve: ${messageOf(error)}`);
    }
  }
}
