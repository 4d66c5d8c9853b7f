"""The numbers and switches of a game. A rule reads a field; it never asks which edition is on."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from powergrid.rules.fuel import FUELS, Fuel, Fuels

#: Plants on show until Step 3, and how many of them are for sale.
MARKET_SIZE = 8
CURRENT_MARKET = 4
#: Elektro earned, by the number of cities powered.
PAYOUT = (10, 22, 33, 44, 54, 64, 73, 82, 90, 98, 105, 112, 118, 124, 129, 134, 138, 142, 145, 148)
TOP_PAYOUT = 150


def payout(cities: int) -> int:
    return PAYOUT[cities] if cities < len(PAYOUT) else TOP_PAYOUT


class Rules(Struct, frozen=True, kw_only=True):
    """The rules in force in one game: an edition, for a number of players, on a board."""

    name: str
    players: int
    regions: int
    plant_limit: int
    step2_cities: int
    end_cities: int
    #: Tokens added to the market in Steps 1, 2 and 3.
    refill: tuple[Fuels, Fuels, Fuels]
    start_fuel: Fuels
    start_money: int = 50
    house_prices: tuple[int, int, int] = (10, 15, 20)
    most_cities: int = 21
    last_step: int = 3
    #: Plants removed unseen at set-up; `removed_low` are taken from the low plants on top of that.
    removed: int = 0
    removed_low: int = 0
    #: The plant that tops the pile. With None the market and the top card are random low plants,
    #: and the back of the top card shows whether it is low.
    top_plant: int | None = 13
    #: A market plant numbered no higher than the leader's city count leaves the game.
    obsolete_plants_leave: bool = True
    #: The lowest plant may be bid on from 1, and leaves if unsold. Replaces the no-sale rule.
    discount: bool = False
    #: Step 2's replacement is made even when Step 3 begins in Step 1.
    skipped_step2_replaces: bool = False
    #: Whether a board's `coal_store` and `last_uranium_plant` count.
    board_specials: bool = False
    #: The price of coal from the supply, once the market has none.
    coal_store: int | None = None
    #: Once this plant is bought, uranium is never refilled.
    last_uranium_plant: int | None = None


class Overrides(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Numbers that a board sets in place of the edition's, for one player count or for all."""

    players: int | None = None
    regions: int | None = None
    step2_cities: int | None = None
    end_cities: int | None = None
    house_prices: tuple[int, int, int] | None = None
    start_fuel: tuple[tuple[Fuel, int], ...] = ()
    #: For a fuel, its refill in Steps 1, 2 and 3.
    refill: tuple[tuple[Fuel, tuple[int, int, int]], ...] = ()
    coal_store: int | None = None
    last_uranium_plant: int | None = None


def overridden(rules: Rules, overrides: Iterable[Overrides]) -> Rules:
    """The rules with a board's own numbers."""
    result = rules
    for override in overrides:
        if override.players in (None, rules.players):
            result = replace(result, **_changes(result, override))
    if rules.last_step == 1:  # a game cut short stays short on any board
        end = min(rules.end_cities, result.end_cities)
        return replace(result, end_cities=end, most_cities=end)
    return replace(result, most_cities=max(result.most_cities, result.end_cities))


def _changes(rules: Rules, override: Overrides) -> dict[str, Any]:
    names = ["regions", "step2_cities", "end_cities", "house_prices"]
    if rules.board_specials:
        names += ["coal_store", "last_uranium_plant"]
    changes = {name: value for name in names if (value := getattr(override, name)) is not None}
    changes["start_fuel"] = _with(rules.start_fuel, dict(override.start_fuel))
    changes["refill"] = tuple(
        _with(tokens, {fuel: by_step[step] for fuel, by_step in override.refill})
        for step, tokens in enumerate(rules.refill)
    )
    return changes


def _with(tokens: Fuels, changed: Mapping[Fuel, int]) -> Fuels:
    return Fuels(*(changed.get(fuel, tokens[fuel]) for fuel in FUELS))
