"""Start a game at once."""

import argparse

from powergrid.cli import game_options, split_seats


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seats",
        default="human,normal,normal,normal",
        metavar="SEAT,SEAT,...",
        help="two to six of human, easy, normal, hard, expert, master and exec:COMMAND, clockwise "
        "(default: %(default)s)",
    )
    game_options.add_options(parser)


def run(args: argparse.Namespace) -> int:
    bots = [None if seat == game_options.PERSON else seat for seat in split_seats(args.seats)]
    return game_options.play_in_window(args, game_options.dealer(args, bots))
