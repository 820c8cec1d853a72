import ipaddr from 'ipaddr.js';
import { DnsError, quote } from '../error.ts';

// Stricter than the library, which also reads octal, hexadecimal and short forms.
const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;
const IPV6_GROUP = /^[0-9a-f]{0,4}$/i;
const IPV6_CHARACTERS = 45;
const IPV4_MAPPED = ipaddr.IPv6.parseCIDR('::ffff:0:0/96');

export function normaliseIpv4(text: string): string {
  if (IPV4.test(text)) return text;
  throw new DnsError(
    `${quote(text)} is not an IPv4 address: four numbers from 0 to 255, without leading zeros`,
  );
}

// The library would read ::192.0.2.1 as ::ffff:192.0.2.1, which is another address.
function withHexadecimalTail(text: string): string {
  const tailStart = text.lastIndexOf(':') + 1;
  const tail = text.slice(tailStart);
  if (!IPV4.test(tail)) return text;
  const groups = ipaddr.IPv4.parse(tail).toIPv4MappedAddress().parts.slice(-2);
  return text.slice(0, tailStart) + groups.map((group) => group.toString(16)).join(':');
}

function parseIpv6(text: string): ipaddr.IPv6 | null {
  if (text.length > IPV6_CHARACTERS) return null;
  const hexadecimal = withHexadecimalTail(text);
  const groups = hexadecimal.split(':');
  if (!groups.every((group) => IPV6_GROUP.test(group))) return null;
  if (hexadecimal.includes('::') && groups.filter(Boolean).length > 7) return null;
  try {
    return ipaddr.IPv6.parse(hexadecimal);
  } catch {
    return null;
  }
}

/** The spelling of RFC 5952. */
export function normaliseIpv6(text: string): string {
  const address = parseIpv6(text);
  if (!address) throw new DnsError(`${quote(text)} is not an IPv6 address`);
  if (address.match(IPV4_MAPPED)) return `::ffff:${address.toIPv4Address()}`;
  return address.toRFC5952String();
}

export function addressFromBytes(bytes: Uint8Array): string {
  const text = ipaddr.fromByteArray([...bytes]).toNormalizedString();
  return bytes.length === 4 ? text : normaliseIpv6(text);
}

export function addressBytes(normalised: string): number[] {
  return ipaddr.parse(normalised).toByteArray();
}
