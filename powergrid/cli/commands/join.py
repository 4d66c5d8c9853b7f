"""Take a guest's seat, or return to your own, with the host's invitation code."""

import argparse
import json
from contextlib import closing

from powergrid.bots import LEVELS
from powergrid.cli import open_window, tell
from powergrid.history.record import read_record
from powergrid.message import BadInput
from powergrid.net.client import Client
from powergrid.net.invitation import Invitation
from powergrid.net.unattended import play_seat, take_seat
from powergrid.text import excerpt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("code", nargs="+", metavar="CODE", help="as the host gave it")
    option("--name", default="", help="your name at the table")
    option("--bot", metavar="LEVEL", help="a level plays, with no window; the result is JSON")


def run(args: argparse.Namespace) -> int:
    invitation = Invitation.read(" ".join(args.code))
    if args.bot is not None:
        return _as_bot(invitation, args.name, args.bot.strip().lower())
    with closing(Client(invitation, args.name)) as client:
        match = take_seat(client, tell)
        return open_window(lambda app: app.go.play(lambda: match))


def _as_bot(invitation: Invitation, name: str, level: str) -> int:
    if level not in LEVELS:
        raise BadInput(
            "There is no level called “{name}”. Choose from {levels}.",
            name=excerpt(level, 60),
            levels=", ".join(LEVELS),
        )
    with closing(Client(invitation, name, person=False)) as client:
        path = client.ticket.save_path
        try:
            play_seat(take_seat(client, tell), level, tell)
        except BadInput:
            if not path.exists():  # or else it had played to the end, and the host has left
                raise
    if client.file.failure:
        raise BadInput(client.file.failure)
    result = read_record(path).result or {}
    print(json.dumps({**result, "seat": client.ticket.seat, "file": str(path)}))
    return 0
