"""Funkenschlag (Power Grid) for the desktop.

The names in `__all__` are for writing bots and running games, and are all of the package that is
public; see docs/bots.md. Each is imported on first use, so that the program starts quickly.
"""

from importlib import import_module

__version__ = "1.0.0"

_HOMES = {
    "rules": "Action Ask Bid Build Buy Fuels IllegalAction Offer PLANTS Pass Power Result Scrap "
    "Table check payout",
    "planning": "best_firing cheapest_cities city_prices fuel_to_run_once",
    "host.arena": "Standing Standings advise arena play",
    "host.arena_games": "Bot",
    "message": "BadInput",
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names.split()}

__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> object:
    if name not in _HOME_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
