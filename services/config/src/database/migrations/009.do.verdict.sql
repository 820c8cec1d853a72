-- The versions that brought hosts which the zone's certificate did not cover yet.
ALTER TABLE zones ADD COLUMN certificate_waits jsonb;
-- The versions that nodes rejected, and those of them that are overwritten.
ALTER TABLE zones ADD COLUMN rejections jsonb;

-- A zone with an origin needs a web node.
UPDATE log SET entry = (entry::jsonb || '{"hasOrigin": true}')::json FROM zones
WHERE subject_id = zones.id AND superseded_at IS NULL AND settings->>'origin' IS NOT NULL;

-- The log does not have earlier rejections, just as after a restore. So this counts as a start of the database.
UPDATE log SET entry = (entry::jsonb || '{"instance": "before 0.3.0"}')::json
WHERE subject_id = '00000000-0000-0000-0000-000000000000' AND superseded_at IS NULL;
