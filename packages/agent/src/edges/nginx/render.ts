import { formatEndpoint, probeEndpoint } from '../../settings/endpoint.ts';
import { BODY_LENGTH_MAP } from './body-limits.ts';
import { forwardingMaps, VISITOR_HOST } from './forwarding.ts';
import { groupHosts, hasOwnLimit, mixesNames } from './host-groups.ts';
import {
  candidateServer,
  HEADER_MAPS,
  probeServer,
  proxyServer,
  type RenderOptions,
  unknownHostServer,
} from './server-blocks.ts';
import { certificateFor, routeHosts, type SiteRoute, type Sites } from './sites.ts';
import { ACCESS_LOG_FORMAT, HTTP_INCLUDE_COPY } from './support-files.ts';
import { block, quoted } from './syntax.ts';
import { CERTIFICATES_FOLDER, certificateFileOf } from './tls/certificate-files.ts';
import { TRAFFIC_LOG_FORMAT, trafficLogDirective } from './traffic-log.ts';
import { inspectionTables } from './waf/inspection.ts';
import { PROBE_LABEL, wafLabelOf } from './waf/transaction-id.ts';

/** By host. */
type Served = Map<string, SiteRoute>;
/** By key. */
type Routes = Map<string, SiteRoute>;

/** nginx compares it with every other at each request, so it begins with the part that differs. */
function upstreamName(key: string): string {
  return key.replace(/^site-(.*)/, '$1-site');
}

function upstream(key: string, { site, route }: SiteRoute): string {
  const { port, protocol } = new URL(route.origin.url);
  const portNumber = Number(port || (protocol === 'https:' ? 443 : 80));
  // By default, one request that fails at every address takes them all out for everyone.
  const servers = route.origin.addresses.map(
    (host) => `server ${formatEndpoint({ host, port: portNumber })} max_fails=0;`,
  );
  // Shorter than the 5 s after which many origins close an idle connection under a request.
  const keeping = mixesNames({ site, route }) ? [] : ['keepalive 32;', 'keepalive_timeout 4s;'];
  return block(`upstream ${upstreamName(key)}`, [...servers, ...keeping]);
}

/** Every host is listed, or a wildcard would speak for a zone below it. */
function hostTable(served: Served, { routeKeys }: RenderOptions): string {
  const entries = [...served].map(([host, { route }]) => `${host} ${routeKeys.get(route)};`);
  return block('map $host $tidemark_site', ['hostnames;', 'default none;', ...entries]);
}

function routeTable(
  variable: string,
  routes: Routes,
  textOf: (route: SiteRoute, key: string) => string | false | undefined,
  fallback = '',
): string {
  const entries = [...routes].flatMap(([key, route]) => {
    const text = textOf(route, key);
    return text ? `${key} "${text}";` : [];
  });
  return block(`map $tidemark_site ${variable}`, [`default "${fallback}";`, ...entries]);
}

function originTables(routes: Routes): string[] {
  const urlOf = ({ route }: SiteRoute): URL => new URL(route.origin.url);
  function targetOf(route: SiteRoute, key: string): string {
    const { protocol, pathname } = urlOf(route);
    return `${protocol}//${upstreamName(key)}${pathname.replace(/\/$/, '')}`;
  }
  const ownHost = (route: SiteRoute): string | false =>
    route.site.originHost === 'origin' && urlOf(route).host;
  const ownName = (route: SiteRoute): string | false =>
    route.site.originSni === 'origin' && urlOf(route).hostname;
  return [
    routeTable('$tidemark_origin', routes, targetOf),
    routeTable('$tidemark_origin_host', routes, ownHost, VISITOR_HOST),
    routeTable('$tidemark_origin_name', routes, ownName, '$host'),
    ...[...routes].map(([key, route]) => upstream(key, route)),
  ];
}

/** nginx reads a certificate at each handshake, so a reload costs the same however many there are. */
function tlsTables(served: Served, { settings, pathOf }: RenderOptions): string[] {
  if (!settings.listen_tls) return [];
  const files = ['hostnames;'];
  const forced = ['hostnames;'];
  for (const [host, { site }] of served) {
    const certificate = certificateFor(site, host);
    const file =
      certificate && pathOf(`${CERTIFICATES_FOLDER}/${certificateFileOf(certificate.id)}`);
    files.push(`${host} ${quoted(file ?? '')};`);
    const ending = host.startsWith('*') ? host.slice(1) : 'forced';
    forced.push(`${host} "${certificate && site.forcesHttps ? ending : ''}";`);
  }
  const { port } = probeEndpoint(settings.listen_tls);
  return [
    block('map $ssl_server_name $tidemark_certificate', files),
    block('map $host $tidemark_forced', forced),
    block('map "$tidemark_scheme $host $tidemark_forced" $tidemark_redirects', [
      '"~^http [^ ]+ forced$" 1;',
      // A certificate's wildcard stands for one label, and nginx's for any number.
      '"~^http [^. ]+(?<tidemark_rest>[.][^ ]+) (?P=tidemark_rest)$" 1;',
      'default "";',
    ]),
    // A visitor who named no port came through port 80, whichever this machine listens on.
    `map $http_host $tidemark_tls_port { "~:[0-9]+$" "${port === 443 ? '' : `:${port}`}"; default ""; }`,
  ];
}

function logTables(routes: Routes, { settings, trafficLog }: RenderOptions): string[] {
  return [
    routeTable('$tidemark_rollout', routes, ({ site }) => site.trafficLabel),
    ...TRAFFIC_LOG_FORMAT,
    ACCESS_LOG_FORMAT,
    // A log in a server block would replace the operator's own.
    ...(settings.system ? [trafficLogDirective(trafficLog)] : []),
  ];
}

/**
 * Goes in the `http` block. Zones share server blocks and differ by tables, which are quick to load.
 */
export function renderSites(sites: Sites, options: RenderOptions): string {
  const { served, blocked } = routeHosts(sites);
  const routes: Routes = new Map(
    [...served.values()].map((each) => [options.routeKeys.get(each.route) ?? '', each]),
  );
  const hashSize = 1024 + served.size + blocked.length;
  return [
    '# Written by the Tidemark agent. Edits are overwritten.',
    ...['server_names', 'map'].flatMap((table) => [
      `${table}_hash_bucket_size 1024;`,
      `${table}_hash_max_size ${hashSize};`,
    ]),
    ...HEADER_MAPS,
    ...forwardingMaps(options.settings),
    hostTable(served, options),
    routeTable('$tidemark_waf', routes, ({ site }) => wafLabelOf(site), PROBE_LABEL),
    routeTable(
      '$tidemark_max_body_mb',
      routes,
      ({ site }) => hasOwnLimit(site) && `${site.maxBodyMb}`,
    ),
    BODY_LENGTH_MAP,
    ...inspectionTables(options.inspectorPort),
    ...originTables(routes),
    ...tlsTables(served, options),
    ...logTables(routes, options),
    unknownHostServer(blocked, options.settings),
    // After the default server, and before the servers whose `include_file` may use what it defines.
    `include ${quoted(options.pathOf(HTTP_INCLUDE_COPY))};`,
    ...groupHosts(served).map((group) => proxyServer(group, options)),
    ...(options.settings.listen_tls ? [candidateServer(options)] : []),
    probeServer(options),
    '',
  ].join('\n');
}
