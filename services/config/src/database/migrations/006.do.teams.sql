ALTER TABLE tokens ADD COLUMN zones text[];
ALTER TABLE tokens ADD COLUMN records text[];
ALTER TABLE tokens ADD COLUMN created_by text;
ALTER TABLE tokens ADD COLUMN last_used_at timestamptz;
-- 0.1.0 finds no token under such a hash. This also keeps it from rotating one into a plain hash.
ALTER TABLE tokens ADD CONSTRAINT limits_are_marked CHECK (
  hash LIKE 'limited:%' OR zones IS NULL AND records IS NULL AND (expires_at IS NULL OR role = 'join')
);

-- It holds names and has no foreign keys, since an entry outlives what it is about.
CREATE TABLE audit (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  at timestamptz NOT NULL DEFAULT clock_timestamp(),
  actor text NOT NULL,
  actor_role text NOT NULL,
  actor_id uuid,
  org_id uuid,
  action text NOT NULL,
  subject text NOT NULL,
  detail text NOT NULL,
  request_id text
);
CREATE INDEX audit_by_time ON audit (at);
CREATE INDEX audit_by_org ON audit (org_id, at);
CREATE INDEX audit_by_subject ON audit (lower(subject), at);

CREATE TABLE webhooks (
  id uuid PRIMARY KEY,
  -- Null for the operator's.
  org_id uuid REFERENCES orgs,
  origin text NOT NULL,
  -- {url, secret}, encrypted.
  endpoint text NOT NULL,
  events text[] NOT NULL,
  format text NOT NULL,
  -- A replica is sending to it, or it is left alone after a failure.
  busy_until timestamptz NOT NULL DEFAULT now(),
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX webhooks_by_org ON webhooks (org_id);

-- It has no foreign key, so that deleting a webhook cannot fail or hold up a change.
CREATE TABLE deliveries (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  sequence bigserial,
  webhook_id uuid NOT NULL,
  -- The zone or the node. A webhook gets the messages about one subject in order.
  subject_id uuid NOT NULL,
  payload json NOT NULL,
  state text NOT NULL DEFAULT 'pending',
  attempts integer NOT NULL DEFAULT 0,
  status integer,
  error text,
  created_at timestamptz NOT NULL DEFAULT now(),
  next_attempt_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, sequence);
CREATE INDEX deliveries_by_age ON deliveries (created_at);
CREATE INDEX deliveries_due ON deliveries (webhook_id, next_attempt_at) WHERE state = 'pending';
CREATE INDEX deliveries_in_order ON deliveries (webhook_id, subject_id, sequence) WHERE state = 'pending';

-- The problems that have been announced, and whose end has not.
CREATE TABLE alerts (
  subject_id uuid NOT NULL,
  event text NOT NULL,
  -- False once a zone waits only for offline nodes: if it gets stuck again, that is news.
  is_muted boolean NOT NULL DEFAULT true,
  PRIMARY KEY (subject_id, event)
);

-- The versions whose propagation some webhook is to hear of.
CREATE TABLE awaited_versions (
  zone_id uuid PRIMARY KEY,
  first_version integer NOT NULL,
  last_version integer NOT NULL,
  changed_at timestamptz NOT NULL DEFAULT now(),
  check_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX awaited_versions_due ON awaited_versions (check_at);
