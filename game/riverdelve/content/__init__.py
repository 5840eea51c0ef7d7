"""The built-in data and the mods, read into what the rules and the screens use."""
