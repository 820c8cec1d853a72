-- Puts into TX.piece_* the parts of a request that an origin reads as values and ModSecurity does
-- not: the path and its segments, and the strings of JSON that is sent as a form or as text.

-- One word, number or address holds nothing for the rules that read these.
local CAN_BE_ATTACK = '[^%w_.,:@\128-\255-]'

local seen, count = {}, 0

local function add(piece)
  if seen[piece] or not piece:find(CAN_BE_ATTACK) then return end
  seen[piece], count = true, count + 1
  m.setvar('TX.piece_' .. count, (piece:gsub('\0', '')))
end

local function add_path()
  local path = m.getvar('REQUEST_URI_RAW'):match('^[^?]*')
  add(percent_decoded(path))
  for segment in path:gmatch('[^/]+') do add(percent_decoded(segment)) end
end

function main()
  add_path()
  if m.getvar('TX:is_json_as_text') then for_each_json_text(m.getvar('REQUEST_BODY'), add) end
end
