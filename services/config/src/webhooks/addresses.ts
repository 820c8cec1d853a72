import { lookup } from 'node:dns';
import type { RequestOptions } from 'node:http';
import { isIP } from 'node:net';
import proxyAddr from '@fastify/proxy-addr';
import ipaddr from 'ipaddr.js';

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

function isAllowed(address: string, allowedRanges: string[]): boolean {
  return isPublic(address) || proxyAddr.compile(allowedRanges)(address, 0);
}

/** It does not say what a name stands for, which would map the operator's network for a tenant. */
function notPublic({ hostname }: URL): string {
  return `${hostname} is not a public address, and the operator has not put it in TIDEMARK_WEBHOOK_ALLOW`;
}

/** Null for a name, which can be judged only when connecting. */
export function whyRefused(url: URL, allowedRanges: string[]): string | null {
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  return isIP(host) && !isAllowed(host, allowedRanges) ? notPublic(url) : null;
}

/** Options for a request. They check the very addresses that it connects to, so a name cannot change in between. */
export function connectingOnlyTo(
  url: URL,
  allowedRanges: string[],
): RequestOptions & { autoSelectFamily: true } {
  const refusal = whyRefused(url, allowedRanges);
  if (refusal) throw new Error(refusal);
  return {
    agent: false,
    // It makes the socket take a list of addresses.
    autoSelectFamily: true,
    lookup(host, _options, done) {
      lookup(host, { all: true }, (error, found = []) => {
        const allowed = found.filter(({ address }) => isAllowed(address, allowedRanges));
        done(allowed.length > 0 ? null : (error ?? new Error(notPublic(url))), allowed);
      });
    },
  };
}
