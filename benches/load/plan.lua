-- Sends each request in a file once, and then sends nothing more. The requests are split by NUL.

local requests, sent = {}, 0

function init(arguments)
  local plan = assert(io.open(arguments[1], "rb")):read("*a")
  -- wrk takes the first request only to check it.
  requests[1] = wrk.format("GET", "/healthz")
  for request in plan:gmatch("[^%z]+") do
    requests[#requests + 1] = request
  end
  -- Collecting garbage among a million strings would be measured as a pause of the server.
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
