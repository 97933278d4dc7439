-- Runs before each script. It takes away what reaches outside, keeps errors of the caps from being
-- caught, and makes repeatable what Lua leaves to chance.

---@type fun(text: string), fun(is_out_of_memory: boolean), fun(steps: number), function
local write, check_caps, spend, spend_on_search = ...

local raw_next, raw_pcall, raw_tostring, raw_setmetatable = next, pcall, tostring, setmetatable
local error, getmetatable, rawget, select, type = error, getmetatable, rawget, select, type
local concat, sort, find, randomseed = table.concat, table.sort, string.find, math.randomseed

for _, name in ipairs({ "collectgarbage", "dofile", "load", "loadfile", "warn" }) do
  _G[name] = nil
end
rawset(string, "dump", nil)

---@param ok boolean
---@param ... any
---@return boolean, any ...
local function unless_capped(ok, ...)
  if not ok then
    local cause = ...
    check_caps(cause == "not enough memory"
      or (type(cause) == "userdata" and find(raw_tostring(cause), "not enough memory") ~= nil))
  end
  return ok, ...
end

---@param catcher function
---@return function
local function guarded(catcher)
  return function(...)
    return unless_capped(catcher(...))
  end
end

local pcall = guarded(raw_pcall)
rawset(_G, "pcall", pcall)
rawset(coroutine, "resume", guarded(coroutine.resume))
rawset(coroutine, "close", guarded(coroutine.close))

-- Lua counts no instructions in a handler for an error of the counter, so it is called afterwards.
---@param handler function
---@param ok boolean
---@param ... any
---@return boolean, any ...
local function handled(handler, ok, ...)
  if ok then
    return true, ...
  end
  return false, (select(2, pcall(handler, (...))))
end

rawset(_G, "xpcall", function(body, handler, ...)
  return handled(handler, pcall(body, ...))
end)

-- Nor does it count any in a finalizer.
rawset(_G, "setmetatable", function(subject, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then
    error("setmetatable: __gc is not available", 2)
  end
  return raw_setmetatable(subject, metatable)
end)

-- Nor any inside its own functions, so those that can take without end pay first.
local match, gmatch, gsub, rep = string.match, string.gmatch, string.gsub, string.rep
local insert, remove, move, tonumber = table.insert, table.remove, table.move, tonumber
local PLAIN, FIRST, EVERY = 0, 1, 2
local IS_TEXT = { string = true, number = true }

---@param kind integer
---@param text any
---@param pattern any
---@param start any
local function pay_for_search(kind, text, pattern, start)
  if IS_TEXT[type(text)] and IS_TEXT[type(pattern)] then
    spend_on_search(text, pattern, kind, tonumber(start) or 1)
  end
end

rawset(string, "find", function(text, pattern, start, is_plain)
  pay_for_search(is_plain and PLAIN or FIRST, text, pattern, start)
  return find(text, pattern, start, is_plain)
end)
rawset(string, "match", function(text, pattern, start)
  pay_for_search(FIRST, text, pattern, start)
  return match(text, pattern, start)
end)
rawset(string, "gmatch", function(text, pattern, start)
  pay_for_search(EVERY, text, pattern, start)
  return gmatch(text, pattern, start)
end)
rawset(string, "gsub", function(text, pattern, with, count)
  pay_for_search(count == 1 and FIRST or EVERY, text, pattern)
  return gsub(text, pattern, with, count)
end)
rawset(string, "rep", function(text, count, separator)
  spend(text == "" and tonumber(count) or 0)
  return rep(text, count, separator)
end)

---@param list any
---@param place any
local function pay_for_shift(list, place)
  if type(list) == "table" and tonumber(place) then
    spend(#list - place)
  end
end

rawset(table, "insert", function(list, ...)
  if select("#", ...) == 2 then
    pay_for_shift(list, (...))
  end
  return insert(list, ...)
end)
rawset(table, "remove", function(list, place)
  pay_for_shift(list, place)
  return remove(list, place)
end)
rawset(table, "move", function(list, first, last, ...)
  spend((tonumber(last) or 0) - (tonumber(first) or 0) * 1.0)
  return move(list, first, last, ...)
end)

randomseed(0)
rawset(math, "randomseed", function(first, second)
  return randomseed(first or 0, second or 0)
end)

---@type table<any, integer>
local serials = raw_setmetatable({}, { __mode = "k" })
local last_serial = 0

-- It stands in for an address.
---@param value any
---@return integer
local function serial(value)
  if not serials[value] then
    last_serial = last_serial + 1
    serials[value] = last_serial
  end
  return serials[value]
end

---@type table<string, integer>
local RANKS = { number = 1, string = 2, boolean = 3 }

---@param value any
---@param name string
---@return any
local function metafield(value, name)
  local metatable = getmetatable(value)
  return type(metatable) == "table" and rawget(metatable, name) or nil
end

---@param value any
---@return string
local function describe(value)
  if value == nil or RANKS[type(value)] or metafield(value, "__tostring") then
    return raw_tostring(value)
  end
  return type(value) .. ": " .. serial(value)
end
rawset(_G, "tostring", describe)

---@param a any
---@param b any
---@return boolean
local function is_before(a, b)
  local rank_a, rank_b = RANKS[type(a)] or 4, RANKS[type(b)] or 4
  if rank_a ~= rank_b then
    return rank_a < rank_b
  elseif rank_a == 3 then
    return b and not a
  elseif rank_a == 4 then
    return serial(a) < serial(b)
  end
  return a < b
end

-- Lua's own order of keys changes from run to run.
---@param subject table
---@param after any
---@return any, any
local function next_in_order(subject, after)
  local found = nil
  for key in raw_next, subject do
    if (after == nil or is_before(after, key)) and (found == nil or is_before(key, found)) then
      found = key
    end
  end
  if found == nil then
    return nil
  end
  return found, rawget(subject, found)
end
rawset(_G, "next", next_in_order)

---@param subject table
---@return function, table, any
local function pairs_in_order(subject)
  local own = metafield(subject, "__pairs")
  if own then
    return own(subject)
  elseif type(subject) ~= "table" then
    error("bad argument #1 to 'pairs' (table expected, got " .. type(subject) .. ")", 2)
  end
  local keys, count, kind, is_mixed = {}, 0, nil, false
  for key in raw_next, subject do
    count = count + 1
    keys[count] = key
    kind = kind or type(key)
    is_mixed = is_mixed or type(key) ~= kind
  end
  -- Comparing without a function costs no instructions.
  sort(keys, (is_mixed or (RANKS[kind or "number"] or 4) > 2) and is_before or nil)
  local place = 0
  return function()
    while place < count do
      place = place + 1
      local value = rawget(subject, keys[place])
      if value ~= nil then
        return keys[place], value
      end
    end
    return nil
  end, subject, nil
end
rawset(_G, "pairs", pairs_in_order)

---@param spell fun(value: any, depth: integer): string
---@return fun(...: any)
local function printer(spell)
  return function(...)
    local parts = { ... }
    for index = 1, select("#", ...) do
      parts[index] = spell(parts[index], 0)
    end
    write(concat(parts, "\t"))
  end
end
rawset(_G, "print", printer(describe))

---@param value any
---@param depth integer
---@return string
local function with_contents(value, depth)
  if type(value) ~= "table" or depth > 3 or metafield(value, "__tostring") then
    return describe(value)
  end
  local parts = {}
  for key, member in pairs_in_order(value) do
    parts[#parts + 1] = (key == #parts + 1 and "" or describe(key) .. " = ") .. with_contents(member, depth + 1)
  end
  return "{" .. concat(parts, ", ") .. "}"
end

---@param body fun(...: any): boolean, any
---@param owner table
---@return fun(...: any): any
local function raising(body, owner)
  -- An object's handle is numbered when it is made, so that it has its place among keys.
  serial(owner)
  return function(...)
    local ok, value = body(...)
    if not ok then
      error(value, 2)
    end
    return value
  end
end

return { raising = raising, show = printer(with_contents) }
