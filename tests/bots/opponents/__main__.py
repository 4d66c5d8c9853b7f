"""Plays a level against three copies of each opponent. Parity is 25%.

python -m tests.bots.opponents LEVEL MAP GAMES [SEED] [--jobs N] [--effort X] [--only NAME]
"""

import argparse

import powergrid
from tests.bots.opponents import OPPONENTS


def main() -> None:
    styles = {style.__name__: style for style in OPPONENTS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("level")
    parser.add_argument("map")
    parser.add_argument("games", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0)
    parser.add_argument("--only", choices=styles)
    args = parser.parse_args()
    for name in [args.only] if args.only else styles:
        try:
            standings = powergrid.arena(
                [args.level, *(styles[name]() for _ in range(3))],
                map=args.map,
                games=args.games,
                seed=args.seed,
                jobs=args.jobs,
                effort=args.effort,
            )
        except powergrid.BadInput as error:
            parser.error(str(error))
        level = standings.bots[0]
        low, high = level.interval
        print(
            f"{args.level} against three of {name} on {args.map}: {level.wins:g} wins in "
            f"{standings.games} games, {level.share:.1%} ({low:.1%} to {high:.1%})",
            flush=True,
        )


if __name__ == "__main__":
    main()
