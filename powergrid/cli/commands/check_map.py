"""`check-map`: every fault of a map, or what it holds."""

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from powergrid.cli import Commands
    from powergrid.maps.layout import Map


def register(commands: "Commands") -> None:
    summary = "list every fault of a map, or describe it"
    parser = commands.add_parser("check-map", help=summary, description=summary.capitalize() + ".")
    parser.add_argument("map", metavar="MAP", help="a map's name, or a .tmx or .tmj file")
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from powergrid.maps.catalogue import find_map, inspect_entry
    from powergrid.maps.report import in_file

    report = inspect_entry(find_map(args.map))
    for warning in report.warnings:
        print(f"powergrid: warning: {in_file(report.path, warning.message)}", file=sys.stderr)
    print(json.dumps(_description(report.playable())))
    return 0


def _description(map: "Map") -> dict[str, Any]:
    from powergrid.rules import player_counts

    board = map.board
    return {
        "title": board.title,
        "regions": board.regions,
        "cities": dict(board.cities),
        "links": board.links,
        "players": player_counts(board),
    }
