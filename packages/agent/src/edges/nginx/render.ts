import { formatEndpoint, probeEndpoint } from '../../settings/endpoint.ts';
import type { HostGroup } from './host-groups.ts';
import type { PinnedOrigin } from './origins.ts';
import {
  HEADER_MAPS,
  proxyServer,
  type RenderOptions,
  unknownHostServer,
} from './server-blocks.ts';
import { certificateFor, type Routing, type Site } from './sites.ts';
import { WAF_FILE } from './support-files.ts';
import { block, quoted } from './syntax.ts';
import { CERTIFICATES_FOLDER, certificateFileOf } from './tls/certificate-files.ts';
import { TRAFFIC_LOG_FORMAT, trafficLogDirective } from './traffic-log.ts';
import { PATH_MAP, wafLabelOf } from './waf/transaction-id.ts';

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
function hostMap(variable: string, served: Served, textOf: (site: Site) => string): string {
  const bySite = new Map([...new Set(served.values())].map((site) => [site, textOf(site)]));
  const entries = [...served].map(([host, site]) => `${host} "${bySite.get(site)}";`);
  return block(`map $host ${variable}`, ['hostnames;', ...entries]);
}

function originTables(served: Served): string[] {
  const names = new Map(
    [...new Set(served.values())].map((site, place) => [site, `tidemark_${place}`]),
  );
  function targetOf(site: Site): string {
    const { protocol, pathname } = new URL(site.origin.url);
    return `${protocol}//${names.get(site)}${pathname.replace(/\/$/, '')}`;
  }
  return [
    hostMap('$tidemark_origin', served, targetOf),
    hostMap('$tidemark_origin_name', served, (site) => new URL(site.origin.url).hostname),
    ...[...names].map(([site, name]) => upstream(name, site.origin)),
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
    'map $scheme-$tidemark_forced $tidemark_redirects { http-forced 1; default ""; }',
    // A visitor who named no port came through port 80, whichever this machine listens on.
    `map $http_host $tidemark_tls_port { "~:[0-9]+$" "${port === 443 ? '' : `:${port}`}"; default ""; }`,
  ];
}

function trafficTables(served: Served, { settings, trafficLog }: RenderOptions): string[] {
  if (!trafficLog) return [];
  return [
    hostMap('$tidemark_rollout', served, (site) => site.trafficLabel ?? ''),
    ...TRAFFIC_LOG_FORMAT,
    // A log in a server block would replace the operator's own.
    ...(settings.system ? [trafficLogDirective(trafficLog)] : []),
  ];
}

/**
 * Goes in the `http` block. Zones share server blocks and differ by tables, so the rules and the
 * certificate authorities are not loaded again for each.
 */
export function renderSites(
  { served, blocked }: Routing,
  groups: HostGroup[],
  options: RenderOptions,
): string {
  const hashSize = 1024 + served.size + blocked.length;
  return [
    '# Written by the Tidemark agent. Edits are overwritten.',
    ...['server_names', 'map'].flatMap((table) => [
      `${table}_hash_bucket_size 1024;`,
      `${table}_hash_max_size ${hashSize};`,
    ]),
    `modsecurity_rules_file ${quoted(options.pathOf(WAF_FILE))};`,
    ...HEADER_MAPS,
    PATH_MAP,
    hostMap('$tidemark_waf', served, wafLabelOf),
    ...originTables(served),
    ...tlsTables(served, options),
    ...trafficTables(served, options),
    unknownHostServer(blocked, options.settings),
    ...groups.map((group) => proxyServer(group, options)),
    '',
  ].join('\n');
}
