"""Write one zip file with a map and its images, tilesets and templates."""

import argparse
from pathlib import Path

from powergrid.cli import warn
from powergrid.files import about
from powergrid.maps.catalogue import find_map
from powergrid.maps.packing import pack_map


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("map", metavar="MAP", help="a map's name, or a .tmx, .tmj or .zip file")
    option("-o", "--output", required=True, type=Path, metavar="OUT.zip", help="the pack to write")
    option("--author", metavar="NAME", help='in place of the map property "author"')
    option("--description", metavar="TEXT", help='in place of the map property "description"')


def run(args: argparse.Namespace) -> int:
    source = find_map(args.map).path
    pack = pack_map(source, args.output, args.author, args.description)
    for warning in pack.warnings:
        warn(about(source, warning))
    print(f"Wrote {pack.path}, with {', '.join(pack.files)}")
    print("To play it, drop it on the game's window or give it to any command as the map.")
    return 0
