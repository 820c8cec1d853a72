-- The rollbacks among a version and its ancestors, oldest first: [{version, to, author}].
-- Null stands for none, since a 0.1.0 replica writes null here during a rolling upgrade.
ALTER TABLE zones ADD COLUMN rollbacks jsonb;
ALTER TABLE zone_versions ADD COLUMN rollbacks jsonb;

-- In 0.1.0 the only trace of a rollback is its default reason.
DO $$
DECLARE
  step record;
  ancestry jsonb;
BEGIN
  FOR step IN
    SELECT zone_id, version, author, substring(reason FROM '\d+')::integer AS target
    FROM zone_versions WHERE reason ~ '^Roll back to version [1-9]\d{0,8}$' ORDER BY zone_id, version
  LOOP
    CONTINUE WHEN step.target >= step.version - 1;
    SELECT rollbacks INTO ancestry FROM zone_versions
    WHERE zone_id = step.zone_id AND version = step.target;
    ancestry := coalesce(ancestry, '[]')
      || jsonb_build_object('version', step.version, 'to', step.target, 'author', step.author);
    UPDATE zone_versions SET rollbacks = ancestry
    WHERE zone_id = step.zone_id AND version >= step.version;
    UPDATE zones SET rollbacks = ancestry WHERE id = step.zone_id;
  END LOOP;
END $$;

UPDATE log SET entry = (entry::jsonb || jsonb_build_object('rollbacks', v.rollbacks))::json
FROM zone_versions v WHERE v.rollbacks IS NOT NULL AND v.zone_id = log.subject_id AND v.mark = log.mark;
