-- Put before every script about reports. KEYS are those in script.ts.
local recording, polls, heartbeats, reports, confirmations = unpack(KEYS)

local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Changes with every restart and failover. Nil for a user who may not ask.
local function server_id()
  local info = redis.pcall('INFO', 'replication')
  return type(info) == 'string' and string.match(info, 'master_replid:(%x+)') or nil
end

-- False when a key was deleted or evicted. Each node has an entry in all three, or in none.
local function is_intact()
  local epoch, batches, counted = unpack(redis.call('HMGET', recording, 'epoch', 'batches', 'nodes'))
  if not (epoch and batches) then return false end
  local nodes = redis.call('ZCARD', polls)
  return nodes >= tonumber(counted or 0)
    and nodes == redis.call('HLEN', heartbeats) and nodes == redis.call('HLEN', reports)
end
