import { formatEndpoint, probeEndpoint } from '../../settings/endpoint.ts';
import { forwardingMaps } from './forwarding.ts';
import { groupHosts } from './host-groups.ts';
import type { PinnedOrigin } from './origins.ts';
import {
  candidateServer,
  HEADER_MAPS,
  probeServer,
  proxyServer,
  type RenderOptions,
  unknownHostServer,
} from './server-blocks.ts';
import { certificateFor, routeHosts, type Site, type Sites } from './sites.ts';
import { block, quoted } from './syntax.ts';
import { CERTIFICATES_FOLDER, certificateFileOf } from './tls/certificate-files.ts';
import { TRAFFIC_LOG_FORMAT, trafficLogDirective } from './traffic-log.ts';
import { inspectionTables } from './waf/inspection.ts';
import { PROBE_LABEL, wafLabelOf } from './waf/transaction-id.ts';

/** By host. */
type Served = Map<string, Site>;

function upstream(name: string, { url, addresses }: PinnedOrigin): string {
  const { port, protocol } = new URL(url);
  const portNumber = Number(port || (protocol === 'https:' ? 443 : 80));
  // By default, one request that fails at every address takes them all out for everyone.
  const servers = addresses.map(
    (host) => `server ${formatEndpoint({ host, port: portNumber })} max_fails=0;`,
  );
  // Shorter than the 5 s after which many origins close an idle connection under a request.
  return block(`upstream ${name}`, [...servers, 'keepalive 32;', 'keepalive_timeout 4s;']);
}

/** Every host is listed, or a wildcard would speak for a zone below it. */
function hostTable(served: Served, { siteKeys }: RenderOptions): string {
  const entries = [...served].map(([host, site]) => `${host} ${siteKeys.get(site)};`);
  return block('map $host $tidemark_site', ['hostnames;', 'default none;', ...entries]);
}

function siteTable(
  variable: string,
  { siteKeys }: RenderOptions,
  textOf: (site: Site, key: string) => string,
  fallback = '',
): string {
  const entries = [...siteKeys].map(([site, key]) => `${key} "${textOf(site, key)}";`);
  return block(`map $tidemark_site ${variable}`, [`default "${fallback}";`, ...entries]);
}

function originTables(options: RenderOptions): string[] {
  function targetOf(site: Site, key: string): string {
    const { protocol, pathname } = new URL(site.origin.url);
    return `${protocol}//${key}${pathname.replace(/\/$/, '')}`;
  }
  return [
    siteTable('$tidemark_origin', options, targetOf),
    siteTable('$tidemark_origin_name', options, (site) => new URL(site.origin.url).hostname),
    ...[...options.siteKeys].map(([site, key]) => upstream(key, site.origin)),
  ];
}

/** nginx reads a certificate at each handshake, so a reload costs the same however many there are. */
function tlsTables(served: Served, { settings, pathOf }: RenderOptions): string[] {
  if (!settings.listen_tls) return [];
  const files = ['hostnames;'];
  const forced = ['hostnames;'];
  for (const [host, site] of served) {
    const certificate = certificateFor(site, host);
    const file =
      certificate && pathOf(`${CERTIFICATES_FOLDER}/${certificateFileOf(certificate.id)}`);
    files.push(`${host} ${quoted(file ?? '')};`);
    forced.push(`${host} "${certificate && site.forcesHttps ? 'forced' : ''}";`);
  }
  const { port } = probeEndpoint(settings.listen_tls);
  return [
    block('map $ssl_server_name $tidemark_certificate', files),
    block('map $host $tidemark_forced', forced),
    'map $tidemark_scheme-$tidemark_forced $tidemark_redirects { http-forced 1; default ""; }',
    // A visitor who named no port came through port 80, whichever this machine listens on.
    `map $http_host $tidemark_tls_port { "~:[0-9]+$" "${port === 443 ? '' : `:${port}`}"; default ""; }`,
  ];
}

function trafficTables(options: RenderOptions): string[] {
  const { settings, trafficLog } = options;
  if (!trafficLog) return [];
  return [
    siteTable('$tidemark_rollout', options, (site) => site.trafficLabel ?? ''),
    ...TRAFFIC_LOG_FORMAT,
    // A log in a server block would replace the operator's own.
    ...(settings.system ? [trafficLogDirective(trafficLog)] : []),
  ];
}

/**
 * Goes in the `http` block. Zones share server blocks and differ by tables, so the certificate
 * authorities are not loaded again for each.
 */
export function renderSites(sites: Sites, options: RenderOptions): string {
  const { served, blocked } = routeHosts(sites);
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
    siteTable('$tidemark_waf', options, wafLabelOf, PROBE_LABEL),
    ...inspectionTables(options.inspectorPort),
    ...originTables(options),
    ...tlsTables(served, options),
    ...trafficTables(options),
    unknownHostServer(blocked, options.settings),
    ...groupHosts(served).map((group) => proxyServer(group, options)),
    ...(options.settings.listen_tls ? [candidateServer(options)] : []),
    probeServer(options),
    '',
  ].join('\n');
}
