-- Restoring an earlier release's dump leaves the tables that it lacks.
DROP TABLE IF EXISTS lease;
-- One replica at a time does the background work. The holder is a key, so that a lock on it blocks only a takeover.
CREATE TABLE lease (
  is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only),
  holder uuid NOT NULL UNIQUE,
  until timestamptz NOT NULL
);

ALTER TABLE issuances ADD COLUMN is_working boolean NOT NULL DEFAULT false;
UPDATE issuances SET is_working = true WHERE lease_id IS NOT NULL;
ALTER TABLE issuances DROP COLUMN lease_id, DROP COLUMN lease_until;
CREATE INDEX issuances_under_way ON issuances (zone_id) WHERE is_working;

ALTER TABLE webhooks RENAME COLUMN busy_until TO resting_until;
