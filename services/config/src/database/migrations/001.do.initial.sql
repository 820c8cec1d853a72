-- One row. Writers lock it last and hold it until commit, so revision order is commit order.
CREATE TABLE log_head (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  revision bigint NOT NULL,
  mark text NOT NULL,
  at_ms bigint NOT NULL,
  -- The oldest revision that a cursor may name. It never goes down.
  floor bigint NOT NULL
);
INSERT INTO log_head (revision, mark, at_ms, floor) VALUES (0, '', 0, 0);

-- Each entry holds the whole state of one organisation, token, node or zone (without its records),
-- so the entries that are not superseded at the floor are a snapshot.
CREATE TABLE log (
  revision bigint PRIMARY KEY,
  mark text NOT NULL,
  subject_id uuid NOT NULL,
  -- The revision of the subject's next entry. A deletion supersedes itself.
  superseded_at bigint,
  entry json NOT NULL
);
CREATE INDEX log_by_subject ON log (subject_id, revision);
CREATE INDEX log_prunable ON log (superseded_at) WHERE superseded_at > revision;

CREATE TABLE orgs (
  id uuid PRIMARY KEY,
  name text COLLATE "C" NOT NULL,
  zone_count integer NOT NULL DEFAULT 0,
  created_at timestamptz NOT NULL DEFAULT now(),
  deleted_at timestamptz
);
CREATE UNIQUE INDEX orgs_live_name ON orgs (name) WHERE deleted_at IS NULL;

CREATE TABLE tokens (
  id uuid PRIMARY KEY,
  hash text NOT NULL UNIQUE,
  name text NOT NULL,
  role text NOT NULL CHECK (role IN ('operator', 'write', 'read', 'join')),
  org_id uuid REFERENCES orgs,
  pool text,
  expires_at timestamptz,
  created_at timestamptz NOT NULL DEFAULT now(),
  CHECK ((org_id IS NOT NULL) = (role IN ('write', 'read'))),
  CHECK ((pool IS NOT NULL) = (role = 'join'))
);
CREATE INDEX tokens_by_org ON tokens (org_id, id);

-- A deleted node keeps its row, so that its token is still told to stop serving.
CREATE TABLE nodes (
  id uuid PRIMARY KEY,
  name text COLLATE "C" NOT NULL,
  pool text NOT NULL,
  token_hash text NOT NULL UNIQUE,
  stints jsonb NOT NULL,
  created_at timestamptz NOT NULL,
  revoked_at timestamptz,
  deleted_at timestamptz
);
CREATE UNIQUE INDEX nodes_live_name ON nodes (name) WHERE deleted_at IS NULL;
CREATE INDEX nodes_by_pool ON nodes (pool) WHERE deleted_at IS NULL;

CREATE TABLE zones (
  id uuid PRIMARY KEY,
  org_id uuid NOT NULL REFERENCES orgs,
  name text COLLATE "C" NOT NULL,
  version integer NOT NULL,
  pools text[] NOT NULL,
  settings jsonb NOT NULL,
  stints jsonb NOT NULL,
  record_count integer NOT NULL,
  size_bytes integer NOT NULL,
  created_at timestamptz NOT NULL,
  updated_at timestamptz NOT NULL,
  deleted boolean NOT NULL
);
CREATE UNIQUE INDEX zones_live_name ON zones (name) WHERE NOT deleted;
CREATE INDEX zones_deleted ON zones (updated_at) WHERE deleted;
CREATE INDEX zones_by_org ON zones (org_id, name) WHERE NOT deleted;
-- The zones below a name are a range of reversed names.
CREATE INDEX zones_by_reversed_name ON zones (reverse(name)) WHERE NOT deleted;

CREATE TABLE zone_versions (
  zone_id uuid NOT NULL REFERENCES zones,
  version integer NOT NULL,
  -- The mark of its log entry: after a restore, the number alone can name other content.
  mark text NOT NULL,
  pools text[] NOT NULL,
  settings jsonb NOT NULL,
  -- Its diff, except for the records: the version before it may have been pruned.
  setting_changes json NOT NULL,
  previous_pools text[] NOT NULL,
  record_count integer NOT NULL,
  author text NOT NULL,
  reason text,
  created_at timestamptz NOT NULL,
  PRIMARY KEY (zone_id, version)
);

-- A row is part of the versions from since_version up to, but not including, until_version.
CREATE TABLE record_sets (
  zone_id uuid NOT NULL REFERENCES zones DEFERRABLE INITIALLY DEFERRED,
  name text COLLATE "C" NOT NULL,
  type text COLLATE "C" NOT NULL,
  since_version integer NOT NULL,
  until_version integer,
  ttl integer NOT NULL,
  content json NOT NULL
);
CREATE UNIQUE INDEX record_sets_current ON record_sets (zone_id, name, type)
  WHERE until_version IS NULL;
CREATE UNIQUE INDEX record_sets_by_since ON record_sets (zone_id, since_version, name, type);
CREATE INDEX record_sets_by_until ON record_sets (zone_id, until_version)
  WHERE until_version IS NOT NULL;

CREATE TABLE idempotency_keys (
  org_id uuid NOT NULL,
  key text NOT NULL,
  request_hash text NOT NULL,
  answer json,
  created_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (org_id, key)
);
CREATE INDEX idempotency_keys_by_age ON idempotency_keys (created_at);
