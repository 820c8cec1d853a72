import ipaddr from 'ipaddr.js';

/** Ranges reserved for documentation. They are allowed because they are never routed. */
const DOCUMENTATION = ['192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24', '2001:db8::/32'];
const GLOBAL_IPV6 = '2000::/3';

function isWithin(address: ipaddr.IPv4 | ipaddr.IPv6, cidr: string): boolean {
  const range = ipaddr.parseCIDR(cidr);
  return address.kind() === range[0].kind() && address.match(range);
}

/** Why tenants may not send requests to this address, or null when they may. */
export function forbiddenKind(text: string, allowed: string[]): string | null {
  // `process` unwraps an IPv4 address that is spelled as IPv6.
  const address = ipaddr.process(text);
  if ([...allowed, ...DOCUMENTATION].some((cidr) => isWithin(address, cidr))) return null;
  const range = address.range();
  if (range !== 'unicast') return range.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return address.kind() === 'ipv4' || isWithin(address, GLOBAL_IPV6) ? null : 'reserved';
}
