-- Reads one page of what has been recorded since a reader's place.
-- ARGV: last poll read, last poll of the reader's previous complete read, last confirmation read,
--   page size.
-- Returns JSON, joined by hand since cjson writes an empty list as {}; nil when nothing is recorded.
local recording, polls, sightings, reports, confirmations = unpack(KEYS)

local state = redis.call('HMGET', recording, 'epoch', 'since', 'clock_ms')
if not state[1] then return nil end

local poll_rows = {}
local nodes = redis.call('ZRANGEBYSCORE', polls, '(' .. ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[4])
for place = 1, #nodes, 2 do
  local node, poll = nodes[place], nodes[place + 1]
  local sighting = redis.call('HGET', sightings, node)
  local is_changed = tonumber(string.match(sighting, '"changed":(%d+)')) > tonumber(ARGV[2])
  local report = is_changed and redis.call('HGET', reports, node) or 'null'
  poll_rows[#poll_rows + 1] = '["' .. node .. '",' .. poll .. ',' .. sighting .. ',' .. report .. ']'
end

local confirmation_rows = {}
local first_unread = '0-' .. (ARGV[3] + 1)
for _, entry in ipairs(redis.call('XRANGE', confirmations, first_unread, '+', 'COUNT', ARGV[4])) do
  local fields = entry[2]
  confirmation_rows[#confirmation_rows + 1] = string.format('[%s,"%s",%s,"%s","%s",',
    string.sub(entry[1], 3), fields[2], fields[4], fields[6], fields[8])
    .. (fields[10] == '' and '[]' or fields[10]) .. ']'
end

local oldest = redis.call('XRANGE', confirmations, '-', '+', 'COUNT', 1)[1]
return '{"recording":{"epoch":"' .. state[1] .. '","sinceMs":' .. state[2] .. ',"clockMs":' .. state[3]
  .. '},"oldestSequence":' .. (oldest and string.sub(oldest[1], 3) or 0)
  .. ',"polls":[' .. table.concat(poll_rows, ',')
  .. '],"confirmations":[' .. table.concat(confirmation_rows, ',') .. ']}'
