import { WafLevel } from '@tidemark/contracts';
import { formatEndpoint } from '../../settings/endpoint.ts';
import type { NginxSettings } from '../../settings/servers.ts';
import type { PinnedOrigin } from './origins.ts';
import { routeHosts, type Site, type Sites } from './sites.ts';
import { TRAFFIC_LOG_FORMAT, trafficLogDirective } from './traffic-log.ts';

/** No zone can have this name: it has no dot. */
export const PROBE_HOST = 'tidemark-probe';

export interface RenderOptions {
  settings: NginxSettings;
  wafRulesPath: string;
  originCaPath: string | null;
  /** Set while some zone is in a rollout. */
  trafficPort?: number;
}

/** For the operator's paths. Tenants' text is not quoted; it is refused if it needs quoting. */
export function quoted(path: string): string {
  return `"${path.replace(/["\\]/g, '\\$&')}"`;
}

function block(opening: string, lines: string[]): string {
  const body = lines.flatMap((line) => line.split('\n')).map((line) => `  ${line}\n`);
  return `${opening} {\n${body.join('')}}`;
}

function listenLines({ listen }: NginxSettings): string[] {
  return listen.map((endpoint) => `listen ${formatEndpoint(endpoint)};`);
}

function upstream(name: string, { url, addresses }: PinnedOrigin): string {
  const { port, protocol } = new URL(url);
  const portNumber = Number(port || (protocol === 'https:' ? 443 : 80));
  const servers = addresses.map((host) => `server ${formatEndpoint({ host, port: portNumber })};`);
  return block(`upstream ${name}`, servers);
}

function originTables(served: Map<string, Site>): string[] {
  const upstreams: string[] = [];
  const routes = new Map<Site, { target: string; tlsName: string }>();
  const targets = ['hostnames;'];
  const tlsNames = ['hostnames;'];
  for (const [host, site] of served) {
    let route = routes.get(site);
    if (!route) {
      const name = `tidemark_${routes.size}`;
      const { protocol, hostname, pathname } = new URL(site.origin.url);
      route = { target: `${protocol}//${name}${pathname.replace(/\/$/, '')}`, tlsName: hostname };
      routes.set(site, route);
      upstreams.push(upstream(name, site.origin));
    }
    targets.push(`${host} "${route.target}";`);
    tlsNames.push(`${host} "${route.tlsName}";`);
  }
  return [
    block('map $host $tidemark_origin', targets),
    block('map $host $tidemark_origin_name', tlsNames),
    ...upstreams,
  ];
}

/** Every host is listed, or a wildcard would count the requests of a zone below it. */
function trafficTables(
  served: Map<string, Site>,
  { settings, trafficPort }: RenderOptions,
): string[] {
  if (trafficPort === undefined) return [];
  const labels = [...served].map(([host, site]) => `${host} "${site.trafficLabel ?? ''}";`);
  return [
    block('map $host $tidemark_rollout', ['hostnames;', ...labels]),
    ...TRAFFIC_LOG_FORMAT,
    // A log in a server block would replace the operator's own.
    ...(settings.system ? [trafficLogDirective(trafficPort)] : []),
  ];
}

function levelServer(level: WafLevel, hosts: string[], options: RenderOptions): string {
  const { settings, originCaPath, trafficPort } = options;
  const tls = [
    'proxy_ssl_verify on;',
    'proxy_ssl_verify_depth 4;',
    `proxy_ssl_trusted_certificate ${quoted(originCaPath ?? '')};`,
    'proxy_ssl_server_name on;',
    'proxy_ssl_name $tidemark_origin_name;',
    'proxy_ssl_protocols TLSv1.2 TLSv1.3;',
  ];
  return block('server', [
    ...listenLines(settings),
    ...hosts.map((host) => `server_name ${host};`),
    `modsecurity ${level === 'off' ? 'off' : 'on'};`,
    // The rules read the level from this id, which unlike a header no client can set.
    `modsecurity_transaction_id "${level}-$request_id";`,
    ...(trafficPort && !settings.system ? [trafficLogDirective(trafficPort)] : []),
    ...(settings.include_file ? [`include ${quoted(settings.include_file)};`] : []),
    block('location /', [
      // An origin that is an edge would send each request round until the workers ran out.
      'if ($http_cdn_loop ~ tidemark) { return 508; }',
      'proxy_pass $tidemark_origin$request_uri;',
      'proxy_http_version 1.1;',
      'proxy_set_header Host $host;',
      'proxy_set_header CDN-Loop tidemark;',
      'proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;',
      'proxy_set_header X-Forwarded-Proto $scheme;',
      'proxy_ignore_headers X-Accel-Redirect;',
      ...(originCaPath === null ? [] : tls),
    ]),
  ]);
}

/**
 * Goes in the `http` block. There is a server for each WAF level and not for each zone, so the
 * rules and the certificate authorities are loaded a fixed number of times.
 */
export function renderSites(sites: Sites, options: RenderOptions): string {
  const { served, blocked } = routeHosts(sites);
  const servers = WafLevel.options.flatMap((level) => {
    const hosts = [...served].filter(([, site]) => site.level === level).map(([host]) => host);
    return hosts.length > 0 ? [levelServer(level, hosts, options)] : [];
  });
  const names = ['tidemark-unknown', ...blocked].map((host) => `server_name ${host};`);
  const hashSize = 1024 + served.size + blocked.length;
  return [
    '# Written by the Tidemark agent. Edits are overwritten.',
    ...['server_names', 'map'].flatMap((table) => [
      `${table}_hash_bucket_size 1024;`,
      `${table}_hash_max_size ${hashSize};`,
    ]),
    `modsecurity_rules_file ${quoted(options.wafRulesPath)};`,
    ...originTables(served),
    ...trafficTables(served, options),
    // First, which makes it the default.
    block('server', [...listenLines(options.settings), ...names, 'return 421;']),
    ...servers,
    '',
  ].join('\n');
}

/** A server block that answers with `generation`, to show which configuration a worker loaded. */
export function renderProbe(generation: string, settings: NginxSettings): string {
  const lines = [`server_name ${PROBE_HOST};`, 'access_log off;', `return 200 "${generation}";`];
  return `${block('server', [...listenLines(settings), ...lines])}\n`;
}
