-- Advances the recording clock and records a batch of polls, which may be empty.
-- The clock moves at most one step a call, so it stands still while no gateway is recording.
-- ARGV: a fresh epoch, the longest step in ms, confirmations to keep, the channel, then for each
--   poll: node id, boot id, seq, applied revision, `after` revision, the report's digest, the report.
-- Returns the epoch in force.
local recording, polls, sightings, reports, confirmations = unpack(KEYS)
local DUPLICATE_WINDOW_MS = 5000
local UNKNOWN = '?'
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

local function cleared_rejections(before, after)
  local still_rejected, cleared = {}, {}
  for _, rejection in ipairs(after.rejected) do still_rejected[rejection.zone_id] = true end
  for _, rejection in ipairs(before.rejected) do
    if not still_rejected[rejection.zone_id] then
      rejection.reason = nil
      cleared[#cleared + 1] = rejection
    end
  end
  return cleared
end

-- A node that stops claiming its cursor may well go on serving it, so the sighting keeps it.
local function note_lapse(sighting, before, after)
  if after.applied ~= '' then
    before.applied = sighting.lapsed or before.applied
    sighting.lapsed, sighting.lapsed_at = nil, nil
  elseif before.applied ~= '' and before.applied ~= UNKNOWN then
    sighting.lapsed, sighting.lapsed_at = #before.rejected == 0 and before.applied or UNKNOWN, now
  end
end

local function store_report(node, sighting, report)
  local stored = redis.call('HGET', reports, node)
  redis.call('HSET', reports, node, report)

  local after = cjson.decode(report)
  local before = stored and cjson.decode(stored) or { applied = UNKNOWN, rejected = {} }
  note_lapse(sighting, before, after)
  local cleared = cleared_rejections(before, after)
  if after.applied == '' or (before.applied == after.applied and #cleared == 0) then return end
  confirmation_count = confirmation_count + 1
  redis.call('XADD', confirmations, 'MAXLEN', ARGV[3], '0-' .. confirmation_count,
    'node', node, 'at', now, 'before', before.applied, 'after', after.applied,
    'cleared', #cleared > 0 and cjson.encode(cleared) or '')
end

local any_changed = false

local function record(node, boot, seq, revision, after_revision, digest, report)
  local stored = redis.call('HGET', sightings, node)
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
    any_changed = true
  end
  -- It holds answers that it has not confirmed, and we have lost the record of offering them.
  if not sighting.offered_to and tonumber(after_revision) > tonumber(revision) then
    sighting.offered_from = tonumber(revision == '0' and after_revision or revision)
    sighting.offered_to = tonumber(after_revision)
    sighting.changed = poll_count
  end
  redis.call('HSET', sightings, node, cjson.encode(sighting))
  redis.call('ZADD', polls, poll_count, node)
end

for first = FIRST_POLL, #ARGV, POLL_WIDTH do
  record(unpack(ARGV, first, first + POLL_WIDTH - 1))
end

redis.call('HSET', recording, 'clock_ms', clock, 'beat_at', now,
  'polls', poll_count, 'confirmations', confirmation_count)
if any_changed then redis.call('PUBLISH', ARGV[4], '') end
return state[1]
