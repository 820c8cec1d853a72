-- Notes that a node is about to be sent zones that it does not have. Until it confirms that
-- revision it may be serving them, so one that is withdrawn meanwhile has to wait for it.
-- ARGV: node id, revision. Returns 0 when the node's poll is no longer on record.
local node, revision = ARGV[1], tonumber(ARGV[2])

local stored = redis.call('HGET', sightings, node)
if not stored or not is_whole() then return 0 end

local middle, notes_json = string.match(stored, '^%d+( %d+ %d+ %d* %S* %S* %S* )(.*)$')
local notes = notes_json == '' and {} or cjson.decode(notes_json)
if notes.offered_to and notes.offered_from <= revision and revision <= notes.offered_to then return 1 end
notes.offered_from = math.min(notes.offered_from or revision, revision)
notes.offered_to = math.max(notes.offered_to or revision, revision)

local batch = redis.call('HINCRBY', recording, 'batches', 1)
redis.call('HSET', sightings, node, batch .. middle .. cjson.encode(notes))
redis.call('ZADD', polls, batch, node)
return 1
