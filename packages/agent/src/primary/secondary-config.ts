import { formatEndpoint } from '../settings/endpoint.ts';
import { type Settings, SettingsError } from '../settings/settings.ts';
import { readSecret } from './secrets.ts';

/** Each has been checked to hold nothing that a server or a shell would read as syntax. */
interface Facts {
  host: string;
  port: number;
  catalog: string;
  key: string;
  algorithm: string;
  secret: string;
}

function forBind({ host, port, catalog, key, algorithm, secret }: Facts): string {
  const primaries = `{ ${host} port ${port} key "${key}"; }`;
  return `// For named.conf, from BIND 9.18.3. Put these options among your own.
options {
  catalog-zones { zone "${catalog}" default-primaries ${primaries} min-update-interval 1; };
  serial-query-rate 1000;
};
key "${key}" { algorithm ${algorithm}; secret "${secret}"; };
zone "${catalog}" {
  type secondary;
  file "tidemark-catalog.db";
  primaries ${primaries};
  allow-query { none; };
  allow-transfer { none; };
  notify no;
};
`;
}

function forKnot({ host, port, catalog, key, algorithm, secret }: Facts): string {
  return `# For knot.conf, from Knot 3.2.
key:
  - id: ${key}
    algorithm: ${algorithm}
    secret: ${secret}
remote:
  - id: tidemark
    address: ${host}@${port}
    key: ${key}
acl:
  - id: tidemark
    key: ${key}
    action: notify
template:
  - id: tidemark
    master: tidemark
    acl: tidemark
zone:
  - domain: ${catalog}
    template: tidemark
    catalog-role: interpret
    catalog-template: tidemark
`;
}

function forNsd({ host, port, catalog, key, algorithm, secret }: Facts): string {
  return `# For nsd.conf.
server:
  xfrd-reload-timeout: 0
key:
  name: "${key}"
  algorithm: ${algorithm}
  secret: "${secret}"
pattern:
  name: "tidemark"
  allow-notify: ${host} ${key}
  request-xfr: ${host}@${port} ${key}

# Add each zone with: nsd-control addzone example.com tidemark
# From NSD 4.9, this does that for you:
# zone:
#   name: "${catalog}"
#   include-pattern: "tidemark"
#   catalog: consumer
#   catalog-member-pattern: "tidemark"
`;
}

function forPowerDns({ host, port, catalog, key, algorithm, secret }: Facts): string {
  return `# Commands for PowerDNS 4.7 or later. Restart it afterwards.
# Its caches can give an old record for 20 s after it answers with the new serial, so they are turned off.
cat >> "\${PDNS_CONF:-/etc/powerdns/pdns.conf}" <<'CONF'
secondary=yes
cache-ttl=0
query-cache-ttl=0
negquery-cache-ttl=0
# For signed zones. The first is for SQLite.
gsqlite3-dnssec=yes
dnssec-key-cache-ttl=0
zone-metadata-cache-ttl=0
CONF

pdnsutil import-tsig-key ${key} ${algorithm} '${secret}'
pdnsutil create-secondary-zone ${catalog} '${formatEndpoint({ host, port })}'
pdnsutil set-kind ${catalog} consumer
pdnsutil activate-tsig-key ${catalog} ${key} secondary

# A catalog's members do not inherit its key, so the database gives it to them. This is for SQLite.
sqlite3 "\${PDNS_DATABASE:-/var/lib/powerdns/pdns.sqlite3}" <<'SQL'
CREATE TRIGGER tidemark_key AFTER UPDATE OF catalog ON domains WHEN NEW.catalog = '${catalog}'
BEGIN
  DELETE FROM domainmetadata WHERE domain_id = NEW.id AND kind = 'AXFR-MASTER-TSIG';
  INSERT INTO domainmetadata (domain_id, kind, content) VALUES (NEW.id, 'AXFR-MASTER-TSIG', '${key}');
END;
SQL
`;
}

const WRITERS = { bind: forBind, knot: forKnot, nsd: forNsd, powerdns: forPowerDns };
export type SecondaryKind = keyof typeof WRITERS;

/** What the other side needs, with the secret in it. */
export async function secondaryConfig(
  { primary }: Settings,
  name: string,
  kind: SecondaryKind,
): Promise<string> {
  const secondary = primary?.secondaries.find((each) => each.name === name.toLowerCase());
  if (!primary || !secondary)
    throw new SettingsError(`primary.secondaries: none is named ${JSON.stringify(name)}`);
  const { name: key, algorithm } = secondary.key;
  const facts = {
    ...primary.listen,
    catalog: primary.catalog,
    key,
    algorithm,
    secret: await readSecret(secondary),
  };
  return WRITERS[kind](facts);
}
