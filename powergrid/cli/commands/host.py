"""Open a table for other computers, on your own network or VPN. The first line of output is the
invitation code. Traffic is not encrypted.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from powergrid.cli import game_options, split_seats, tell
from powergrid.history.record import read_record
from powergrid.host.match import Match
from powergrid.maps.catalogue import with_pictures
from powergrid.message import BadInput
from powergrid.net.addresses import read_address
from powergrid.net.invitation import Invitation
from powergrid.net.match import NetMatch
from powergrid.net.server import Server
from powergrid.net.unattended import run_table

_GUEST = "guest"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    game = parser.add_mutually_exclusive_group(required=True).add_argument
    game(
        "--seats",
        metavar="SEAT,SEAT,...",
        help="two to six of human, guest, a bot's level and exec:COMMAND, clockwise",
    )
    game(
        "--resume", type=Path, metavar="FILE", help="a saved game; its guests return by themselves"
    )
    game_options.add_options(parser)
    option = parser.add_argument
    option("--hide-money", action="store_true", help="show each player only their own money")
    option(
        "--bind", metavar="ADDRESS", help="listen here (default: this computer's on its network)"
    )
    option("--port", type=int, metavar="N", help="(default: a free one from 24600 to 24699)")
    option(
        "--no-window",
        action="store_true",
        help="with no human: start when the guests are in, and exit at the end",
    )


def run(args: argparse.Namespace) -> int:
    address = None if args.bind is None else read_address(args.bind)
    if args.port is not None and not 0 <= args.port <= 0xFFFF:
        raise BadInput("A port is a number up to 65535, not {n}.", n=args.port)
    start, guests = _new_game(args) if args.resume is None else _saved_game(args)
    code: Invitation | None = None

    def open_table(edition: str) -> Server:
        """A table for another edition takes the place of the first, and keeps its code."""
        nonlocal code
        server = Server(start(edition), guests, address, args.port, code)
        if code is None:
            code = server.invitation
            print(code, flush=True)
        return server

    if args.no_window:
        return _without_window(args, open_table(game_options.edition(args)))
    is_new = args.resume is None
    return game_options.play_in_window(args, lambda edition: NetMatch(open_table(edition)), is_new)


def _new_game(args: argparse.Namespace) -> tuple[game_options.Dealer, list[int]]:
    seats = split_seats(args.seats)
    guests = [n for n, seat in enumerate(seats) if seat == _GUEST]
    if not guests:
        raise BadInput("No seat is for a guest. Name at least one in --seats.")
    if args.no_window and game_options.PERSON in seats:
        raise BadInput("With --no-window no seat can be “human”. Make it a guest's.")
    bots = [None if seat in (_GUEST, game_options.PERSON) else seat for seat in seats]
    return game_options.dealer(args, bots, args.hide_money), guests


def _saved_game(args: argparse.Namespace) -> tuple[game_options.Dealer, list[int]]:
    """Of the people of a game that was never hosted, the first stays at the window."""
    if args.hide_money or args.house_rules or (args.map, args.rules, args.seed) != (None,) * 3:
        raise BadInput("A saved game has its own map, rules and deal. Leave those out.")
    record = read_record(args.resume)
    record = replace(record, map=with_pictures(record.map))
    people = [seat for seat, player in enumerate(record.players) if player.bot is None]
    guests = [*record.remote, *people] if args.no_window else list(record.remote) or people[1:]
    return lambda _edition: Match.resume(record), guests


def _without_window(args: argparse.Namespace, server: Server) -> int:
    with closing(server):
        ending = run_table(server, tell)
    if server.file.failure:
        raise BadInput(server.file.failure)
    print(json.dumps({**(ending.result or {}), "file": str(server.file.path or args.resume)}))
    return 0
