"""Makes the bots' weights afresh. Make the styles first: the network's games use them."""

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
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.workers import Pool, all_cores

#: The styles are tuned on these. The network learns on every bundled map, most on these.
_FIRST_MAPS, _FIRST_MAPS_MORE = ("germany", "usa"), 14


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m powergrid.bots.training", description=__doc__)
    parser.add_argument("what", choices=["styles", "networks"])
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS, help="the folder to write to")
    parser.add_argument("--jobs", type=int, default=all_cores(), help="games at a time")
    parser.add_argument("--keep", type=Path, help="a folder for the run, to go on after a stop")
    args = parser.parse_args(arguments)
    if not 0 < args.scale <= 100:
        parser.error(f"--scale must be above 0 and at most 100, not {args.scale}")
    if not 0 < args.jobs <= 256:
        parser.error(f"--jobs must be from 1 to 256, not {args.jobs}")
    for folder in filter(None, (args.output, args.keep)):
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            parser.error(f"{folder} is not a folder that can be written to")

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy is imported
    from powergrid.bots.learned.network import NETWORK_FILE
    from powergrid.bots.training import exam, recipe

    boards = [load_map(name).board for name in _FIRST_MAPS]
    with Pool(operator.call, args.jobs) as pool:

        def spread(job: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
            return pool.map(partial(job, item) for item in items)

        shop = recipe.Workshop(boards, spread, args.scale, track, args.keep)
        if args.what == "styles":
            text = json.dumps(recipe.styles(shop), indent=1) + "\n"
            (args.output / STYLES_FILE.name).write_text(text, encoding="utf-8")
            return
        bundled = [load_map(entry.name).board for entry in list_maps() if entry.bundled]
        shop = shop._replace(boards=[*boards * _FIRST_MAPS_MORE, *bundled])
        for network in recipe.generations(shop):
            network.save(args.output / NETWORK_FILE.name)
        print(*exam.report(shop, network), sep="\n")


if __name__ == "__main__":
    main()
