"""What a set of plants burns and stores. A player's fuel is one stock, legal when it fits."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from powergrid.rules.fuel import NO_FUEL, Fuels
from powergrid.rules.plants import PLANTS, Kind

#: A plant stores the fuel for this many runs.
RUNS_STORED = 2
_NOTHING_BURNT = dict.fromkeys(Kind, 0)


class Appetite(NamedTuple):
    """The tokens that some plants burn in one run, and the cities they then power."""

    coal: int
    oil: int
    garbage: int
    uranium: int
    hybrid: int
    powers: int


@lru_cache(maxsize=1 << 15)
def appetite(plants: tuple[int, ...]) -> Appetite:
    burns = _NOTHING_BURNT.copy()
    powers = 0
    for number in plants:
        plant = PLANTS[number]
        burns[plant.kind] += plant.burns
        powers += plant.powers
    coal, oil, garbage, uranium, hybrid, _eco, _fusion = burns.values()
    return Appetite(coal, oil, garbage, uranium, hybrid, powers)


def fits(plants: tuple[int, ...], fuel: Fuels) -> bool:
    """Whether the plants can store all of this fuel."""
    coal, oil, garbage, uranium, hybrid, _ = appetite(plants)
    held_coal, held_oil, held_garbage, held_uranium = fuel
    return (
        held_coal <= RUNS_STORED * (coal + hybrid)
        and held_oil <= RUNS_STORED * (oil + hybrid)
        and held_coal + held_oil <= RUNS_STORED * (coal + oil + hybrid)
        and held_garbage <= RUNS_STORED * garbage
        and held_uranium <= RUNS_STORED * uranium
    )


def can_run(plants: tuple[int, ...], fuel: Fuels) -> bool:
    """Whether this fuel is enough to run all of the plants once."""
    coal, oil, garbage, uranium, hybrid, _ = appetite(plants)
    return (
        fuel[0] >= coal
        and fuel[1] >= oil
        and fuel[0] + fuel[1] >= coal + oil + hybrid
        and fuel[2] >= garbage
        and fuel[3] >= uranium
    )


def burn_options(plants: tuple[int, ...], fuel: Fuels) -> list[Fuels]:
    """Every way to run all of the plants out of this fuel, least coal first."""
    if not can_run(plants, fuel):
        return []
    coal, oil, garbage, uranium, hybrid, _ = appetite(plants)
    both = coal + oil + hybrid
    least, most = max(coal, both - fuel.oil), min(coal + hybrid, fuel.coal)
    return [Fuels(n, both - n, garbage, uranium) for n in range(least, most + 1)]


def return_options(plants: tuple[int, ...], fuel: Fuels) -> list[Fuels]:
    """Every way to give back just the fuel that does not fit on the plants, least coal first."""
    if fits(plants, fuel):
        return [NO_FUEL]
    coal, oil, garbage, uranium, hybrid, _ = appetite(plants)
    loose_coal = max(0, fuel.coal - RUNS_STORED * coal)
    loose_oil = max(0, fuel.oil - RUNS_STORED * oil)
    excess = max(0, loose_coal + loose_oil - RUNS_STORED * hybrid)
    rest = (
        max(0, fuel.garbage - RUNS_STORED * garbage),
        max(0, fuel.uranium - RUNS_STORED * uranium),
    )
    least, most = max(0, excess - loose_oil), min(excess, loose_coal)
    return [Fuels(n, excess - n, *rest) for n in range(least, most + 1)]


def strict_burn_options(owned: tuple[int, ...], run: tuple[int, ...], fuel: Fuels) -> list[Fuels]:
    """Those of `burn_options` in which each plant burns only what it could be holding."""
    coal, oil, _, _, hybrid, _ = appetite(owned)
    needs = appetite(run)
    least = needs.coal + needs.hybrid + fuel.coal - RUNS_STORED * (coal + hybrid)
    most = needs.coal + RUNS_STORED * (oil + hybrid) - fuel.oil
    return [burnt for burnt in burn_options(run, fuel) if least <= burnt.coal <= most]


def strict_return_options(kept: tuple[int, ...], scrapped: int, fuel: Fuels) -> list[Fuels]:
    """Those of `return_options` that take nothing off a plant that is kept."""
    return [back for back in return_options(kept, fuel) if fits((scrapped,), back)]


@lru_cache(maxsize=1 << 13)
def selections(plants: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Every choice of plants to run, the most powerful first."""
    chosen = [c for size in range(len(plants) + 1) for c in combinations(plants, size)]
    return tuple(sorted(chosen, key=lambda c: -appetite(c).powers))


def most_power(plants: tuple[int, ...], fuel: Fuels) -> int:
    """The most cities that the plants can power with this fuel."""
    if can_run(plants, fuel):
        return appetite(plants).powers
    for chosen in selections(plants):
        if can_run(chosen, fuel):
            return appetite(chosen).powers
    return 0
