-- The new columns allow null, which a 0.1.0 replica writes to them.
ALTER TABLE zones ADD COLUMN certificate_id text;
ALTER TABLE zone_versions ADD COLUMN certificate_id text;
-- ACME challenges: [{name, value, expiresAtMs}]. They are served as records, but are none of the owner's.
ALTER TABLE zones ADD COLUMN challenges jsonb;
ALTER TABLE zone_versions ADD COLUMN challenges jsonb;
CREATE INDEX zones_with_challenges ON zones (id) WHERE challenges IS NOT NULL;

-- Every private_key below is encrypted under TIDEMARK_SECRET_KEY.

CREATE TABLE certificates (
  zone_id uuid NOT NULL REFERENCES zones ON DELETE CASCADE,
  -- SHA-256 of the chain.
  id text NOT NULL,
  chain text NOT NULL,
  -- Null once the zone has another certificate, or is deleted.
  private_key text,
  fingerprint text NOT NULL,
  names text[] NOT NULL,
  issuer text NOT NULL,
  not_before timestamptz NOT NULL,
  not_after timestamptz NOT NULL,
  source text NOT NULL CHECK (source IN ('acme', 'upload')),
  PRIMARY KEY (zone_id, id)
);

-- One row for each zone whose tls is auto.
CREATE TABLE issuances (
  zone_id uuid PRIMARY KEY REFERENCES zones ON DELETE CASCADE,
  -- When to look at whether it needs a certificate. Each change of the zone makes that now.
  check_at timestamptz,
  lease_id uuid,
  lease_until timestamptz,
  -- Null for the usual share of the certificate's life.
  renew_at timestamptz,
  is_renewal_requested boolean NOT NULL DEFAULT false,
  renewal_info_at timestamptz,
  -- The order under way, which another replica can go on with.
  order_url text,
  private_key text,
  -- When its orders of the last hour were made.
  ordered_at timestamptz[] NOT NULL DEFAULT '{}',
  failures integer NOT NULL DEFAULT 0,
  error text,
  retry_at timestamptz,
  is_rate_limited boolean NOT NULL DEFAULT false
);
CREATE INDEX issuances_due ON issuances (check_at);
CREATE INDEX issuances_leased ON issuances (lease_until) WHERE lease_id IS NOT NULL;

CREATE TABLE acme_accounts (
  directory text PRIMARY KEY,
  private_key text NOT NULL,
  url text
);
