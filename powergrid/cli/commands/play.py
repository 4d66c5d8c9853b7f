"""`powergrid play`: a game at once."""

import argparse
from typing import TYPE_CHECKING

from powergrid.cli import Commands, game_options, split_seats

if TYPE_CHECKING:
    from powergrid.ui.shell import Shell


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "play", help="start a game at once", description="Start a game at once."
    )
    parser.add_argument(
        "--seats",
        default="human,normal,normal,normal",
        metavar="SEAT,SEAT,...",
        help="two to six of human, easy, normal, hard, expert, master and exec:COMMAND, clockwise "
        "(default: %(default)s)",
    )
    game_options.add_options(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    bots = [None if seat == game_options.PERSON else seat for seat in split_seats(args.seats)]
    start = game_options.dealer(args, bots)

    from powergrid.ui.launch import open_menu

    def begin(app: "Shell") -> None:
        from powergrid.ui.dialogs.edition_offer import offer_edition

        app.go.play(lambda: start(game_options.edition(args)))
        if args.rules is None:
            offer_edition(app, start)

    return open_menu(begin)
