-- A board is a sorted set. A score is its band times 2^32, plus its value.
local key, operation = KEYS[1], ARGV[1]

if operation == 'set' then
  local member, score, ttl = ARGV[2], ARGV[3], ARGV[4]
  -- Removing first also lets the script write at maxmemory.
  redis.call('ZREM', key, member)
  if score ~= '' then
    redis.call('ZADD', key, score, member)
    redis.call('PEXPIRE', key, ttl)
  end
  return {}
end

-- The size of each band that has members, as band, size, band, size.
local bands, from = {}, 0
while true do
  local first = redis.call('ZRANGEBYSCORE', key, string.format('%.0f', from), '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if #first == 0 then return bands end
  local band = math.floor(tonumber(first[2]) / 2 ^ 32)
  from = (band + 1) * 2 ^ 32
  table.insert(bands, band)
  table.insert(bands, redis.call('ZCOUNT', key, first[2], string.format('(%.0f', from)))
end
