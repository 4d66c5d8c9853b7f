"""A module for each command, with `add_arguments(parser)` and `run(args)`.

Its docstring is the description that `--help` gives.
"""

#: In the order of `--help`, each with its line there. Only the one that is run is imported.
COMMANDS = {
    "play": "start a game at once",
    "open": "open a saved game in the window",
    "host": "open a table for other computers",
    "join": "take a guest's seat at another computer's table",
    "replay": "replay game records through the rules",
    "screenshot": "draw the game screen of a record, with no display",
    "players": "list the people who have played here",
    "maps": "list the maps",
    "new-map": "start a map for Tiled",
    "preview": "show a map and its faults, live, while you edit it",
    "check-map": "list every fault of a map, or describe it",
    "tune-map": "change a few link costs so that the starts are fairer",
    "pack-map": "put a map and its pictures into one file",
    "arena": "play bots against each other",
}
