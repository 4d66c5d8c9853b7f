"""Write a copy of a map with a few link costs changed, so that bots win about equally often from
every region, and try it on fresh games.
"""

import argparse
import json
from itertools import groupby
from pathlib import Path

import msgspec

from powergrid.cli.terminal import share_done
from powergrid.host.balance import rules_to_try
from powergrid.host.tuning import Tuning, tune
from powergrid.maps.catalogue import find_map, inspect_entry
from powergrid.maps.repricing import copy_with_costs
from powergrid.maps.starter import target
from powergrid.maps.tiled.reader import suffix_of

_GAMES = 4500
#: How far from a fair share, as a part of it, a start may be and still count as about even.
_EVEN = 0.2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("map", metavar="MAP", help="a map's name, or a .tmx or .tmj file")
    option("-o", "--output", type=Path, required=True, metavar="OUT", help="a new file")
    option(
        "--games",
        type=int,
        default=_GAMES,
        metavar="N",
        help=f"to tune on; a third as many check the result (default: {_GAMES})",
    )
    option("--players", type=int, metavar="N", help="bots in each (default: 4, if it seats 4)")
    option("--seed", type=int, default=0, metavar="N", help="fixes the games (default: 0)")
    option("--json", action="store_true", help="report in JSON")


def run(args: argparse.Namespace) -> int:
    report = inspect_entry(find_map(args.map))
    map = report.playable()
    rules, path = rules_to_try(map, args.players), target(args.output, suffix_of(report.path))
    with share_done("Playing") as progress:
        tuning = tune(map.board, rules, args.games, args.games // 3, args.seed, progress)
    copy_with_costs(report.path, tuning.board, path)
    if args.json:
        changes = [
            {"from": link.a, "to": link.b, "was": link.cost, "cost": cost, "region": region}
            for link, cost, region in tuning.changes
        ]
        balance = msgspec.to_builtins({"before": tuning.before, "after": tuning.after})
        print(json.dumps({"path": str(path), "changes": changes, **balance}))
    else:
        _show_changes(tuning)
        _show_check(tuning)
        print(f"Wrote {path}")
    return 0


def _show_changes(tuning: Tuning) -> None:
    if not tuning.changes:
        print("No change of a cost would make the starts fairer.")
    changes = sorted(tuning.changes, key=lambda c: (c.region, c.cost < c.link.cost))
    for (region, cheaper), group in groupby(changes, lambda c: (c.region, c.cost < c.link.cost)):
        aim = "help" if cheaper else "hold back"
        print(f"To {aim} players who start in {region}, who often pay these:")
        for link, cost, _ in group:
            print(f"  {link.a} - {link.b}: {link.cost} -> {cost}")


def _show_check(tuning: Tuning) -> None:
    before, after = tuning.before, tuning.after
    assert after
    fair, width = 1 / after.players, max(len(start.region) for start in after.regions)
    print(f"\nWins by start, in {before.games} games before and {after.games} fresh ones after:")
    for old, new in zip(before.regions, after.regions, strict=True):
        low, high = new.interval
        shares = f"{old.share:4.0%} -> {new.share:3.0%}  ({low:.0%} - {high:.0%})"
        print(f"  {new.region:{width}} {shares if new.starts else ' nobody can start here'}")
    print(f"A fair share is {fair:.0%}. The brackets are 95% intervals.")
    uneven = [s.region for s in after.regions if s.starts and abs(s.share / fair - 1) > _EVEN]
    if uneven:
        print(f"Still uneven: {', '.join(uneven)}. Tune the copy again, or change its links.")
