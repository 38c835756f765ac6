std = "max"
read_globals = { love = { other_fields = true, read_only = false } }
max_line_length = 120
files["spec"] = { std = "+busted" }
files["lua/graze/definitions"] = { unused_args = false, unused = false }
exclude_files = { "examples/playground/level.lua" }
files["spec/system/web/main.lua"] = { globals = { "assert", "before_each", "describe", "finally", "it" } }
