"""One spelling of moves and of rules, for records, maps, commands and bots."""
