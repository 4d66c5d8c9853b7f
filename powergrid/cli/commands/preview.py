"""`powergrid preview`: a map as the game draws it, kept up to date while it is edited."""

import argparse

from powergrid.cli import Commands


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "preview",
        help="show a map and its faults, live, while you edit it",
        description="Show a map as the game draws it, and read it again whenever it is saved.",
    )
    parser.add_argument("map", metavar="MAP", help="a map's name, or a .tmx or .tmj file")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from powergrid.maps.catalogue import find_map, inspect_entry

    entry = find_map(args.map)
    if not entry.path.is_file():  # such as a folder of several maps
        inspect_entry(entry).playable()

    from powergrid.ui.launch import open_menu

    return open_menu(lambda app: app.preview(entry))
