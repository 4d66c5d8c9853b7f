"""One module per command, each with `register(commands)`, which sets `run` as a default."""

#: The modules, in the order of `--help`. A bundle has no folder in which to look for them.
MODULES = (
    "play",
    "open",
    "host",
    "join",
    "replay",
    "screenshot",
    "players",
    "maps",
    "new_map",
    "preview",
    "check_map",
    "tune_map",
    "pack_map",
    "arena",
)
