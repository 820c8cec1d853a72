import { DEFAULT_SETTINGS } from '@tidemark/contracts';
import { formatEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import {
  ADMITTED_LOCATION,
  bodyLimitLocations,
  LEAST_LIMIT,
  RESTORE_URI,
  TO_BODY_LIMIT,
} from './body-limits.ts';
import { FORWARDING_HEADERS, realAddressLines } from './forwarding.ts';
import type { HostGroup } from './host-groups.ts';
import { GENERATION } from './nginx-config.ts';
import { PROBE_HOST } from './nginx-server.ts';
import { type OriginAuthorities, originTlsLines } from './origin-authorities.ts';
import { RETIRED_FOLDER } from './retired-sites.ts';
import type { Route } from './sites.ts';
import { accessLogLines, INCLUDE_COPY } from './support-files.ts';
import { block, quoted } from './syntax.ts';
import { CERTIFICATES_FOLDER } from './tls/certificate-files.ts';
import { trafficLogDirective } from './traffic-log.ts';
import { BODY_BUFFER, INSPECT, inspectorLines, PASSED_LOCATION } from './waf/inspection.ts';

/** For the `http` block. */
export const HEADER_MAPS = [
  // Any other upgrade, such as h2c, would be a tunnel for requests that the WAF never sees.
  'map $http_upgrade $tidemark_upgrade { websocket websocket; default ""; }',
  'map $tidemark_upgrade $tidemark_connection { websocket upgrade; default ""; }',
  'map $http_cdn_loop $tidemark_cdn_loop { "" tidemark; default "$http_cdn_loop, tidemark"; }',
];

const ORIGIN_HEADERS = {
  Host: '$tidemark_origin_host',
  Upgrade: '$tidemark_upgrade',
  Connection: '$tidemark_connection',
  'CDN-Loop': '$tidemark_cdn_loop',
  // Where loopback origins are allowed, one could be the WAF itself.
  'Tidemark-Waf': '""',
  'Tidemark-Address': '""',
  ...FORWARDING_HEADERS,
};
const ORIGIN_HEADER_TABLE = { proxy_headers_hash_bucket_size: '256' };

/** nginx reads headers before it knows the host, so every server must agree on these. */
const HEADER_READING = { large_client_header_buffers: '4 32k', underscores_in_headers: 'on' };

const REFUSALS = {
  400: 'The request is malformed',
  403: 'The request was blocked',
  413: 'The request is too large',
};

const ERROR_PAGES = Object.keys(REFUSALS).map(
  (status) => `error_page ${status} /.tidemark/${status};`,
);

/** An origin that is an edge would send each request round until the workers ran out. */
const REFUSE_LOOP = 'if ($http_cdn_loop ~ tidemark) { return 508; }';

export interface RenderOptions {
  settings: NginxSettings;
  /** How nginx names a file beside its configuration. */
  pathOf: (file: string) => string;
  includeText: string;
  authorities: OriginAuthorities | null;
  routeKeys: Map<Route, string>;
  inspectorPort: number;
  /** Where the agent takes the requests that it counts for rollouts. */
  trafficLog: string;
}

/** nginx refuses or repeats a directive that stands twice, so those of `includeText` win. */
function unlessIncluded(directives: Record<string, string>, includeText: string): string[] {
  const isIncluded = (name: string): boolean =>
    new RegExp(`^[^#]*\\b${name.replace(' ', '\\s+')}\\s`, 'im').test(includeText);
  return Object.entries(directives)
    .filter(([name]) => !isIncluded(name))
    .map(([name, value]) => `${name} ${value};`);
}

function commonLines(
  { listen }: NginxSettings,
  { listenOptions = '', includeText = '' } = {},
): string[] {
  return [
    ...listen.map((endpoint) => `listen ${formatEndpoint(endpoint)}${listenOptions};`),
    ...unlessIncluded(HEADER_READING, includeText),
    'add_header X-Request-Id $request_id always;',
  ];
}

function originHeaderLines(includeText: string): string[] {
  const headers = Object.entries(ORIGIN_HEADERS).map(([name, value]) => [
    `proxy_set_header ${name}`,
    value,
  ]);
  return unlessIncluded({ ...ORIGIN_HEADER_TABLE, ...Object.fromEntries(headers) }, includeText);
}

/** Every server listens for TLS, or a wildcard of one would take the requests for another's host. */
function tlsLines({ listen_tls }: NginxSettings, own: string[], listenOptions = ''): string[] {
  if (!listen_tls) return [];
  return [
    ...listen_tls.map(
      (endpoint) => `listen ${formatEndpoint(endpoint)} ssl http2${listenOptions};`,
    ),
    'ssl_protocols TLSv1.2 TLSv1.3;',
    'ssl_ciphers ECDHE+AESGCM:ECDHE+CHACHA20;',
    ...own,
  ];
}

/** Only for the edge's own refusals: the origin's answers are passed on as they are. */
function refusalPages(): string[] {
  return Object.entries(REFUSALS).map(([status, title]) =>
    block(`location = /.tidemark/${status}`, [
      'internal;',
      'default_type text/html;',
      `return ${status} '<!doctype html><html lang=en><meta name=viewport content="width=device-width">` +
        `<title>${title}</title><h1>${title}</h1><p>If this is a mistake, give the owner of this site ` +
        String.raw`the request id <code>$request_id</code>.\n';`,
    ]),
  );
}

function toOrigin(
  { hasTlsOrigin, mixesNames }: HostGroup,
  { authorities, pathOf }: RenderOptions,
): string[] {
  return [
    'proxy_pass $tidemark_origin$request_uri;',
    'proxy_http_version 1.1;',
    // Event streams must not wait for a buffer to fill.
    'proxy_buffering off;',
    'proxy_buffer_size 32k;',
    'proxy_buffers 4 32k;',
    'proxy_connect_timeout 5s;',
    'proxy_read_timeout 10m;',
    'proxy_ignore_headers X-Accel-Redirect;',
    ...(hasTlsOrigin && authorities ? originTlsLines(authorities, pathOf) : []),
    ...(mixesNames ? ['proxy_ssl_session_reuse off;'] : []),
  ];
}

function locationsOf(group: HostGroup, options: RenderOptions): string[] {
  const { isInspected, ownLimitsMb } = group;
  const proxying = toOrigin(group, options);
  const serving = isInspected ? INSPECT : proxying;
  const inspecting = (headLimit: string): string[] =>
    isInspected
      ? [
          ...inspectorLines([headLimit], options.pathOf),
          block(`location ${PASSED_LOCATION}`, proxying),
        ]
      : [];
  if (ownLimitsMb.size === 0) {
    const limit = `client_max_body_size ${DEFAULT_SETTINGS.max_body_mb}m;`;
    return [block('location /', [REFUSE_LOOP, limit, ...serving]), ...inspecting(limit)];
  }
  return [
    block('location /', [REFUSE_LOOP, ...TO_BODY_LIMIT]),
    ...bodyLimitLocations(ownLimitsMb, [BODY_BUFFER, ...ERROR_PAGES]),
    block(`location ${ADMITTED_LOCATION}`, [LEAST_LIMIT, ...serving, RESTORE_URI]),
    // The site's own has been applied.
    ...inspecting('client_max_body_size 0;'),
  ];
}

export function proxyServer(group: HostGroup, options: RenderOptions): string {
  const { settings, pathOf, includeText, trafficLog } = options;
  return block('server', [
    ...commonLines(settings, { includeText }),
    // A browser that gets 421 asks again on a new connection, which a new worker takes.
    `if (-f ${quoted(pathOf(`${RETIRED_FOLDER}/$tidemark_site`))}) { return 421; }`,
    ...tlsLines(settings, [
      'ssl_certificate $tidemark_certificate;',
      'ssl_certificate_key $tidemark_certificate;',
      'if ($tidemark_redirects) { return 308 https://$host$tidemark_tls_port$request_uri; }',
    ]),
    ...group.hosts.map((host) => `server_name ${host};`),
    ...realAddressLines(settings),
    ...(settings.system ? [] : [trafficLogDirective(trafficLog)]),
    ...accessLogLines(settings),
    // Not in the location, where they would cancel those of `include_file`.
    ...originHeaderLines(includeText),
    'proxy_hide_header X-Request-Id;',
    `include ${quoted(pathOf(INCLUDE_COPY))};`,
    ...ERROR_PAGES,
    ...refusalPages(),
    ...locationsOf(group, options),
  ]);
}

/** Shows any certificate on disk under a name that no visitor asks for, so that it can be tried first. */
export function candidateServer({ settings, pathOf, includeText }: RenderOptions): string {
  const file = quoted(pathOf(`${CERTIFICATES_FOLDER}/$tidemark_candidate.pem`));
  const pattern = `"~^(?<tidemark_id>[0-9a-f]+)[.]${PROBE_HOST}$"`;
  return [
    `map $ssl_server_name $tidemark_candidate { ${pattern} $tidemark_id; default none; }`,
    block('server', [
      ...commonLines(settings, { includeText }),
      ...tlsLines(settings, [`ssl_certificate ${file};`, `ssl_certificate_key ${file};`]),
      `server_name *.${PROBE_HOST};`,
      'return 421;',
      `include ${quoted(pathOf(INCLUDE_COPY))};`,
    ]),
  ].join('\n');
}

/** It must come first, which makes it the default. */
export function unknownHostServer(hosts: string[], settings: NginxSettings): string {
  // Only one `listen` of an address may have options, and a system's nginx may have its own.
  const listenOptions = settings.system ? '' : ' backlog=4096';
  const names = ['tidemark-unknown', ...hosts].map((host) => `server_name ${host};`);
  return block('server', [
    ...commonLines(settings, { listenOptions }),
    ...tlsLines(settings, ['ssl_reject_handshake on;'], listenOptions),
    ...names,
    ...accessLogLines(settings),
    'return 421;',
  ]);
}

/** Shows which configuration a worker loaded, and that the worker can have a request inspected. */
export function probeServer({ settings, pathOf }: RenderOptions): string {
  return block('server', [
    ...commonLines(settings),
    `server_name ${PROBE_HOST};`,
    'access_log off;',
    // The operator's rules may let loopback through, so a probe says that it comes from elsewhere.
    'set_real_ip_from 0.0.0.0/0;',
    'set_real_ip_from ::/0;',
    'real_ip_header Tidemark-Address;',
    `location = / { return 200 "${GENERATION}"; }`,
    block('location /', INSPECT),
    ...inspectorLines([], pathOf),
    `location ${PASSED_LOCATION} { return 204; }`,
  ]);
}
