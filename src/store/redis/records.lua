-- A value is its expiry in milliseconds, as eight big-endian bytes, and then the record.
-- ARGV: operation, now, the new expiry's eight bytes, its time to live, then the operation's own.
local key, operation, now, expiry, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4]

local function expiry_of(value)
  return (struct.unpack('>i8', value))
end

if operation == 'prolong' then
  local held = redis.call('GETRANGE', key, 0, 7)
  if #held < 8 or expiry_of(held) <= now then return 0 end
  if expiry_of(held) < expiry_of(expiry) then
    redis.call('PEXPIRE', key, ttl)
    redis.call('SETRANGE', key, 0, expiry)
  end
  return 1
end

-- A swap. `expected` and `new` are empty for no record, and else a marker byte and the record.
local expected, new, is_retry = ARGV[5], ARGV[6], ARGV[7] == '1'
local held = redis.call('GET', key)
local current = held and expiry_of(held) > now and '+' .. string.sub(held, 9) or ''
if current ~= expected then
  return (is_retry and current == new) and 1 or 0
end
-- At maxmemory, Redis lets a script go on writing once it has deleted. So games in play go on.
if held then redis.call('DEL', key) end
if new ~= '' then redis.call('SET', key, expiry .. string.sub(new, 2), 'PX', ttl) end
return 1
