import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Endpoint } from '../../settings/endpoint.ts';

const WILDCARDS = ['0.0.0.0', '::'];

/** The machine's addresses of the same family as `host`. Link-local ones come and go with containers. */
export function localAddresses(host: string): string[] {
  const family = isIPv6(host) ? 'IPv6' : 'IPv4';
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const usable = all.filter((each) => each.family === family && !each.scopeid);
  return [...new Set(usable.map(({ address }) => address))].sort();
}

/** On a wildcard socket, NSD answers UDP from the machine's main address, whichever was asked. */
export function withoutWildcards(listen: Endpoint[]): Endpoint[] {
  return listen.flatMap(({ host, port }) => {
    const hosts = WILDCARDS.includes(host) ? localAddresses(host) : [host];
    return hosts.map((address) => ({ host: address, port }));
  });
}
