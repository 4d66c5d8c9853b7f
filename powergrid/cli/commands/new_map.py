"""`powergrid new-map`: a map to start from in Tiled."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from powergrid.cli import Commands


def register(commands: "Commands") -> None:
    parser = commands.add_parser(
        "new-map",
        help="start a map for Tiled",
        description="Write a small playable map, or a copy of one, with a Tiled project beside it.",
    )
    parser.add_argument("path", metavar="PATH", type=Path, help="the new .tmx file")
    parser.add_argument("--from", dest="source", metavar="MAP", help="copy this map")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from powergrid import folders
    from powergrid.maps.catalogue import find_map
    from powergrid.maps.starter import PROJECT, new_map

    path = new_map(args.path, None if args.source is None else find_map(args.source).path)
    print(f"Wrote {path}")
    print(f"In Tiled, open the project {path.with_name(PROJECT)} and then the map.")
    print(f"Maps in {folders.user_maps()} are offered when a game is set up.")
    return 0
