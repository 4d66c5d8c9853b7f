"""The options that describe a new game, for `play` and `host`."""

import argparse
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias

from powergrid.bots import check_spec
from powergrid.cli import house_rules, open_window
from powergrid.history.schema import Options
from powergrid.host.editions import playable_rules
from powergrid.host.match import Match
from powergrid.host.new_game import new_match
from powergrid.maps.catalogue import load_map
from powergrid.wording.names import default_players

if TYPE_CHECKING:
    from powergrid.ui.shell import Shell

PERSON = "human"
#: Deals the game under an edition.
Dealer: TypeAlias = Callable[[str], Match]


def add_options(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("--map", help="a map's name or path (default: germany)")
    option("--rules", help="classic (the default), beginner or recharged")
    option(
        "--seed", type=int, metavar="N", help="fixes the deal and the regions (default: at random)"
    )
    house_rules.add_option(parser)


def edition(args: argparse.Namespace) -> str:
    return "classic" if args.rules is None else str(args.rules).lower()


def play_in_window(args: argparse.Namespace, start: Dealer, is_new: bool = True) -> int:
    """A new game for which no edition was named is offered the one that its map is meant for."""

    def begin(app: "Shell") -> None:
        from powergrid.ui.dialogs.edition_offer import offer_edition

        app.go.play(lambda: start(edition(args)))
        if is_new and args.rules is None:
            offer_edition(app, start)

    return open_window(begin)


def dealer(
    args: argparse.Namespace, bots: Sequence[str | None], hide_money: bool = False
) -> Dealer:
    """Raises `BadInput` if there can be no such game, before anything is dealt or saved."""
    for bot in bots:
        if bot is not None:
            check_spec(bot)
    map_ = load_map("germany" if args.map is None else args.map)
    rules = playable_rules(map_, len(bots), edition(args), house_rules.read(args))
    house_rules.warn_of_idle(rules)
    options = Options(hide_money=hide_money)
    return lambda name: new_match(
        map_, default_players(bots), name, options, seed=args.seed, house=rules.house
    )
