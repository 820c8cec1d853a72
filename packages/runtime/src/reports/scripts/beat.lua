-- Advances the recording clock, which runs only while some gateway can record polls. Silence is
-- measured on it, so an outage of ours adds at most one step to any node's silence.
-- KEYS: recording. ARGV: a fresh epoch, the longest step in ms. Returns the epoch in force.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local state = redis.call('HMGET', KEYS[1], 'epoch', 'clock_ms', 'beat_at')

if not state[1] then
  redis.call('HSET', KEYS[1], 'epoch', ARGV[1], 'since', now, 'clock_ms', 0, 'beat_at', now,
    'max_step_ms', ARGV[2], 'counter', 0)
  return ARGV[1]
end

local step = math.max(0, math.min(now - state[3], tonumber(ARGV[2])))
redis.call('HSET', KEYS[1], 'clock_ms', state[2] + step, 'beat_at', now, 'max_step_ms', ARGV[2])
return state[1]
