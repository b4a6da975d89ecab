-- store/value.rs has the layout of a value. A head is a new value's first 13 bytes.
local key, operation, now, ttl = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[3]

local function expiry_of(value)
  return (struct.unpack('>i8', value))
end

-- Only a store that is not yet migrated has values with no checksums.
local function is_bare(value)
  return string.byte(value, 9) == 1
end

if operation == 'prolong' then
  local held, head = redis.call('GETRANGE', key, 0, 8), ARGV[4]
  if #held < 9 or expiry_of(held) <= now then return 0 end
  if expiry_of(held) < expiry_of(head) then
    redis.call('PEXPIRE', key, ttl)
    redis.call('SETRANGE', key, 0, is_bare(held) and string.sub(head, 1, 8) or head)
  end
  return 1
end

-- The operation 'swap' or 'swap_past_cap'. `expected` is '+' and then a record's bytes, and `new` is a
-- whole value. Either is empty for no record.
local expected, new = ARGV[4], ARGV[5]
local held, current = redis.call('GET', key), ''
if held and #held >= 9 and expiry_of(held) > now then
  current = '+' .. string.sub(held, is_bare(held) and 9 or 22)
end
if current ~= expected then
  -- No two writes have the same value. So if `new` is there, this swap was sent twice and has landed.
  return held == new and 1 or 0
end
if new == '' then
  redis.call('DEL', key)
  return 1
end
-- At maxmemory, Redis lets a script go on once it has written anything. So games in play go on.
-- That write must not delete the key: while its slot is moving, it could not be made again.
if held or operation == 'swap_past_cap' then redis.call('PEXPIRE', key, ttl) end
redis.call('SET', key, new, 'PX', ttl)
return 1
