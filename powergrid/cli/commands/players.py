"""List the people who have finished a game here, the best rated first."""

import argparse
import json

from powergrid.career.people import Household
from powergrid.career.ratings import LEVEL_RATINGS
from powergrid.cli import warn


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="as JSON")


def run(args: argparse.Namespace) -> int:
    household = Household.load()
    for warning in household.warnings:
        warn(warning)
    rows = [
        {
            "name": person.name,
            "games": len(person.outings),
            "wins": person.wins,
            "rating": person.rating,
            "rated_games": person.rated_games,
            "provisional": person.skill.provisional,
        }
        for person in household.people
    ]
    if args.json:
        print(json.dumps(rows, indent=1))
    elif not rows:
        print("Nobody has finished a game here yet.")
    else:
        print("Rating   Games   Wins  Name")
        for row in rows:
            doubt = "?" if row["provisional"] else " "
            print(f"{row['rating']:>6}{doubt} {row['games']:>6} {row['wins']:>6}  {row['name']}")
        levels = ", ".join(f"{level} {rating}" for level, rating in LEVEL_RATINGS.items())
        print(f"\n? marks a provisional rating. The levels: {levels}.")
    return 0
