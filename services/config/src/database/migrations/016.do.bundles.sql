-- Null for a node that has only ever taken DNS zones.
ALTER TABLE nodes ADD COLUMN subscriptions jsonb;

-- A file is a row of record_sets that names its content by hash. As with hosted_zones, there is no foreign key.
DROP TABLE IF EXISTS file_contents;
CREATE TABLE file_contents (
  zone_id uuid NOT NULL,
  sha256 text NOT NULL,
  bytes bytea NOT NULL,
  PRIMARY KEY (zone_id, sha256)
);
CREATE INDEX record_sets_by_file_hash ON record_sets (zone_id, left(content->>0, 64)) WHERE type = 'FILE';
