ALTER TABLE log_head RENAME COLUMN floor TO compacted_revision;
ALTER TABLE zones RENAME COLUMN stints TO memberships;
ALTER TABLE nodes RENAME COLUMN stints TO memberships;
UPDATE log SET entry = replace(entry::text, '"stints":', '"memberships":')::json
WHERE entry->>'kind' IN ('zone', 'node');

ALTER TABLE tokens DROP CONSTRAINT limits_are_marked;
UPDATE tokens SET hash = replace(hash, 'limited:', '') WHERE hash LIKE 'limited:%';
UPDATE log SET entry = jsonb_set(entry::jsonb, '{hash}', to_jsonb(replace(entry->>'hash', 'limited:', '')))::json
WHERE entry->>'hash' LIKE 'limited:%';

-- The kept answers to changes get the fields that they were stored without.
UPDATE idempotency_keys SET answer = (jsonb_build_object('base_change_id', null, 'change_id', (
  SELECT 'v' || version || '-' || mark FROM zone_versions
  WHERE zone_id = (answer->>'zone_id')::uuid AND version = (answer->>'version')::integer
)) || answer::jsonb)::json
WHERE answer->'changed' IS NOT NULL;
