"""`powergrid join`: a guest's seat at another computer's table."""

import argparse
import json
import sys
from contextlib import closing
from typing import TYPE_CHECKING

from powergrid.cli import Commands
from powergrid.message import BadInput, Message
from powergrid.text import excerpt

if TYPE_CHECKING:
    from powergrid.net.invitation import Invitation


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "join",
        help="take a guest's seat at another computer's table",
        description="Take a guest's seat, or return to your own, with the host's invitation code.",
    )
    option = parser.add_argument
    option("code", nargs="+", metavar="CODE", help="as the host gave it")
    option("--name", default="", help="your name at the table")
    option("--bot", metavar="LEVEL", help="a level plays, with no window; the result is JSON")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from powergrid.net.invitation import Invitation

    invitation = Invitation.read(" ".join(args.code))
    if args.bot is not None:
        return _as_bot(invitation, args.name, args.bot.strip().lower())

    from powergrid.net.client import Client
    from powergrid.net.unattended import take_seat
    from powergrid.ui.launch import open_menu

    with closing(Client(invitation, args.name)) as client:
        match = take_seat(client, _report)
        return open_menu(lambda app: app.go.play(lambda: match))


def _as_bot(invitation: "Invitation", name: str, level: str) -> int:
    from powergrid.bots import LEVELS
    from powergrid.history.record import read_record
    from powergrid.net.client import Client
    from powergrid.net.unattended import play_seat, take_seat

    if level not in LEVELS:
        raise BadInput(
            "There is no level called “{name}”. Choose from {levels}.",
            name=excerpt(level, 60),
            levels=", ".join(LEVELS),
        )
    with closing(Client(invitation, name, person=False)) as client:
        path = client.ticket.save_path
        try:
            play_seat(take_seat(client, _report), level, _report)
        except BadInput:
            if not path.exists():  # or else it had played to the end, and the host has left
                raise
    if client.file.failure:
        raise BadInput(client.file.failure)
    result = read_record(path).result or {}
    print(json.dumps({**result, "seat": client.ticket.seat, "file": str(path)}))
    return 0


def _report(news: Message) -> None:
    print(f"powergrid: {news}", file=sys.stderr)
