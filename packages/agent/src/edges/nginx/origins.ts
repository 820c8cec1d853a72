import { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { normaliseOrigin } from '@tidemark/dns';
import { pause } from '@tidemark/timing';
import pLimit from 'p-limit';
import { formatEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import { hasCode, messageOf } from '../../system/errors.ts';
import { NOT_YET } from '../driver.ts';
import { forbiddenKind } from './origin-policy.ts';

const LOOKUP_TIMEOUT_MS = 2000;
const MOST_ADDRESSES = 16;
/** Lookups start a few at a time, and one that is not answered at once makes room for the next. */
const STARTING_AT_ONCE = 128;
const STARTING_MS = 50;
/** Longer than the time between a zone's attempts, since the next one uses it. */
const RESULT_KEPT_MS = 600_000;

/**
 * nginx is given addresses, never names. So a name that does not resolve cannot keep it from
 * starting, and one that changes its answer cannot lead it past the check.
 */
export interface PinnedOrigin {
  url: string;
  addresses: string[];
}

function hostOf(url: string): string {
  return new URL(url).hostname.replace(/^\[|\]$/g, '');
}

/** A tenant chooses the name server, so a lookup runs in the background and nothing has to wait for it. */
export class Origins {
  readonly #allowed: string[];
  readonly #canVerifyTls: boolean;
  // Not getaddrinfo: it has no time limit, and ties up the threads that file I/O needs.
  readonly #resolver = new Resolver({ timeout: LOOKUP_TIMEOUT_MS, tries: 2 });
  readonly #starting = pLimit(STARTING_AT_ONCE);
  /** Both by host. */
  readonly #lookups = new Map<string, Promise<void>>();
  readonly #results = new Map<string, { result: string[] | Error; expiry: NodeJS.Timeout }>();

  constructor(settings: Pick<NginxSettings, 'allow_origins' | 'resolvers'>, canVerifyTls: boolean) {
    this.#allowed = settings.allow_origins;
    this.#canVerifyTls = canVerifyTls;
    if (settings.resolvers) this.#resolver.setServers(settings.resolvers.map(formatEndpoint));
  }

  /**
   * Never waits. Throws when the origin is unusable, with `NOT_YET` before its first lookup has
   * ended. The addresses in `known` are checked without a lookup.
   */
  pin(origin: string, known?: PinnedOrigin): PinnedOrigin {
    const url = normaliseOrigin(origin);
    if (url.startsWith('https:') && !this.#canVerifyTls) {
      throw new Error('this edge has no certificate authorities to verify an https origin with');
    }
    const host = hostOf(url);
    const addresses = known?.url === url ? known.addresses : this.#addressesOf(host);
    for (const address of addresses) {
      const kind = forbiddenKind(address, this.#allowed);
      if (kind === null) continue;
      throw new Error(
        `the origin ${host} is at an address that this edge does not allow (${kind})`,
      );
    }
    return { url, addresses };
  }

  /** Resolves once `pin` has a new result for the origin, whatever it is. */
  async lookUp(origin: string): Promise<void> {
    const host = hostOf(normaliseOrigin(origin));
    if (fixedAddressOf(host)) return;
    const lookup = this.#lookups.get(host) ?? this.#start(host);
    this.#lookups.set(host, lookup);
    await lookup;
  }

  cancelLookups(): void {
    this.#starting.clearQueue();
    this.#resolver.cancel();
  }

  #addressesOf(host: string): string[] {
    const fixed = fixedAddressOf(host);
    if (fixed) return [fixed];
    const result = this.#results.get(host)?.result;
    if (Array.isArray(result)) return result;
    throw result ?? new Error(NOT_YET);
  }

  #start(host: string): Promise<void> {
    return new Promise((resolve) => {
      void this.#starting(() => {
        const answered = new AbortController();
        void this.#resolve(host).then((result) => {
          this.#keep(host, result);
          answered.abort();
          resolve();
        });
        return pause(STARTING_MS, answered.signal);
      });
    });
  }

  #keep(host: string, result: string[] | Error): void {
    clearTimeout(this.#results.get(host)?.expiry);
    const expiry = setTimeout(() => this.#results.delete(host), RESULT_KEPT_MS).unref();
    this.#results.set(host, { result, expiry });
    this.#lookups.delete(host);
  }

  async #resolve(host: string): Promise<string[] | Error> {
    try {
      const addresses = await this.#resolver.resolve4(host).catch((error) => {
        if (!hasCode(error, 'ENODATA')) throw error;
        return this.#resolver.resolve6(host);
      });
      if (addresses.length === 0) throw new Error('it has no address');
      return addresses.sort().slice(0, MOST_ADDRESSES);
    } catch (error) {
      return new Error(`the origin ${host} does not resolve: ${messageOf(error)}`);
    }
  }
}

function fixedAddressOf(host: string): string | null {
  if (isIP(host)) return host;
  return /(^|\.)localhost$/.test(host) ? '127.0.0.1' : null;
}
