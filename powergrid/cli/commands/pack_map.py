"""`powergrid pack-map`: a map and all that it uses in one file, to send to someone."""

import argparse
from pathlib import Path

from powergrid.cli import Commands, warn
from powergrid.files import about


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "pack-map",
        help="put a map and its pictures into one file",
        description="Write one zip file with a map and its images, tilesets and templates.",
    )
    option = parser.add_argument
    option("map", metavar="MAP", help="a map's name, or a .tmx, .tmj or .zip file")
    option("-o", "--output", required=True, type=Path, metavar="OUT.zip", help="the pack to write")
    option("--author", metavar="NAME", help='in place of the map property "author"')
    option("--description", metavar="TEXT", help='in place of the map property "description"')
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from powergrid.maps.catalogue import find_map
    from powergrid.maps.packing import pack_map

    source = find_map(args.map).path
    pack = pack_map(source, args.output, args.author, args.description)
    for warning in pack.warnings:
        warn(about(source, warning))
    print(f"Wrote {pack.path}, with {', '.join(pack.files)}")
    print("To play it, drop it on the game's window or give it to any command as the map.")
    return 0
