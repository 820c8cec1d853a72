-- Puts each different name and value of the query and the body into TX.field_*, once: the rules give the same
-- text the same result wherever it stands. many-fields.ts says which rules read which of these.
--   name_*, value_*  a name, or a value with punctuation
--   plain_*          a value of words and numbers, which no decoding changes
--   batch_*          many plain values, each on a line of its own
--   digits_1         the long numbers, each on a line of its own
-- It reads the raw text because ModSecurity 3.0.9 cannot give a script its fields.
-- The agent puts MOST_FIELDS and MOST_TEXTS before this.

local NOT_PLAIN = '[^%w @._,:+\128-\255-]'
local BATCH_SIZE = 50
local SHORTEST_OVERFLOW = 5 -- 1e309
-- It starts a line, as a value does, and keeps the words of two values from reading as a phrase.
local SEPARATOR = '~\nx~\n'

local seen = { name = {}, value = {} }
local texts, plain_values, long_numbers = {}, {}, {}

local function add_number(text)
  if #text >= SHORTEST_OVERFLOW then long_numbers[#long_numbers + 1] = text end
end

local function add(kind, text)
  if text:find('^[%d.eE+-]*$') then add_number(text) end
  if seen[kind][text] or text:find('^%-?%d*%.?%d*$') then return end
  seen[kind][text] = true
  if kind == 'value' and not text:find(NOT_PLAIN) then
    plain_values[#plain_values + 1] = text
  else
    texts[#texts + 1] = { kind = kind, text = text }
  end
end

local function add_form(form)
  for field in (form or ''):gmatch('[^&]+') do
    local name, value = field:gsub('+', ' '):match('^([^=]*)=?(.*)$')
    -- The rows of a list differ in their names only by their numbers.
    add('name', (percent_decoded(name):gsub('%[%d+%]', '[0]')))
    add('value', percent_decoded(value))
  end
end

local function add_json_text(text, is_name)
  if is_name then add('name', 'json.' .. text) else add('value', text) end
end

local function add_json_between(text)
  if not is_json_syntax(text) then m.setvar('TX.is_not_json', '1') end
  for number in text:gmatch('[%d.eE+-]+') do add_number(number) end
end

local function add_json(body)
  for_each_json_text(body or '', add_json_text, add_json_between)
end

-- ModSecurity hashes a name by the sum of its bytes, and compares all names of one sum. The tail spreads the sums.
local function set_field(kind, place, text)
  m.setvar('TX.field_' .. kind:sub(1, 1) .. place .. ('z'):rep(place % 47), text)
end

local function store(text_count, plain_count)
  set_field('digits', 1, table.concat(long_numbers, '\n'))
  for place = 1, text_count do
    -- A zero byte would end the value here.
    set_field(texts[place].kind, place, (texts[place].text:gsub('\0', '%%00')))
  end
  for first = 1, plain_count, BATCH_SIZE do
    local last = math.min(first + BATCH_SIZE - 1, plain_count)
    set_field('batch', first, table.concat(plain_values, SEPARATOR, first, last))
  end
  for place = 1, plain_count do set_field('plain', place, plain_values[place]) end
end

function main()
  add_form(m.getvar('QUERY_STRING'))
  local query_texts, query_plain_values = #texts, #plain_values
  if not m.getvar('TX:is_too_large') then
    local is_json = m.getvar('REQBODY_PROCESSOR') == 'JSON' or m.getvar('TX:is_json_lines')
    local add_body = is_json and add_json or add_form
    add_body(m.getvar('REQUEST_BODY'))
  end
  if #texts > MOST_TEXTS or #plain_values > MOST_FIELDS then
    m.setvar('TX.is_too_large', '1')
    -- For a zone that lets such a body through.
    store(query_texts, query_plain_values)
  else
    store(#texts, #plain_values)
  end
  -- Last, so that after any error the rules go on to read the fields themselves.
  m.setvar('TX.is_gathered', '1')
end
