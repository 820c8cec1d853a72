-- The new columns of nodes, zones and versions allow null, which a 0.1.0 replica writes to them.
ALTER TABLE nodes ADD COLUMN canary boolean;
-- The operator's drain and the node's own.
ALTER TABLE nodes ADD COLUMN drain jsonb;

ALTER TABLE orgs ADD COLUMN require_rollouts boolean;
ALTER TABLE zones ADD COLUMN require_rollouts boolean;
ALTER TABLE zone_versions ADD COLUMN rollout_id uuid;
ALTER TABLE zone_versions ADD COLUMN skipped_rollout boolean;

-- It has no foreign key, since an aborted rollout must outlive its zone until it is withdrawn.
CREATE TABLE rollouts (
  id uuid PRIMARY KEY,
  org_id uuid NOT NULL,
  zone_id uuid NOT NULL,
  started_revision bigint NOT NULL,
  is_active boolean NOT NULL,
  finished_at timestamptz,
  -- Its latest log entry, which has its plan and its state.
  entry jsonb NOT NULL,
  author text NOT NULL,
  reason text,
  settings jsonb NOT NULL,
  -- Every record set that it changes, before and after; and their keys alone, as "TYPE name".
  records json NOT NULL,
  record_keys text[] NOT NULL,
  added_records integer NOT NULL,
  -- As it is shown, with the records cut short.
  diff json NOT NULL,
  -- By wave number.
  node_names jsonb NOT NULL,
  -- The nodes that its pause is waiting for. Resuming excuses them.
  awaited jsonb NOT NULL,
  change_id text,
  -- The evidence, as propagation last saw it. Nothing is decided from it.
  progress jsonb NOT NULL
);
CREATE INDEX rollouts_by_zone ON rollouts (zone_id, started_revision);
CREATE UNIQUE INDEX rollouts_active ON rollouts (zone_id) WHERE is_active;
CREATE INDEX rollouts_finished ON rollouts (finished_at);
