-- The stage and the public keys. Null for a zone that was never signed.
ALTER TABLE zones ADD COLUMN dnssec jsonb;
-- As of its last poll. Null if it has not polled this release.
ALTER TABLE nodes ADD COLUMN lacks_dnssec boolean;
CREATE INDEX nodes_lacking_dnssec ON nodes (pool) WHERE lacks_dnssec AND revoked_at IS NULL;

-- As with hosted_zones, there are no foreign keys.
DROP TABLE IF EXISTS dnssec_keys, dnssec_checks, signings, signed_sets;

CREATE TABLE dnssec_keys (
  zone_id uuid NOT NULL,
  id text NOT NULL,
  private_key text NOT NULL,
  PRIMARY KEY (zone_id, id)
);

-- The background work's notes on each zone that is signed, or not yet off.
CREATE TABLE dnssec_checks (
  zone_id uuid PRIMARY KEY,
  due_at timestamptz NOT NULL,
  notes json,
  confirmed_until timestamptz NOT NULL,
  error text,
  -- The id of a key that a node serves, and that cannot be made again.
  lost_key text
);
CREATE INDEX dnssec_checks_due ON dnssec_checks (due_at);

-- One for each serial of a signed zone, and one for a rollout's trial on top of that.
CREATE TABLE signings (
  zone_id uuid NOT NULL,
  serial bigint NOT NULL,
  rollout_id uuid,
  authority json NOT NULL,
  key_ids text[] NOT NULL,
  digest text NOT NULL,
  set_count integer NOT NULL,
  expires bigint NOT NULL,
  -- Of the last signing that looked at every signature.
  renewed_serial bigint NOT NULL,
  trial json,
  trial_sets json,
  ended_at timestamptz
);
CREATE INDEX signings_by_serial ON signings (zone_id, serial);
CREATE INDEX signings_ended ON signings (ended_at) WHERE ended_at IS NOT NULL;

-- What signing adds to a zone. A row belongs to a range of serials, as one of record_sets does to versions.
CREATE TABLE signed_sets (
  zone_id uuid NOT NULL,
  name text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  since_serial bigint NOT NULL,
  until_serial bigint,
  ended_at timestamptz,
  ttl integer NOT NULL,
  content json NOT NULL,
  source text,
  expires bigint
);
CREATE UNIQUE INDEX signed_sets_current ON signed_sets (zone_id, name, type) WHERE until_serial IS NULL;
CREATE INDEX signed_sets_chain ON signed_sets (zone_id, name) WHERE until_serial IS NULL AND type = 'NSEC3';
CREATE INDEX signed_sets_by_since ON signed_sets (zone_id, since_serial);
CREATE INDEX signed_sets_by_until ON signed_sets (zone_id, until_serial) WHERE until_serial IS NOT NULL;
CREATE INDEX signed_sets_ended ON signed_sets (ended_at) WHERE ended_at IS NOT NULL;

-- Keys are derived from this and TIDEMARK_SECRET_KEY. It outlasts the restore of an earlier release's dump.
CREATE TABLE IF NOT EXISTS dnssec_seed (seed text NOT NULL);
INSERT INTO dnssec_seed SELECT concat(gen_random_uuid(), gen_random_uuid()) WHERE NOT EXISTS (SELECT FROM dnssec_seed);
