-- Notes that a node is about to be sent zones that it does not have. Until it confirms that
-- revision it may be serving them, so one that is withdrawn meanwhile has to wait for it.
-- ARGV: node id, revision. Returns 0 when the node's poll is no longer on record.
local recording, polls, sightings = unpack(KEYS)
local node, revision = ARGV[1], tonumber(ARGV[2])

local stored = redis.call('HGET', sightings, node)
if not stored or redis.call('EXISTS', recording) == 0 then return 0 end

local sighting = cjson.decode(stored)
if sighting.offered_to == revision then return 1 end
sighting.offered_from = math.min(sighting.offered_from or revision, revision)
sighting.offered_to = revision
sighting.changed = redis.call('HINCRBY', recording, 'polls', 1)
redis.call('HSET', sightings, node, cjson.encode(sighting))
redis.call('ZADD', polls, sighting.changed, node)
return 1
