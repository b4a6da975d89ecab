-- Sends each request of a file once. They are split by NUL. A connection then falls silent.

local requests, sent = {}, 0

function init(arguments)
  local plan = assert(io.open(arguments[1], "rb")):read("*a")
  -- wrk takes the first request only to check it.
  requests[1] = wrk.format("GET", "/healthz")
  for request in plan:gmatch("[^%z]+") do
    requests[#requests + 1] = request
  end
  -- A collection among a million strings would count as the server's pause.
  collectgarbage("collect")
  collectgarbage("stop")
end

function request()
  sent = sent + 1
  return requests[sent] or ""
end

function done(summary, latency)
  print("figures", latency:percentile(99), latency.max, summary.bytes / summary.requests)
end
