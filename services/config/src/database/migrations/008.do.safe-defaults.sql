-- Null until the node's first poll, which shows whether it is a web server. After that only the operator sets it.
ALTER TABLE nodes ADD COLUMN tls_keys boolean;
-- What the node puts in the zones that have no NS records of their own.
ALTER TABLE nodes ADD COLUMN nameservers text[];

-- The part of the organisation's history that cannot be pruned, as it was last measured.
ALTER TABLE org_sizes ADD COLUMN lasting_history_bytes bigint NOT NULL DEFAULT 0;
-- The history that it had before there was a limit is added to its limit. Null until that is measured.
ALTER TABLE org_sizes ADD COLUMN earlier_history_bytes bigint;
ALTER TABLE org_sizes ALTER COLUMN earlier_history_bytes SET DEFAULT 0;
INSERT INTO org_sizes (org_id, size_bytes, earlier_history_bytes) SELECT id, 0, NULL FROM orgs
ON CONFLICT DO NOTHING;
CREATE INDEX zones_deleted_by_org ON zones (org_id) WHERE deleted;
CREATE INDEX rollouts_by_org ON rollouts (org_id);

-- The names that were ordered before only listed ones were. Each stays for as long as it is a host.
ALTER TABLE issuances ADD COLUMN kept_names text[] NOT NULL DEFAULT '{}';
UPDATE issuances SET kept_names = certificates.names
FROM zones JOIN certificates ON (certificates.zone_id, certificates.id) = (zones.id, certificate_id)
WHERE zones.id = issuances.zone_id AND source = 'acme';
-- When the CA last found a CAA record that forbids a wildcard.
ALTER TABLE issuances ADD COLUMN wildcard_refused_at timestamptz;

-- The last hour's. They are apart from issuances, so that deleting a zone does not lift the limit.
-- Restoring an earlier release's dump leaves the tables that it lacks.
DROP TABLE IF EXISTS acme_orders;
CREATE TABLE acme_orders (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  org_id uuid NOT NULL,
  is_renewal boolean NOT NULL,
  at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX acme_orders_by_org ON acme_orders (org_id, is_renewal, at);
