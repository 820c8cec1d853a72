ALTER TABLE zones ADD COLUMN split_txt_count integer NOT NULL DEFAULT 0;

-- Text that reads as a list of strings becomes a list of one, so that it is served as before.
CREATE FUNCTION pg_temp.keep_as_text(content json) RETURNS json LANGUAGE sql AS $$
  SELECT json_agg(
    CASE WHEN value ~ '^\(\s*("([^"\\]|\\.)*"\s*)+\)$'
      THEN '("' || regexp_replace(value, '["\\]', '\\\&', 'g') || '")' ELSE value END
    ORDER BY place)
  FROM json_array_elements_text(content) WITH ORDINALITY given (value, place)
$$;
UPDATE record_sets SET content = pg_temp.keep_as_text(content)
WHERE type = 'TXT' AND content::text ~ '"\((\s|\\[nrt])*\\"';
DROP FUNCTION pg_temp.keep_as_text;

-- The names that the CA has refused, each with its reason and time.
ALTER TABLE issuances ADD COLUMN refusals json NOT NULL DEFAULT '[]';
