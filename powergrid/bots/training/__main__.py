"""Makes the bots' weights afresh. Make the styles first: the networks learn from their games."""

import argparse
import json
import operator
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rich.progress import track

from powergrid.bots.heuristic.style import STYLES_FILE, WEIGHTS
from powergrid.maps.catalogue import load_map
from powergrid.workers import Pool, all_cores

_MAPS = ("germany", "usa")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m powergrid.bots.training", description=__doc__)
    parser.add_argument("what", choices=["styles", "networks"])
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS, help="the folder to write to")
    args = parser.parse_args(arguments)
    if not 0 < args.scale <= 100:
        parser.error(f"--scale must be above 0 and at most 100, not {args.scale}")
    if not (args.output.is_dir() and os.access(args.output, os.W_OK)):
        parser.error(f"{args.output} is not a folder that can be written to")

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy is imported
    from powergrid.bots.search.network import save
    from powergrid.bots.training import recipe

    boards = [load_map(name).board for name in _MAPS]
    with Pool(operator.call, all_cores()) as pool:

        def spread(job: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
            return pool.map(partial(job, item) for item in items)

        shop = recipe.Workshop(boards, spread, args.scale, track)
        if args.what == "styles":
            text = json.dumps(recipe.styles(shop), indent=1) + "\n"
            (args.output / STYLES_FILE.name).write_text(text, encoding="utf-8")
        else:
            save(recipe.networks(shop), args.output)


if __name__ == "__main__":
    main()
