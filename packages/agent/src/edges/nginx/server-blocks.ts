import { formatEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import type { HostGroup } from './host-groups.ts';
import { INCLUDE_COPY } from './support-files.ts';
import { block, quoted } from './syntax.ts';
import { trafficLogDirective } from './traffic-log.ts';
import { TRANSACTION_ID } from './waf/transaction-id.ts';

/** No zone can have this name: it has no dot. */
export const PROBE_HOST = 'tidemark-probe';

/** For the `http` block. */
export const HEADER_MAPS = [
  // Any other upgrade, such as h2c, would be a tunnel for requests that the WAF never sees.
  'map $http_upgrade $tidemark_upgrade { websocket websocket; default ""; }',
  'map $tidemark_upgrade $tidemark_connection { websocket upgrade; default ""; }',
  'map $http_cdn_loop $tidemark_cdn_loop { "" tidemark; default "$http_cdn_loop, tidemark"; }',
];

/** Many frameworks read `_` in a header's name as `-`, so a visitor could pass these for ours. */
const LOOKALIKE_HEADERS = ['Forwarded-For', 'Forwarded-Proto', 'Request-Id'].flatMap((name) => [
  `X_${name}`,
  `X_${name.replace('-', '_')}`,
  `X-${name.replace('-', '_')}`,
]);

const ORIGIN_HEADERS = [
  'Host $host',
  'Upgrade $tidemark_upgrade',
  'Connection $tidemark_connection',
  'CDN-Loop $tidemark_cdn_loop',
  'X-Forwarded-For $proxy_add_x_forwarded_for',
  'X-Forwarded-Proto $scheme',
  'X-Request-Id $request_id',
  ...LOOKALIKE_HEADERS.map((name) => `${name} ""`),
].map((header) => `proxy_set_header ${header};`);

/** nginx reads headers before it knows the host, so every server must agree on these. */
const HEADER_READING = { large_client_header_buffers: '4 32k', underscores_in_headers: 'on' };

const REFUSALS = {
  400: 'The request is malformed',
  403: 'The request was blocked',
  413: 'The request is too large',
};

export interface RenderOptions {
  settings: NginxSettings;
  /** How nginx names a file beside its configuration. */
  pathOf: (file: string) => string;
  includeText: string;
  originCaPath: string | null;
  wafLog: string;
  /** Set while some zone is in a rollout. */
  trafficLog?: string;
}

/** nginx refuses a directive that stands twice, so those that `includeText` sets are left to it. */
function commonLines(
  { listen }: NginxSettings,
  { listenOptions = '', includeText = '' } = {},
): string[] {
  const isIncluded = (name: string): boolean =>
    new RegExp(`^[^#]*\\b${name}\\s`, 'm').test(includeText);
  const reading = Object.entries(HEADER_READING).filter(([name]) => !isIncluded(name));
  return [
    ...listen.map((endpoint) => `listen ${formatEndpoint(endpoint)}${listenOptions};`),
    ...reading.map(([name, value]) => `${name} ${value};`),
    'add_header X-Request-Id $request_id always;',
  ];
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
  return Object.entries(REFUSALS).flatMap(([status, title]) => [
    `error_page ${status} /.tidemark/${status};`,
    block(`location = /.tidemark/${status}`, [
      'internal;',
      'modsecurity off;',
      'default_type text/html;',
      `return ${status} '<!doctype html><html lang=en><meta name=viewport content="width=device-width">` +
        `<title>${title}</title><h1>${title}</h1><p>If this is a mistake, give the owner of this site ` +
        String.raw`the request id <code>$request_id</code>.\n';`,
    ]),
  ]);
}

function originTls(caPath: string): string[] {
  return [
    'proxy_ssl_verify on;',
    'proxy_ssl_verify_depth 4;',
    `proxy_ssl_trusted_certificate ${quoted(caPath)};`,
    'proxy_ssl_server_name on;',
    'proxy_ssl_name $tidemark_origin_name;',
    'proxy_ssl_protocols TLSv1.2 TLSv1.3;',
  ];
}

export function proxyServer(group: HostGroup, options: RenderOptions): string {
  const { settings, pathOf, includeText, originCaPath, wafLog, trafficLog } = options;
  const { exclusionsFile } = group;
  const hasTlsOrigin = [...group.sites].some(({ origin }) => origin.url.startsWith('https:'));
  return block('server', [
    ...commonLines(settings, { includeText }),
    ...tlsLines(settings, [
      'ssl_certificate $tidemark_certificate;',
      'ssl_certificate_key $tidemark_certificate;',
      'if ($tidemark_redirects) { return 308 https://$host$tidemark_tls_port$request_uri; }',
    ]),
    ...group.hosts.map((host) => `server_name ${host};`),
    `modsecurity ${group.isInspected ? 'on' : 'off'};`,
    // These run before the rules that the server inherits.
    ...(exclusionsFile ? [`modsecurity_rules_file ${quoted(pathOf(exclusionsFile))};`] : []),
    `modsecurity_transaction_id "${TRANSACTION_ID}";`,
    // ModSecurity logs what matched as `info`. A running nginx's stderr is its main error log.
    ...(group.isInspected ? ['error_log stderr;', `error_log ${wafLog} info;`] : []),
    ...(trafficLog && !settings.system ? [trafficLogDirective(trafficLog)] : []),
    // Not in the location, where they would cancel those of `include_file`.
    ...ORIGIN_HEADERS,
    'proxy_hide_header X-Request-Id;',
    `include ${quoted(pathOf(INCLUDE_COPY))};`,
    ...refusalPages(),
    block('location /', [
      // An origin that is an edge would send each request round until the workers ran out.
      'if ($http_cdn_loop ~ tidemark) { return 508; }',
      `client_max_body_size ${group.maxBodyMb}m;`,
      'proxy_pass $tidemark_origin$request_uri;',
      'proxy_http_version 1.1;',
      // Event streams must not wait for a buffer to fill.
      'proxy_buffering off;',
      'proxy_buffer_size 32k;',
      'proxy_buffers 4 32k;',
      'proxy_connect_timeout 5s;',
      'proxy_read_timeout 10m;',
      'proxy_ignore_headers X-Accel-Redirect;',
      // Each copy of the authorities takes tens of milliseconds to load.
      ...(hasTlsOrigin && originCaPath ? originTls(originCaPath) : []),
    ]),
  ]);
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
    'return 421;',
  ]);
}

/** Answers with `generation`, to show which configuration a worker loaded. */
export function probeServer(generation: string, settings: NginxSettings): string {
  const lines = [`server_name ${PROBE_HOST};`, 'access_log off;', `return 200 "${generation}";`];
  return `${block('server', [...commonLines(settings), ...lines])}\n`;
}
