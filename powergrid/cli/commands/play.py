"""`powergrid play`: a game at once."""

import argparse
from typing import TYPE_CHECKING

from powergrid.cli import Commands, house_rules, split_seats

if TYPE_CHECKING:
    from powergrid.ui.shell import Shell

_PERSON = "human"


def register(commands: Commands) -> None:
    parser = commands.add_parser(
        "play", help="start a game at once", description="Start a game at once."
    )
    option = parser.add_argument
    option("--map", default="germany", help="a map's name or path (default: germany)")
    option(
        "--seats",
        default="human,normal,normal,normal",
        metavar="SEAT,SEAT,...",
        help="two to six of human, easy, normal, hard, expert and exec:COMMAND, clockwise "
        "(default: %(default)s)",
    )
    option("--rules", help="classic (the default), beginner or recharged")
    option(
        "--seed", type=int, metavar="N", help="fixes the deal and the regions (default: at random)"
    )
    house_rules.add_option(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from powergrid.bots import check_spec
    from powergrid.host.editions import playable_rules
    from powergrid.maps.catalogue import load_map

    bots = [None if seat == _PERSON else seat for seat in split_seats(args.seats)]
    for bot in bots:
        if bot is not None:
            check_spec(bot)
    map_ = load_map(args.map)
    edition = "classic" if args.rules is None else args.rules.lower()
    rules = playable_rules(map_, len(bots), edition, house_rules.read(args))
    house_rules.warn_of_idle(rules)

    from powergrid.host.match import Match
    from powergrid.host.new_game import new_match
    from powergrid.ui.launch import open_menu
    from powergrid.wording.names import default_players

    def start(edition: str) -> Match:
        return new_match(map_, default_players(bots), edition, seed=args.seed, house=rules.house)

    def begin(app: "Shell") -> None:
        from powergrid.ui.dialogs.edition_offer import offer_edition

        app.go.play(lambda: start(edition))
        if args.rules is None:
            offer_edition(app, start)

    return open_menu(begin)
