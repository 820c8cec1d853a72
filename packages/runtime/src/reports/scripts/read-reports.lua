-- Reads one page of what has been recorded since a reader's place.
-- ARGV: last poll read, last poll of the reader's previous complete read, last confirmation read,
--   page size.
-- Returns JSON, joined by hand since cjson writes an empty list as {}; nil when nothing is recorded.
local recording, polls, sightings, reports, confirmations = unpack(KEYS)

local state = redis.call('HMGET', recording, 'epoch', 'since', 'clock_ms')
if not state[1] then return nil end

local ranked = redis.call('ZRANGEBYSCORE', polls, '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[4])
local nodes = {}
for place = 1, #ranked, 2 do nodes[#nodes + 1] = ranked[place] end

local poll_rows = {}
local node_sightings = #nodes > 0 and redis.call('HMGET', sightings, unpack(nodes))
local last_complete_read = tonumber(ARGV[2])
for place, node in ipairs(nodes) do
  local sighting = node_sightings[place]
  local is_changed = tonumber(string.match(sighting, '"changed":(%d+)')) > last_complete_read
  local report = is_changed and redis.call('HGET', reports, node) or 'null'
  poll_rows[place] = '["' .. node .. '",' .. ranked[2 * place] .. ',' .. sighting .. ',' .. report .. ']'
end

local confirmation_rows = {}
local first_unread = '0-' .. (ARGV[3] + 1)
for _, entry in ipairs(redis.call('XRANGE', confirmations, first_unread, '+', 'COUNT', ARGV[4])) do
  local fields = entry[2]
  local cleared = fields[10] == '' and '[]' or fields[10]
  confirmation_rows[#confirmation_rows + 1] = '[' .. string.sub(entry[1], 3) .. ',"' .. fields[2] .. '",'
    .. fields[4] .. ',"' .. fields[6] .. '","' .. fields[8] .. '",' .. cleared .. ']'
end

local oldest = redis.call('XRANGE', confirmations, '-', '+', 'COUNT', 1)[1]
return '{"recording":{"epoch":"' .. state[1] .. '","sinceMs":' .. state[2] .. ',"clockMs":' .. state[3]
  .. '},"oldestSequence":' .. (oldest and string.sub(oldest[1], 3) or 0)
  .. ',"polls":[' .. table.concat(poll_rows, ',')
  .. '],"confirmations":[' .. table.concat(confirmation_rows, ',') .. ']}'
