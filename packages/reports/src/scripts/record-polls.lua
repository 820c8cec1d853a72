-- Advances the recording clock and records a batch of polls, which may be empty.
-- The clock moves at most one step a call, so it stands still while no gateway is recording.
-- ARGV: a fresh epoch, the longest step in ms, confirmations to keep, the channel, the silence in ms
--   after which a process counts as stopped, the longest time in ms between a healthy node's polls,
--   the polls as lines of "node boot seq index", and then each report, indexed from 0: 1 if its
--   poll has any cursor, the report's digest, the report.
-- Returns the epoch and its last gap, the batch's number, and the nodes that have a new process.
-- stored.ts describes what is written.
local stopped_after_ms, between_polls_ms, poll_lines = tonumber(ARGV[5]), tonumber(ARGV[6]), ARGV[7]
local DUPLICATE_WINDOW_MS = 5000
local MAX_BOOTS = 32
local UNKNOWN = '?'
local NO_REPORT = { applied = UNKNOWN, rejected = {} }
local FIRST_REPORT, REPORT_WIDTH = 8, 3
local HEARTBEAT = '^(%d+) (%d+) (%d+) (%d*) (%S*) (%S*) (%S*) (.*)$'

local now = now_ms()

local state = redis.call('HMGET', recording, 'epoch', 'clock_ms', 'beat_at', 'batches', 'confirmations', 'oldest', 'gap_clock', 'gap_at')
if not is_intact() then
  -- A key is missing. Drop the rest too, or partial data would be taken for complete.
  redis.call('UNLINK', recording, polls, heartbeats, reports, confirmations)
  redis.call('HSET', recording, 'epoch', ARGV[1], 'since', now, 'server', server_id() or '')
  state = { ARGV[1], 0, now, 0, 0, 1 }
end
local gap_clock = tonumber(state[7] or 0)
local clock = state[2] + math.max(0, math.min(now - state[3], tonumber(ARGV[2])))
-- Formatting a number is slow, so each is formatted once.
local batch, times = tostring(state[4] + 1), ' ' .. now .. ' ' .. clock .. ' '

-- A call costs more than the work it does, so the batch shares one for each key.
local nodes = {}
for node in string.gmatch(poll_lines, '(%S+)[^\n]*') do nodes[#nodes + 1] = node end

local function read_for_batch(key)
  local by_node = {}
  for place, value in ipairs(redis.call('HMGET', key, unpack(nodes))) do by_node[nodes[place]] = value end
  return by_node
end

local stored_heartbeats = #nodes > 0 and read_for_batch(heartbeats)
local stored_reports
local heartbeat_writes, report_writes, poll_writes, confirmation_lines = {}, {}, {}, {}
local restarted, has_news = {}, false

local function add_pair(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end

-- Most of a fleet says the same thing. The results are shared, so they must not be altered.
local decoded_reports = {}
local function decode_report(report)
  -- Trials come last, differ between nodes, and are of no use here.
  local trials_at = string.find(report, ',"trials":', 1, true)
  if trials_at then report = string.sub(report, 1, trials_at - 1) .. '}' end
  decoded_reports[report] = decoded_reports[report] or cjson.decode(report)
  return decoded_reports[report]
end

-- As JSON, or '' for none.
local function ended_rejections(before, after)
  if #before.rejected == 0 then return '' end
  local still_rejected, ended = {}, {}
  for _, rejection in ipairs(after.rejected) do still_rejected[rejection.zone_id] = true end
  for _, old in ipairs(before.rejected) do
    if not still_rejected[old.zone_id] then
      ended[#ended + 1] = { zone_id = old.zone_id, version = old.version, serving_version = old.serving_version }
    end
  end
  return #ended > 0 and cjson.encode(ended) or ''
end

-- The rejected zones whose kept copy the node had confirmed with its present capabilities, or nil.
local function whole_copies(extras, before, after, from)
  local tag = after.capabilities_tag
  if #after.rejected == 0 or not tag or before.capabilities_tag ~= tag then return nil end
  if before.except_orgs or from:sub(-#tag) ~= tag then return nil end
  local was_whole, in_doubt, whole = extras.whole_copies or {}, {}, {}
  for _, old in ipairs(before.rejected) do in_doubt[old.zone_id] = not was_whole[old.zone_id] end
  for _, rejection in ipairs(after.rejected) do
    if not in_doubt[rejection.zone_id] then whole[rejection.zone_id] = true end
  end
  return next(whole) and whole or nil
end

local function store_report(node, extras, report)
  stored_reports = stored_reports or read_for_batch(reports)
  local before = stored_reports[node] and decode_report(stored_reports[node]) or NO_REPORT
  local after = decode_report(report)
  stored_reports[node] = report
  add_pair(report_writes, node, report)

  if after.applied == '' then
    -- A node that clears its cursor may well go on serving it, so its optional state keeps it.
    if before.applied ~= '' and before ~= NO_REPORT then
      local is_whole = #before.rejected == 0 and not before.except_orgs
      extras.cleared_cursor, extras.cleared_at = is_whole and before.applied or UNKNOWN, now
    end
    return
  end

  local from = extras.cleared_cursor or before.applied
  if extras.cleared_cursor then extras.cleared_cursor, extras.cleared_at = nil, nil end
  extras.whole_copies = whole_copies(extras, before, after, from)
  local ended = ended_rejections(before, after)
  if from == after.applied and ended == '' then return end
  confirmation_lines[#confirmation_lines + 1] = node .. ' ' .. from .. ' ' .. after.applied .. ' ' .. ended
end

local function flag_clone(extras, until_clock)
  local flagged_until = extras.cloned_until or 0
  if until_clock <= math.max(clock, flagged_until) then return end
  if flagged_until < clock then extras.cloned_at = now end
  extras.cloned_until = until_clock
end

-- False if this boot id was seen before, which means that two processes are alternating.
local function record_boot(extras, boot, last_boot, previous_boot)
  extras.switched_clock = clock
  local boots = extras.boots or {}
  if boot == previous_boot then return false end
  for _, earlier in ipairs(boots) do
    if earlier == boot then return false end
  end
  boots[#boots + 1] = last_boot
  if #boots > MAX_BOOTS then table.remove(boots, 1) end
  extras.boots = boots
  return true
end

local function forget_old_boots(extras)
  if clock - (extras.switched_clock or 0) <= stopped_after_ms or clock <= (extras.cloned_until or 0) then return end
  extras.boots, extras.switched_clock, extras.cloned_at, extras.cloned_until = nil, nil, nil, nil
end

local function record(node, boot, seq, has_cursor, digest, report)
  local changed, at, last_clock, last_seq, last_digest, last_boot, previous_boot, extras_json =
    string.match(stored_heartbeats[node] or '0 0 0     ', HEARTBEAT)
  local extras = extras_json == '' and {} or cjson.decode(extras_json)

  if last_boot == boot then
    local is_lower = boot ~= '' and seq ~= '' and tonumber(seq) < (tonumber(last_seq) or 0)
    if is_lower and now - at < DUPLICATE_WINDOW_MS then return end
    if extras_json ~= '' then forget_old_boots(extras) end
  elseif stored_heartbeats[node] then
    if record_boot(extras, boot, last_boot, previous_boot) then
      restarted[#restarted + 1] = node
      -- A new process with no cursor may be a clone: distrust the node until the old one misses a poll.
      if has_cursor == '0' and last_boot ~= '' then flag_clone(extras, last_clock + between_polls_ms) end
    elseif boot ~= '' then
      flag_clone(extras, clock + stopped_after_ms)
    end
    previous_boot, changed, has_news = last_boot, batch, true
  end
  -- Readers have not trusted its report since the gap.
  if tonumber(last_clock) < gap_clock then changed, has_news = batch, true end

  if last_digest ~= digest then
    changed, has_news = batch, true
    store_report(node, extras, report)
  end
  stored_heartbeats[node] = changed .. times .. seq .. ' ' .. digest .. ' ' .. boot .. ' ' .. previous_boot
    .. ' ' .. (next(extras) and cjson.encode(extras) or '')
  add_pair(heartbeat_writes, node, stored_heartbeats[node])
  add_pair(poll_writes, batch, node)
end

for node, boot, seq, index in string.gmatch(poll_lines, '(%S+) (%S*) (%d*) (%d+)') do
  local first = FIRST_REPORT + index * REPORT_WIDTH
  record(node, boot, seq, unpack(ARGV, first, first + REPORT_WIDTH - 1))
end

local newest = state[5] + #confirmation_lines
local oldest = math.max(tonumber(state[6]), newest - ARGV[3] + 1)
redis.call('HSET', recording, 'clock_ms', clock, 'beat_at', now,
  'batches', batch, 'confirmations', newest, 'oldest', oldest)
if #poll_writes > 0 then
  redis.call('HSET', heartbeats, unpack(heartbeat_writes))
  redis.call('ZADD', polls, unpack(poll_writes))
end
if #report_writes > 0 then
  redis.call('HSET', reports, unpack(report_writes))
  redis.call('HSET', recording, 'nodes', redis.call('ZCARD', polls))
end
if #confirmation_lines > 0 then
  redis.call('XADD', confirmations, '0-' .. newest, 'at', now, 'lines', table.concat(confirmation_lines, '\n'))
  -- Trimming by id would need Redis 6.2, and Ubuntu 22.04 has 6.0.
  local expired = #redis.call('XRANGE', confirmations, '-', '0-' .. (oldest - 1), 'COUNT', 1000)
  if expired > 0 then redis.call('XTRIM', confirmations, 'MAXLEN', redis.call('XLEN', confirmations) - expired) end
end
-- Only a hint to readers, and a Redis user may have no right to the channel.
if has_news then redis.pcall('PUBLISH', ARGV[4], '') end
return { state[1] .. ' ' .. (state[8] or 0) .. ' ' .. gap_clock, batch, restarted }
