"""One module per command, each with `register(commands)`, which sets `run` as a default."""
