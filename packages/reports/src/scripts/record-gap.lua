-- Records a gap (writes may have been lost) if another server process now holds the data.
-- ARGV: '1' when the caller has seen it go back.
if redis.call('EXISTS', recording) == 0 then return end
local server, recorded = server_id(), redis.call('HGET', recording, 'server')
-- A Redis user who may not ask for the server records none.
if ARGV[1] == '1' or (recorded and recorded ~= server) then
  -- Advancing the clock tells polls from before the gap from those after it.
  redis.call('HSET', recording, 'gap_at', now_ms(), 'gap_clock', redis.call('HINCRBY', recording, 'clock_ms', 1))
end
-- Always written, so that this call fails on a read-only Redis replica, which may be behind.
redis.call('HSET', recording, 'server', server or '')
