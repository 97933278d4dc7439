std = "lua54"
max_line_length = 120
read_globals = { "gameObject", "input" }
globals = { "init", "update", "onAnimationFinished", "onTriggerEnter" }
-- A callback names what it is given, whether it needs that or not.
unused_args = false
files["assets/playtest/api.lua"] = { globals = { "gameObject", "input" } }
