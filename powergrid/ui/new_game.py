"""Who sits down at a new game, and starting it."""

import secrets
from collections.abc import Collection, Sequence

from msgspec.structs import replace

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
    setup = deal(map_.board, rules, _seed(seed), regions)
    return Match.new(map_, setup, players, options or Options())


def first_game(seed: int | None = None) -> Match:
    """The short game against the weakest bots, with the coach. The learner goes first."""
    players = default_players([None, LEVELS[0], LEVELS[0]])
    map_ = load_map(list_maps()[0].name)
    setup = deal(map_.board, rules_for(map_.board, len(players), "beginner"), _seed(seed))
    return Match.new(map_, replace(setup, order=(0, 1, 2)), players, Options(coach=True))


def _seed(wanted: int | None) -> int:
    return secrets.randbits(48) if wanted is None else wanted
