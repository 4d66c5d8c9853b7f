"""Dealing a new game, and sitting down to it."""

import secrets
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from powergrid.history.schema import Options, Player
from powergrid.host.match import Match
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.maps.layout import Map
from powergrid.rules import Clause, deal, rules_for


def new_match(
    map_: Map,
    players: Sequence[Player],
    edition: str = "classic",
    options: Options | None = None,
    regions: Collection[str] | None = None,
    seed: int | None = None,
    house: tuple[Clause, ...] = (),
) -> Match:
    rules = rules_for(map_.board, len(players), edition, house)
    setup = deal(map_.board, rules, _seed(seed), regions)
    return Match.new(map_, setup, players, options or Options())


def first_game(players: Sequence[Player], seed: int | None = None) -> Match:
    """The short game, with the coach. The seats take their first turns in order."""
    map_ = load_map(list_maps()[0].name)
    setup = deal(map_.board, rules_for(map_.board, len(players), "beginner"), _seed(seed))
    order = tuple(range(len(players)))
    return Match.new(map_, replace(setup, order=order), players, Options(coach=True))


def full_game(players: Sequence[Player], seed: int | None = None) -> Match:
    """The classic game on the first game's board, with the coach."""
    return new_match(load_map(list_maps()[0].name), players, options=Options(coach=True), seed=seed)


def _seed(wanted: int | None) -> int:
    return secrets.randbits(48) if wanted is None else wanted
