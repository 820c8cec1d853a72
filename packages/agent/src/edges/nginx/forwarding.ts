import type { NginxSettings } from '../../settings/servers.ts';
import { block } from './syntax.ts';

// What the origin is told of the visitor. Only a trusted proxy has a say in it.

export const VISITOR_HOST = '$host$tidemark_port';

const STATED = {
  'X-Forwarded-For': '$remote_addr',
  'X-Forwarded-Host': VISITOR_HOST,
  'X-Forwarded-Proto': '$tidemark_scheme',
  'X-Real-IP': '$remote_addr',
  'X-Request-Id': '$request_id',
  Forwarded: `'for=$tidemark_for;host="${VISITOR_HOST}";proto=$tidemark_scheme'`,
};

/** Other proxies' names for the same facts, and for the path. Frameworks believe these too. */
const DROPPED = `X-Forwarded X-Forwarded-Port X-Forwarded-Prefix X-Forwarded-Protocol
  X-Forwarded-Scheme X-Forwarded-Server X-Forwarded-Ssl X-Forwarded-Uri Forwarded-For X-Url-Scheme
  Front-End-Https Client-IP X-Client-IP X-Cluster-Client-IP True-Client-IP CF-Connecting-IP
  Fastly-Client-IP X-Original-Forwarded-For X-Original-URL X-Rewrite-URL`.split(/\s+/);

/** Many frameworks read `_` in a header's name as `-`. The name as given comes first. */
function spellingsOf(name: string): string[] {
  const [first = '', ...rest] = name.split('-');
  if (rest.length === 0) return [first];
  return spellingsOf(rest.join('-')).flatMap((tail) => [`${first}-${tail}`, `${first}_${tail}`]);
}

/** By name. An empty value drops the header. */
export const FORWARDING_HEADERS: Record<string, string> = {
  ...Object.fromEntries(
    [...Object.keys(STATED), ...DROPPED].flatMap(spellingsOf).map((name) => [name, '""']),
  ),
  ...STATED,
};

/** For the `http` block. */
export function forwardingMaps({ trusted_proxies }: NginxSettings): string[] {
  const ranges = trusted_proxies.map((range) => `${range} trusted;`);
  return [
    block('geo $realip_remote_addr $tidemark_peer', ['default visitor;', ...ranges]),
    // A proxy that appends to the header puts its own word last.
    block('map "$tidemark_peer $http_x_forwarded_proto" $tidemark_scheme', [
      '"~*^trusted (.*, *)?https$" https;',
      '"~*^trusted (.*, *)?http$" http;',
      'default $scheme;',
    ]),
    'map $http_host $tidemark_port { "~(?<tidemark_ending>:(?!80$|443$)[0-9]{1,5})$" $tidemark_ending; default ""; }',
    `map $remote_addr $tidemark_for { ~: '"[$remote_addr]"'; default $remote_addr; }`,
  ];
}

/** For a `server` block. They make `$remote_addr` the last address that is no trusted proxy's. */
export function realAddressLines({ trusted_proxies }: NginxSettings): string[] {
  if (trusted_proxies.length === 0) return [];
  return [
    ...trusted_proxies.map((range) => `set_real_ip_from ${range};`),
    'real_ip_header X-Forwarded-For;',
    'real_ip_recursive on;',
  ];
}
