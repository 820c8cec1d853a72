-- The operator's name servers, as of the zone's serial.
ALTER TABLE zones ADD COLUMN authority jsonb;
