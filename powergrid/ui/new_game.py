"""Who sits down at a new game, and starting it."""

import secrets
from collections.abc import Collection, Sequence

from powergrid.bots import LEVELS
from powergrid.history.record import Options, Player
from powergrid.host.match import Match
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.maps.layout import Map
from powergrid.rules import deal, rules_for
from powergrid.wording.language import _

#: Bots are named after units.
BOT_NAMES = ("Joule", "Volt", "Ampere", "Ohm", "Watt", "Hertz")
LONGEST_NAME = 16


def default_name(seat: int, bot: str | None) -> str:
    return BOT_NAMES[seat] if bot else _("Player {n}").format(n=seat + 1)


def default_players(bots: Sequence[str | None]) -> list[Player]:
    return [Player(default_name(seat, bot), seat, bot) for seat, bot in enumerate(bots)]


def new_match(
    map_: Map,
    players: Sequence[Player],
    edition: str = "classic",
    options: Options | None = None,
    regions: Collection[str] | None = None,
    seed: int | None = None,
) -> Match:
    rules = rules_for(map_.board, len(players), edition)
    setup = deal(map_.board, rules, secrets.randbits(48) if seed is None else seed, regions)
    return Match.new(map_, setup, players, options or Options())


def first_game(seed: int | None = None) -> Match:
    """The short game against the weakest bots, with the coach."""
    players = default_players([None, LEVELS[0], LEVELS[0]])
    return new_match(
        load_map(list_maps()[0].name), players, "beginner", Options(coach=True), seed=seed
    )
