"""Show a map as the game draws it, and read it again whenever it is saved."""

import argparse

from powergrid.cli import open_window
from powergrid.maps.catalogue import find_map, inspect_entry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="MAP", help="a map's name, or a .tmx or .tmj file")


def run(args: argparse.Namespace) -> int:
    entry = find_map(args.map)
    if not entry.path.is_file():  # such as a folder of several maps
        inspect_entry(entry).playable()
    return open_window(lambda app: app.preview(entry))
