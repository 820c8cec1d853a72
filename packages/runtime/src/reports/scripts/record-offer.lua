-- Records that a node is about to be sent zones that it does not have. Until it confirms that
-- revision it may be serving them, so one that is withdrawn meanwhile has to wait for it.
-- ARGV: node id, revision. Returns 0 when the node's poll is no longer on record.
local node, revision = ARGV[1], tonumber(ARGV[2])

local stored = redis.call('HGET', heartbeats, node)
if not stored or not is_intact() then return 0 end

local middle, extras_json = string.match(stored, '^%d+( %d+ %d+ %d* %S* %S* %S* )(.*)$')
local extras = extras_json == '' and {} or cjson.decode(extras_json)
if extras.offered_to and extras.offered_from <= revision and revision <= extras.offered_to then return 1 end
extras.offered_from = math.min(extras.offered_from or revision, revision)
extras.offered_to = math.max(extras.offered_to or revision, revision)

local batch = redis.call('HINCRBY', recording, 'batches', 1)
redis.call('HSET', heartbeats, node, batch .. middle .. cjson.encode(extras))
redis.call('ZADD', polls, batch, node)
return 1
