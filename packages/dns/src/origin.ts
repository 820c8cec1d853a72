import { DnsError, quote } from './error.ts';
import { normaliseIpv4, normaliseIpv6 } from './names/addresses.ts';
import { normaliseHostName } from './names/names.ts';

const ORIGIN_CHARACTERS = 2000;
// Not the URL class: it repairs what should be refused (tabs, backslashes, octal addresses).
const URL_PARTS = /^(https?):\/\/(\[[^\]/]*\]|[^:/]+)(?::([^/]*))?(\/.*)?$/is;
const INERT_PATH = /^(?:[\w.~/-]|%[0-9a-f]{2})*$/i;
const ENDS_IN_NUMBER = /(?:^|\.)(?:\d+|0x[0-9a-f]*)$/;

function normaliseHost(host: string): string {
  if (host.startsWith('[') && host.endsWith(']')) return `[${normaliseIpv6(host.slice(1, -1))}]`;
  const name = normaliseHostName(host);
  // Resolvers take 0x7f.1 or 2130706433 for an address, which would slip past an edge's rules.
  return ENDS_IN_NUMBER.test(name) ? normaliseIpv4(name) : name;
}

function portSuffix(port: string | undefined, scheme: string): string {
  if (port === undefined) return '';
  const number = Number(port);
  if (!/^\d+$/.test(port) || number < 1 || number > 65535) {
    throw new DnsError(`the port ${quote(port)} is not a number from 1 to 65535`);
  }
  return number === (scheme === 'https' ? 443 : 80) ? '' : `:${number}`;
}

function normalisePath(path: string): string {
  if (!INERT_PATH.test(path)) {
    throw new DnsError(
      `the path ${quote(path)} may hold only letters, digits, "-._~/" and %XX escapes`,
    );
  }
  if (/\/(?:\.|%2e){1,2}(?:\/|$)/i.test(path)) {
    throw new DnsError(`the path ${quote(path)} has a "." or ".." segment`);
  }
  return path === '/' ? '' : path.replace(/%../g, (code) => code.toUpperCase());
}

/** An http(s) URL made only of characters that mean nothing in an nginx file. */
export function normaliseOrigin(input: string): string {
  // Checked first, and not quoted, to keep a password out of logs.
  if (input.includes('@')) throw new DnsError('an origin cannot hold "@" or credentials');
  if (/[?#]/.test(input)) throw new DnsError(`${quote(input)} has a query or a fragment`);
  const [, writtenScheme, host, port, path = ''] = URL_PARTS.exec(input) ?? [];
  if (writtenScheme === undefined || host === undefined) {
    throw new DnsError(`${quote(input)} is not an http:// or https:// URL`);
  }
  const scheme = writtenScheme.toLowerCase();
  const authority = normaliseHost(host) + portSuffix(port, scheme);
  const tooLong = authority.length + path.length > ORIGIN_CHARACTERS;
  if (tooLong) throw new DnsError(`${quote(input)} is over ${ORIGIN_CHARACTERS} characters long`);
  return `${scheme}://${authority}${normalisePath(path)}`;
}
