/** Where a program, or a data file, comes from. */
export interface Source {
  /** Debian and Ubuntu packages. Rows with the same list share one unpacked folder. */
  debian: readonly string[];
  /** The Homebrew formula, if there is one. */
  brew?: string;
  /** Its path from the root, for a data file, or a program that is not in a folder of programs. */
  file?: string;
}

const POSTGRES = { debian: ['postgresql', 'postgresql-client'], brew: 'postgresql@17' };
const POSTGRES_CLIENT = { debian: ['postgresql-client'], brew: 'postgresql@17' };
const NSD = { debian: ['nsd'], brew: 'nsd' };
const POWERDNS = { debian: ['pdns-server', 'pdns-backend-sqlite3'], brew: 'pdns' };
const WAF_PACKAGES = ['nginx', 'libnginx-mod-http-modsecurity', 'modsecurity-crs'];

export const CATALOG = {
  postgres: POSTGRES,
  psql: POSTGRES_CLIENT,
  pg_dump: POSTGRES_CLIENT,
  pg_restore: POSTGRES_CLIENT,
  'redis-server': { debian: ['redis-server', 'redis-tools'], brew: 'redis' },
  'redis-sentinel': { debian: ['redis-sentinel', 'redis-tools'], brew: 'redis' },
  'nats-server': { debian: ['nats-server'], brew: 'nats-server' },
  nsd: NSD,
  'nsd-control': NSD,
  'nsd-checkzone': NSD,
  'nsd-checkconf': NSD,
  nginx: { debian: WAF_PACKAGES, brew: 'nginx' },
  'modsecurity-module': {
    debian: WAF_PACKAGES,
    file: 'usr/lib/nginx/modules/ngx_http_modsecurity_module.so',
  },
  'modsecurity-crs': { debian: WAF_PACKAGES, file: 'usr/share/modsecurity-crs/rules' },
  dig: { debian: ['bind9-dnsutils'], brew: 'bind' },
  nsupdate: { debian: ['bind9-dnsutils'], brew: 'bind' },
  knotd: { debian: ['knot'], brew: 'knot' },
  kdig: { debian: ['knot-dnsutils'], brew: 'knot' },
  pdns_server: POWERDNS,
  pdnsutil: POWERDNS,
  sqlite3: { debian: ['sqlite3'], brew: 'sqlite' },
  named: { debian: ['bind9'], brew: 'bind' },
  'named-checkzone': { debian: ['bind9-utils'], brew: 'bind' },
  'dnssec-keygen': { debian: ['bind9-utils'], brew: 'bind' },
  'dnssec-verify': { debian: ['bind9-utils'], brew: 'bind' },
  'ldns-verify-zone': { debian: ['ldnsutils'], brew: 'ldns' },
  // Debian's /usr/bin/chromium is a script that works only where it was installed.
  chromium: { debian: ['chromium'], file: 'usr/lib/chromium/chromium' },
  curl: { debian: ['curl'], brew: 'curl' },
  jq: { debian: ['jq'], brew: 'jq' },
  openssl: { debian: ['openssl'], brew: 'openssl@3' },
  h2load: { debian: ['nghttp2-client'], brew: 'nghttp2' },
  haproxy: { debian: ['haproxy'], brew: 'haproxy' },
  pebble: { debian: ['pebble'] },
  lego: { debian: ['lego'], brew: 'lego' },
  certbot: { debian: ['certbot'], brew: 'certbot' },
  'certbot-route53': {
    debian: ['python3-certbot-dns-route53'],
    file: 'usr/lib/python3/dist-packages/certbot_dns_route53',
  },
  'certbot-rfc2136': {
    debian: ['python3-certbot-dns-rfc2136'],
    file: 'usr/lib/python3/dist-packages/certbot_dns_rfc2136',
  },
  ip: { debian: ['iproute2'] },
  unbound: { debian: ['unbound'], brew: 'unbound' },
  promtool: { debian: ['prometheus'], brew: 'prometheus' },
  wrk: { debian: ['wrk'], brew: 'wrk' },
  etcd: { debian: ['etcd-server'], brew: 'etcd' },
} as const satisfies Record<string, Source>;

export type ProgramName = keyof typeof CATALOG;

export function sourceOf(name: ProgramName): Source {
  return CATALOG[name];
}
