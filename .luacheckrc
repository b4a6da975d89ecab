-- Redis runs Lua 5.1, and wrk LuaJIT. Each gives its scripts these globals.
files["src/store/redis"] = { std = "lua51", read_globals = { "redis", "struct", "KEYS", "ARGV" } }
files["benches/load"] = { std = "luajit", read_globals = { "wrk" }, globals = { "init", "request", "done" } }
max_line_length = 140
