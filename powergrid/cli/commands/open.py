"""`powergrid open`: a saved game in the window."""

import argparse
from pathlib import Path

from powergrid.cli import BAD_INPUT, Commands, complain


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "open",
        help="open a saved game in the window",
        description="Open a saved game or a record in the window.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from powergrid.history.record import IllegalMove, read_record

    status = 0
    try:
        read_record(args.file)
    except IllegalMove as fault:  # the window offers the game up to that move
        complain(fault)
        status = BAD_INPUT

    from powergrid.ui.launch import open_menu

    return open_menu(lambda app: app.open_game(args.file)) or status
