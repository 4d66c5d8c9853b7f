"""Open a saved game or a record in the window."""

import argparse
from pathlib import Path

from powergrid.cli import BAD_INPUT, complain, open_window
from powergrid.history.record import IllegalMove, read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    status = 0
    try:
        read_record(args.file)
    except IllegalMove as fault:  # the window offers the game up to that move
        complain(fault)
        status = BAD_INPUT
    return open_window(lambda app: app.open_game(args.file)) or status
