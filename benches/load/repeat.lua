-- Sends one request again and again.

local only

function init(arguments)
  only = arguments[1]
end

function request()
  return only
end
