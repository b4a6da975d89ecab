-- A leaderboard is a sorted set. A score is its points times 2^32, plus its tiebreak.
local key, operation = KEYS[1], ARGV[1]

if operation == 'set' then
  local member, score, ttl = ARGV[2], ARGV[3], ARGV[4]
  if score == '' then
    redis.call('ZREM', key, member)
  else
    -- The first PEXPIRE lets the script write at maxmemory, as in records.lua. The second gives a new
    -- set its expiry.
    redis.call('PEXPIRE', key, ttl)
    redis.call('ZADD', key, score, member)
    redis.call('PEXPIRE', key, ttl)
  end
  return {}
end

if operation == 'place' then
  return {redis.call('ZRANK', key, ARGV[2]), redis.call('ZCARD', key)}
end

-- Redis orders equal scores by their members' bytes. Lua's own `>` follows the locale.
local function is_later(member, other)
  for at = 1, #member do
    if member:byte(at) ~= other:byte(at) then return member:byte(at) > other:byte(at) end
  end
  return false
end

-- The members that follow one with this score, who may have left. A tie can hold the whole set, so
-- the place is found by halving it.
if operation == 'after' then
  local member, score, count = ARGV[2], ARGV[3], tonumber(ARGV[4])
  local low, high = redis.call('ZCOUNT', key, '-inf', '(' .. score), redis.call('ZCOUNT', key, '-inf', score)
  while low < high do
    local middle = math.floor((low + high) / 2)
    if is_later(redis.call('ZRANGE', key, middle, middle)[1], member) then high = middle else low = middle + 1 end
  end
  return count > 0 and redis.call('ZRANGE', key, low, low + count - 1, 'WITHSCORES') or {}
end

-- The operation 'count': how many members have each number of points, as points, count, points, count.
local counts, from = {}, 0
while true do
  local first = redis.call('ZRANGEBYSCORE', key, string.format('%.0f', from), '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
  if #first == 0 then return counts end
  local points = math.floor(tonumber(first[2]) / 2 ^ 32)
  from = (points + 1) * 2 ^ 32
  table.insert(counts, points)
  table.insert(counts, redis.call('ZCOUNT', key, first[2], string.format('(%.0f', from)))
end
