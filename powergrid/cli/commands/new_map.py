"""Write a map, with a Tiled project beside it: a finished board of a real place, a copy, a blank
one, or else a small island to learn on.
"""

import argparse
from pathlib import Path

from powergrid import folders
from powergrid.cli.terminal import share_done
from powergrid.maps import starter
from powergrid.maps.catalogue import find_map
from powergrid.maps.values import tidy
from powergrid.message import BadInput


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", type=Path, help="the new .tmx file")
    source = parser.add_mutually_exclusive_group().add_argument
    source("--place", metavar="TEXT", help='a country, a state or a town; or several, as "A+B"')
    source("--from-csv", metavar="FILE", type=Path, help="a table of name, and lat, lon, region")
    source("--from", dest="source", metavar="MAP", help="copy this map")
    source("--blank", action="store_true", help="the layers, with nothing drawn")
    option = parser.add_argument_group("a board of a place").add_argument
    option("--radius", metavar="KM", type=float, help="around a town (default: as needed)")
    option("--cities", metavar="N", type=int, help="from 14 to 140 (default: 42)")
    option("--seed", metavar="N", type=int, help="another draw (default: 0)")
    option("--untuned", action="store_true", help="skip the bot games that even out the starts")


def run(args: argparse.Namespace) -> int:
    if args.place is None and (args.radius, args.cities) != (None, None):
        raise BadInput("--radius and --cities go with --place.")
    if args.place is not None or args.from_csv:
        path = starter.target(args.path)
        path = starter.write_map(path, _generated(args, path))
    elif args.seed is not None or args.untuned:
        raise BadInput("--seed and --untuned go with --place or --from-csv.")
    elif args.blank:
        path = starter.new_blank_map(args.path)
    else:
        source = None if args.source is None else find_map(args.source).path
        path = starter.new_map(args.path, source)
    print(f"Wrote {path}")
    print(f"In Tiled, open the project {path.with_name(starter.PROJECT)} and then the map.")
    print(f"Maps in {folders.user_maps()} are offered when a game is set up.")
    return 0


def _generated(args: argparse.Namespace, path: Path) -> str:
    from powergrid.atlas import drafts
    from powergrid.host.making import tune_draft

    if args.from_csv:
        draft = drafts.from_csv(args.from_csv, tidy(path.stem), args.seed or 0)
    else:
        draft = drafts.from_place(args.place, args.radius, args.cities, args.seed or 0)
    plan = draft.plan
    for note in draft.notes:
        print(note)
    print(
        f"{plan.title}: {len(plan.cities)} cities and {len(plan.links)} links, "
        f"in the regions {', '.join(plan.regions)}.",
        flush=True,
    )
    if args.untuned:
        return draft.text
    with share_done("Evening out the starts") as progress:
        text, tuning = tune_draft(draft.text, progress)
    print(f"Costs changed to even out the starts: {len(tuning.changes)}.")
    return text
