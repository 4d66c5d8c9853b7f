"""The command that makes the bots' weights."""

import argparse
import json
import multiprocessing
import os
from pathlib import Path

from rich.progress import track

from powergrid.bots.heuristic.style import NAMES, STYLES_FILE, UNTUNED, tuned
from powergrid.bots.training import tuning
from powergrid.maps.catalogue import load_map
from powergrid.rules import Board

_MAPS = ("germany", "usa")


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser(prog="python -m powergrid.bots.training", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    style = commands.add_parser("style", help="tune the heuristic for one kind of table")
    style.add_argument("kind", choices=tuning.TABLES)
    style.add_argument("--start", choices=["untuned", *tuning.TABLES], help="default: the kind")
    style.add_argument("--games", type=int, default=80_000)
    style.add_argument("--rate", type=float, default=8, help="the size of the first steps")
    network = commands.add_parser("network", help="play games, and fit the network to them")
    network.add_argument("--games", type=int, default=200_000)
    network.add_argument("--epochs", type=int, default=6)
    for command in style, network:
        command.add_argument("-o", "--output", type=Path, help="default: the bots' own file")
    args = parser.parse_args()

    boards = [load_map(name).board for name in _MAPS]
    with multiprocessing.get_context("spawn").Pool() as pool:
        (_tune if args.command == "style" else _learn)(args, boards, pool.imap)


def _tune(args: argparse.Namespace, boards: list[Board], mapper: tuning.Mapper) -> None:
    start = UNTUNED if args.start == "untuned" else tuned(args.start or args.kind)
    guesses = tuning.tune(boards, args.kind, start, args.games, args.rate, mapper)
    *_, vector = track(guesses, "Tuning", total=tuning.generations(args.games))
    styles = json.loads(STYLES_FILE.read_text(encoding="utf-8"))
    styles[args.kind] = {name: round(x, 3) for name, x in zip(NAMES, vector, strict=True)}
    (args.output or STYLES_FILE).write_text(json.dumps(styles, indent=1) + "\n", encoding="utf-8")


def _learn(args: argparse.Namespace, boards: list[Board], mapper: tuning.Mapper) -> None:
    import numpy as np  # after the number of its threads is set

    from powergrid.bots.search.network import NETWORK_FILE
    from powergrid.bots.training import learning, selfplay

    tasks = [(boards, seed) for seed in range(max(2, args.games // selfplay.GAMES_IN_BATCH))]
    batches = list(track(mapper(selfplay.play_batch, tasks), "Playing", total=len(tasks)))
    held_out = max(1, len(batches) // 50)
    networks = learning.learn(learning.merged(batches[held_out:]), args.epochs)
    *_, network = track(networks, "Learning", total=args.epochs)
    for games in learning.merged(batches[:held_out]):
        seats, loss = games.wins.shape[1], learning.log_loss(network, games)
        print(
            f"{seats} seats: log loss {loss:.3f} on fresh games; guessing gives {np.log(seats):.3f}"
        )
    np.savez_compressed(args.output or NETWORK_FILE, **network._asdict())


if __name__ == "__main__":
    main()
