-- Reads one page of what has been recorded since the reader's last read. Pages end between batches.
-- ARGV: last batch read, last batch of the reader's previous complete read, last confirmation read,
--   page size.
-- Returns a `StoredPage` (stored.ts), or nil when the reports are lost.
if not is_intact() then return nil end
local after_batch, last_complete_read, page_size = '(' .. ARGV[1], tonumber(ARGV[2]), ARGV[4]

local epoch, since, gap_at, gap_clock, clock, batches, newest, oldest = unpack(redis.call('HMGET', recording,
  'epoch', 'since', 'gap_at', 'gap_clock', 'clock_ms', 'batches', 'confirmations', 'oldest'))

local function read_lines(key, nodes)
  return #nodes > 0 and redis.call('HMGET', key, unpack(nodes)) or {}
end

local last_batch = redis.call('ZRANGEBYSCORE', polls, after_batch, '+inf', 'WITHSCORES', 'LIMIT', page_size, 1)[2] or batches
local nodes = redis.call('ZRANGEBYSCORE', polls, after_batch, last_batch)
local node_heartbeats = read_lines(heartbeats, nodes)

local reporters = {}
for place, heartbeat in ipairs(node_heartbeats) do
  if tonumber(string.match(heartbeat, '^%d+')) > last_complete_read then reporters[#reporters + 1] = nodes[place] end
end

local first_unread = '0-' .. math.max(ARGV[3] + 1, tonumber(oldest))
local first = redis.call('XRANGE', confirmations, first_unread, '+', 'COUNT', 1)[1]
local last_sequence = first and string.sub(first[1], 3) + page_size or tonumber(newest)
local entries = first and redis.call('XRANGE', confirmations, first[1], '0-' .. last_sequence) or {}

local is_last = tonumber(last_batch) == tonumber(batches) and last_sequence >= tonumber(newest)
return {
  { epoch, since, gap_at or '0', gap_clock or '0', clock, oldest, last_batch, is_last and 1 or 0 },
  nodes, table.concat(node_heartbeats, '\n'),
  table.concat(reporters, '\n'), table.concat(read_lines(reports, reporters), '\n'),
  entries,
}
