-- The new columns allow null, which a 0.1.0 replica writes to them.

-- The last SOA serial that was issued for it.
ALTER TABLE zones ADD COLUMN serial bigint;
-- A zone that is made again goes on from the serial of the deleted one.
CREATE INDEX zones_deleted_by_name ON zones (name, serial) WHERE deleted;

-- Resolvers may still hold what earlier versions had at a name.
CREATE INDEX record_sets_replaced ON record_sets (zone_id, name, ttl) WHERE until_version IS NOT NULL;

-- {dns_address, http_address, https_address}
ALTER TABLE nodes ADD COLUMN addresses jsonb;

-- The TTL that the zone replaced at any name, when it last came to nodes or left them all.
ALTER TABLE zones ADD COLUMN zone_wide_ttl jsonb;
