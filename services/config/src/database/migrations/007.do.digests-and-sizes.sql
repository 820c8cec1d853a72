-- Null for a version that 0.1.0 wrote. The zone's next version gets one.
ALTER TABLE zone_versions ADD COLUMN records_digest text;

-- A trigger keeps it, so that it also counts what a 0.1.0 replica writes. It is apart from orgs since
-- writers lock that row before the head of the log, and this one after.
CREATE TABLE org_sizes (
  org_id uuid PRIMARY KEY,
  size_bytes bigint NOT NULL,
  -- An organisation from before there was a limit may always reach this.
  allowed_bytes bigint NOT NULL DEFAULT 0
);

CREATE FUNCTION count_org_size() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  growth bigint := CASE WHEN NOT NEW.deleted THEN NEW.size_bytes ELSE 0 END
    - CASE WHEN NOT OLD.deleted THEN OLD.size_bytes ELSE 0 END;
BEGIN
  IF growth <> 0 THEN
    INSERT INTO org_sizes VALUES (NEW.org_id, growth)
    ON CONFLICT (org_id) DO UPDATE SET size_bytes = org_sizes.size_bytes + growth;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER count_org_size AFTER INSERT OR UPDATE OF size_bytes, deleted ON zones
FOR EACH ROW EXECUTE FUNCTION count_org_size();

INSERT INTO org_sizes
SELECT org_id, sum(size_bytes), sum(size_bytes) * 1.25 FROM zones WHERE NOT deleted GROUP BY org_id;
