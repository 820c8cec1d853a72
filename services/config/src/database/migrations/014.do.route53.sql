ALTER TABLE tokens ADD COLUMN key_id text UNIQUE, ADD COLUMN signing_secret text;

-- What only Route 53 clients set and read. Edges never see it, so it has no versions.
-- An earlier release's dump, restored in place, leaves this table, and would fail over a foreign key.
DROP TABLE IF EXISTS hosted_zones;
CREATE TABLE hosted_zones (
  zone_id uuid PRIMARY KEY,
  caller_reference text,
  delegation_set_id text,
  comment text,
  tags json NOT NULL DEFAULT '[]'
);

-- How such a client wrote the values, where that is not how they would be listed.
ALTER TABLE record_sets ADD COLUMN as_written json;

ALTER TABLE zones ADD COLUMN set_count integer NOT NULL DEFAULT 0;
UPDATE zones SET set_count = counted
FROM (SELECT zone_id, count(*) AS counted FROM record_sets WHERE until_version IS NULL GROUP BY zone_id) sets
WHERE id = zone_id;

-- Route 53 lists in this order: "www.shop" is "shop.www.", and the apex is "".
CREATE OR REPLACE FUNCTION reversed_labels(name text) RETURNS text LANGUAGE plpgsql IMMUTABLE STRICT AS $$
DECLARE
  label text;
  reversed text := '';
BEGIN
  IF name = '@' THEN RETURN ''; END IF;
  FOREACH label IN ARRAY string_to_array(name, '.') LOOP
    reversed := label || '.' || reversed;
  END LOOP;
  RETURN reversed;
END $$;

-- The ids are text, so that Postgres never takes these for a lookup by name.
CREATE INDEX record_sets_by_reversed_labels ON record_sets
  ((zone_id::text) COLLATE "C", reversed_labels(name) COLLATE "C", type) WHERE until_version IS NULL;
CREATE INDEX zones_by_reversed_labels ON zones
  ((org_id::text) COLLATE "C", reversed_labels(name) COLLATE "C") WHERE NOT deleted;

-- GetChange names no zone.
CREATE INDEX zone_versions_by_mark ON zone_versions (mark);
