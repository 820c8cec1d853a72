-- Null for any pool.
ALTER TABLE orgs ADD COLUMN pools text[],
  ADD COLUMN create_zones boolean NOT NULL DEFAULT true,
  ADD COLUMN suspended boolean NOT NULL DEFAULT false;

-- A read token with no organisation reads them all.
ALTER TABLE tokens DROP CONSTRAINT tokens_check,
  ADD CONSTRAINT tokens_org_check CHECK (role = 'read' OR (org_id IS NOT NULL) = (role = 'write')),
  -- The organisation's token that made it.
  ADD COLUMN parent_id uuid,
  -- The provider's id for the person who got it by signing in.
  ADD COLUMN subject text;
CREATE INDEX tokens_by_parent ON tokens (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX tokens_by_subject ON tokens (subject) WHERE subject IS NOT NULL;

ALTER TABLE webhooks ADD COLUMN disabled_at timestamptz;

-- The organisations that a zone was moved from: [{orgId, untilRevision}].
ALTER TABLE zones ADD COLUMN former_orgs jsonb;
