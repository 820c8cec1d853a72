-- Advances the recording clock and records a batch of polls, which may be empty.
-- The clock moves at most one step a call, so it stands still while no gateway is recording.
-- ARGV: a fresh epoch, the longest step in ms, confirmations to keep, the channel, then for each
--   poll: node id, boot id, seq, applied revision, `after` revision, the report's digest, the report.
-- Returns the epoch in force.
local recording, polls, sightings, reports, confirmations = unpack(KEYS)
local DUPLICATE_WINDOW_MS = 5000
local UNKNOWN = '?'
local NO_REPORT = { applied = UNKNOWN, rejected = {} }
local FIRST_POLL, POLL_WIDTH = 5, 7

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local state = redis.call('HMGET', recording, 'epoch', 'clock_ms', 'beat_at', 'polls', 'confirmations')
if not state[1] then
  -- What is left would be measured against a clock and counters that are gone.
  redis.call('UNLINK', polls, sightings, reports, confirmations)
  redis.call('HSET', recording, 'epoch', ARGV[1], 'since', now)
  state = { ARGV[1], 0, now, 0, 0 }
end
local clock = state[2] + math.max(0, math.min(now - state[3], tonumber(ARGV[2])))
local poll_count, confirmation_count = tonumber(state[4]), tonumber(state[5])
local now_text = tostring(now)

-- A call costs more than the work it does, so the batch shares one for each key.
local nodes = {}
for first = FIRST_POLL, #ARGV, POLL_WIDTH do nodes[#nodes + 1] = ARGV[first] end

local function read_for_batch(key)
  local by_node = {}
  for place, value in ipairs(redis.call('HMGET', key, unpack(nodes))) do by_node[nodes[place]] = value end
  return by_node
end

local stored_sightings = #nodes > 0 and read_for_batch(sightings)
local stored_reports
local sighting_writes, report_writes, poll_writes = {}, {}, {}

local function add_pair(list, first, second)
  list[#list + 1] = first
  list[#list + 1] = second
end

-- Most of a fleet says the same thing. The results are shared, so they must not be altered.
local decoded_reports = {}
local function decode_report(report)
  decoded_reports[report] = decoded_reports[report] or cjson.decode(report)
  return decoded_reports[report]
end

-- As JSON, or '' for none.
local function cleared_rejections(before, after)
  if #before.rejected == 0 then return '' end
  local still_rejected, cleared = {}, {}
  for _, rejection in ipairs(after.rejected) do still_rejected[rejection.zone_id] = true end
  for _, old in ipairs(before.rejected) do
    if not still_rejected[old.zone_id] then
      cleared[#cleared + 1] = { zone_id = old.zone_id, version = old.version, serving_version = old.serving_version }
    end
  end
  return #cleared > 0 and cjson.encode(cleared) or ''
end

local function store_report(node, sighting, report)
  stored_reports = stored_reports or read_for_batch(reports)
  local before = stored_reports[node] and decode_report(stored_reports[node]) or NO_REPORT
  local after = decode_report(report)
  stored_reports[node] = report
  add_pair(report_writes, node, report)

  if after.applied == '' then
    -- A node that stops claiming its cursor may well go on serving it, so the sighting keeps it.
    if before.applied ~= '' and before ~= NO_REPORT then
      sighting.lapsed, sighting.lapsed_at = #before.rejected == 0 and before.applied or UNKNOWN, now
    end
    return
  end

  local from = sighting.lapsed or before.applied
  if sighting.lapsed then sighting.lapsed, sighting.lapsed_at = nil, nil end
  local cleared = cleared_rejections(before, after)
  if from == after.applied and cleared == '' then return end
  confirmation_count = confirmation_count + 1
  redis.call('XADD', confirmations, '0-' .. confirmation_count,
    'node', node, 'at', now_text, 'before', from, 'after', after.applied, 'cleared', cleared)
end

local function record(node, boot, seq, revision, after_revision, digest, report)
  local stored = stored_sightings[node]
  local sighting = stored and cjson.decode(stored) or {}

  if sighting.boot == boot then
    local is_lower = boot ~= '' and seq ~= '' and tonumber(seq) < (tonumber(sighting.seq) or 0)
    if is_lower and now - sighting.at < DUPLICATE_WINDOW_MS then return end
  else
    if boot ~= '' and boot == sighting.previous_boot then sighting.cloned_at = now end
    sighting.previous_boot = sighting.boot
  end

  poll_count = poll_count + 1
  sighting.at, sighting.clock, sighting.boot, sighting.seq = now, clock, boot, seq
  if sighting.digest ~= digest then
    if sighting.offered_to and tonumber(revision) >= sighting.offered_to then
      sighting.offered_from, sighting.offered_to = nil, nil
    end
    sighting.digest, sighting.changed = digest, poll_count
    store_report(node, sighting, report)
  end
  -- It holds answers that it has not confirmed, and we have lost the record of offering them.
  if not sighting.offered_to and tonumber(after_revision) > tonumber(revision) then
    sighting.offered_from = tonumber(revision == '0' and after_revision or revision)
    sighting.offered_to = tonumber(after_revision)
    sighting.changed = poll_count
  end
  stored_sightings[node] = cjson.encode(sighting)
  add_pair(sighting_writes, node, stored_sightings[node])
  add_pair(poll_writes, poll_count, node)
end

for first = FIRST_POLL, #ARGV, POLL_WIDTH do
  record(unpack(ARGV, first, first + POLL_WIDTH - 1))
end

redis.call('HSET', recording, 'clock_ms', clock, 'beat_at', now,
  'polls', poll_count, 'confirmations', confirmation_count)
if #poll_writes > 0 then
  redis.call('HSET', sightings, unpack(sighting_writes))
  redis.call('ZADD', polls, unpack(poll_writes))
end
if #report_writes > 0 then
  redis.call('HSET', reports, unpack(report_writes))
  redis.call('XTRIM', confirmations, 'MAXLEN', ARGV[3])
  redis.call('PUBLISH', ARGV[4], '')
end
return state[1]
