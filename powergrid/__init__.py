"""Funkenschlag (Power Grid) for the desktop.

The names in `__all__` are for writing bots and running games, and are all of the package that is
public; see docs/bots.md. Each is imported on first use, so that the program starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

__all__ = [
    "PLANTS", "Action", "Ask", "BadInput", "Bid", "Bot", "Build", "Buy", "Fuels", "IllegalAction",
    "Offer", "Pass", "Place", "Power", "Result", "Scrap", "Standing", "Standings", "Table",
    "advise", "arena", "best_firing", "cheapest_cities", "check", "city_prices",
    "fuel_to_run_once", "payout", "play",
]  # fmt: skip

if TYPE_CHECKING:
    from powergrid.host.arena.games import Bot
    from powergrid.host.arena.standings import Standing, Standings, advise, arena, play
    from powergrid.message import BadInput
    from powergrid.planning import best_firing, cheapest_cities, city_prices, fuel_to_run_once
    from powergrid.rules import (
        PLANTS,
        Action,
        Ask,
        Bid,
        Build,
        Buy,
        Fuels,
        IllegalAction,
        Offer,
        Pass,
        Place,
        Power,
        Result,
        Scrap,
        Table,
        check,
        payout,
    )
else:
    #: Lightest first, so that a name loads no more than it needs.
    _HOMES = ("message", "rules", "planning", "host.arena.games", "host.arena.standings")

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            if hasattr(module := import_module(f"{__name__}.{home}"), name):
                globals()[name] = getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
