-- Removes deleted nodes. ARGV: their ids.
if not is_intact() then return end
redis.call('ZREM', polls, unpack(ARGV))
redis.call('HDEL', heartbeats, unpack(ARGV))
redis.call('HDEL', reports, unpack(ARGV))
redis.call('HSET', recording, 'nodes', redis.call('ZCARD', polls))
