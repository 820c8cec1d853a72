-- The agent puts this before the other scripts.
local ESCAPES = { b = '\b', f = '\f', n = '\n', r = '\r', t = '\t' }

local function percent_decoded(text)
  return (text:gsub('%%(%x%x)', function(code) return string.char(tonumber(code, 16)) end))
end

-- Returns the string that begins at `position`, and the position after its closing quote.
local function read_string(body, position)
  local parts = {}
  while true do
    local run, mark, after = body:match('^([^"\\]*)(.?)()', position)
    parts[#parts + 1] = run
    if mark ~= '\\' then return table.concat(parts), after end
    local code, letter = body:match('^u(%x%x%x%x)', after), body:sub(after, after)
    parts[#parts + 1] = code and utf8.char(tonumber(code, 16)) or ESCAPES[letter] or letter
    position = math.min(after + (code and 5 or 1), #body + 1)
  end
end

-- Whether a text from between two strings has only what JSON may have there.
local function is_json_syntax(text)
  local without_words = text:gsub('true', ''):gsub('false', ''):gsub('null', '')
  return not without_words:find('[^%s%d{}%[%]:,.eE+-]')
end

-- Calls `use` with each string of the JSON, decoded, and whether it is a name.
-- Whatever else in it is not JSON counts as a string too. `use_between` gets all that is no string.
local function for_each_json_text(body, use, use_between)
  local position = 1
  while position <= #body do
    local between, after = body:match('^([^"]*)"?()', position)
    if not is_json_syntax(between) then use(between) end
    if use_between then use_between(between) end
    local text
    text, position = read_string(body, after)
    use(text, body:find('^%s*:', position))
  end
end
