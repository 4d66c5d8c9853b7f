"""A game's plant cards, and what any set of them burns and stores.

A player's fuel is one stock, legal when it fits on their plants. The designer is stricter: a plant
burns only what it holds, and no fuel leaves a plant that is kept. The judge accepts the looser
moves; whatever proposes a move takes it from the `strict_` options.
"""

from functools import cache
from itertools import combinations
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from powergrid.rules.fuel import NO_FUEL, Fuels
from powergrid.rules.memo import Memo
from powergrid.rules.plants import PLANTS, Kind, Plant

#: By kind of plant, the place of its tokens in `FuelNeeds` and `Room`.
_PLACE = {kind: place for place, kind in enumerate(Kind)}
_new = tuple.__new__  # twice as fast as calling the class
_POWERS = itemgetter(-1)
#: Some plants, and then their `FuelNeeds`.
Run: TypeAlias = tuple[tuple[int, ...], int, int, int, int, int, int]


class FuelNeeds(NamedTuple):
    """The tokens that some plants burn in one run, and the cities they then power."""

    coal: int
    oil: int
    garbage: int
    uranium: int
    hybrid: int
    powers: int


class Room(NamedTuple):
    """The tokens that some plants can store."""

    coal: int
    oil: int
    garbage: int
    uranium: int
    hybrid: int


class Cards:
    """Get one from `cards_with`, so that all games with the same cards share what is known."""

    __slots__ = ("_changed", "_sizes", "by_number", "needs", "room", "runs", "selections")

    def __init__(self, changed: tuple[Plant, ...]) -> None:
        self._changed = changed
        self.by_number = PLANTS | {plant.number: plant for plant in changed}
        self._sizes = {
            n: (_PLACE[p.kind], p.burns, p.stores, p.powers) if p.burns else (0, 0, 0, p.powers)
            for n, p in self.by_number.items()
        }
        self.needs = Memo(self._needs)
        self.room = Memo(self._room)
        #: Every choice of plants to run, the most powerful first.
        self.selections = Memo(self._selections)
        #: The same choices with their needs, for loops in a hurry.
        self.runs = Memo(self._runs)

    def __getitem__(self, number: int) -> Plant:
        return self.by_number[number]

    def __reduce__(self) -> tuple[Any, ...]:
        return cards_with, (self._changed,)

    def replacing(self, plant: Plant) -> "Cards":
        others = (other for other in self._changed if other.number != plant.number)
        return cards_with(tuple(sorted((*others, plant), key=lambda card: card.number)))

    def power_plants(self, owned: tuple[int, ...]) -> tuple[int, ...]:
        """Those that count towards the plant limit, and can be run or scrapped: all but mines."""
        if not self._changed:
            return owned
        return tuple([plant for plant in owned if self.by_number[plant].kind is not Kind.MINE])

    def fits(self, plants: tuple[int, ...], fuel: Fuels) -> bool:
        """Whether the plants can store all of this fuel."""
        coal, oil, garbage, uranium, hybrid = self.room[plants]
        held_coal, held_oil, held_garbage, held_uranium = fuel
        return (
            held_coal <= coal + hybrid
            and held_oil <= oil + hybrid
            and held_coal + held_oil <= coal + oil + hybrid
            and held_garbage <= garbage
            and held_uranium <= uranium
        )

    def can_run(self, plants: tuple[int, ...], fuel: Fuels) -> bool:
        """Whether this fuel is enough to run all of the plants once."""
        coal, oil, garbage, uranium, hybrid, _ = self.needs[plants]
        return (
            fuel[0] >= coal
            and fuel[1] >= oil
            and fuel[0] + fuel[1] >= coal + oil + hybrid
            and fuel[2] >= garbage
            and fuel[3] >= uranium
        )

    def running(self, plants: tuple[int, ...], fuel: Fuels) -> tuple[int, ...]:
        """The plants that make the most of this fuel."""
        for chosen in self.selections[plants]:
            if self.can_run(chosen, fuel):
                return chosen
        return ()

    def most_power(self, plants: tuple[int, ...], fuel: Fuels) -> int:
        """The most cities that the plants can power with this fuel."""
        a, b, c, d = fuel
        for _, coal, oil, garbage, uranium, hybrid, powers in self.runs[plants]:
            either = coal + oil + hybrid
            if coal <= a and oil <= b and either <= a + b and garbage <= c and uranium <= d:
                return powers
        return 0

    def burn_options(self, run: tuple[int, ...], fuel: Fuels) -> list[Fuels]:
        """Every way to run all of these plants out of this fuel, least coal first."""
        if not self.can_run(run, fuel):
            return []
        coal, oil, garbage, uranium, hybrid, _ = self.needs[run]
        both = coal + oil + hybrid
        least, most = max(coal, both - fuel.oil), min(coal + hybrid, fuel.coal)
        return [Fuels(n, both - n, garbage, uranium) for n in range(least, most + 1)]

    def strict_coal(self, owned: tuple[int, ...], run: tuple[int, ...], fuel: Fuels) -> range:
        """How much coal these can burn if each burns only what it could be holding.

        The fuel must be enough to run them.
        """
        coal_room, oil_room, _, _, shared_room = self.room[owned]
        coal, oil, _, _, hybrid, _ = self.needs[run]
        held_coal, held_oil, _, _ = fuel
        least = coal + hybrid + max(-hybrid, oil - held_oil, held_coal - coal_room - shared_room)
        most = min(held_coal, coal + hybrid, coal + oil_room + shared_room - held_oil)
        return range(least, most + 1)

    def strict_burn_options(
        self, owned: tuple[int, ...], run: tuple[int, ...], fuel: Fuels
    ) -> list[Fuels]:
        """Those of `burn_options` in which each plant burns only what it could be holding."""
        allowed = self.strict_coal(owned, run, fuel)
        return [burnt for burnt in self.burn_options(run, fuel) if burnt.coal in allowed]

    def least_returns(self, kept: tuple[int, ...], fuel: Fuels) -> list[Fuels]:
        """Every way to give back just the fuel that does not fit on these, least coal first."""
        if self.fits(kept, fuel):
            return [NO_FUEL]
        coal, oil, garbage, uranium, hybrid = self.room[kept]
        loose_coal, loose_oil = max(0, fuel.coal - coal), max(0, fuel.oil - oil)
        excess = max(0, loose_coal + loose_oil - hybrid)
        rest = max(0, fuel.garbage - garbage), max(0, fuel.uranium - uranium)
        least, most = max(0, excess - loose_oil), min(excess, loose_coal)
        return [Fuels(n, excess - n, *rest) for n in range(least, most + 1)]

    def strict_least_returns(
        self, kept: tuple[int, ...], scrapped: int, fuel: Fuels
    ) -> list[Fuels]:
        """Those of `least_returns` that take nothing off a plant that is kept."""
        options = self.least_returns(kept, fuel)
        return (
            [back for back in options if self.fits((scrapped,), back)] if options[1:] else options
        )

    def strict_returns(self, kept: tuple[int, ...], scrapped: int, fuel: Fuels) -> list[Fuels]:
        """All that the scrapped plant could take with it, fewest tokens first."""
        coal, oil, garbage, uranium, hybrid = self.room[scrapped,]
        options = [
            Fuels(a, b, c, d)
            for a in range(min(fuel.coal, coal + hybrid) + 1)
            for b in range(min(fuel.oil, oil + hybrid, coal + oil + hybrid - a) + 1)
            for c in range(min(fuel.garbage, garbage) + 1)
            for d in range(min(fuel.uranium, uranium) + 1)
        ]
        return sorted((back for back in options if self.fits(kept, fuel.minus(back))), key=sum)

    def _needs(self, plants: tuple[int, ...]) -> FuelNeeds:
        sums = [0] * 6
        for place, burns, _, powers in map(self._sizes.__getitem__, plants):
            sums[place] += burns
            sums[5] += powers
        return _new(FuelNeeds, sums)

    def _room(self, plants: tuple[int, ...]) -> Room:
        sums = [0] * 5
        for place, _, stores, _ in map(self._sizes.__getitem__, plants):
            sums[place] += stores
        return _new(Room, sums)

    def _runs(self, owned: tuple[int, ...]) -> tuple[Run, ...]:
        if not (plants := self.power_plants(owned)):
            return (((), 0, 0, 0, 0, 0, 0),)
        fewer, last = self.runs[plants[:-1]], plants[-1:]
        a, b, c, d, e, f = self.needs[last]
        more = [
            (run + last, coal + a, oil + b, garbage + c, uranium + d, hybrid + e, powers + f)
            for run, coal, oil, garbage, uranium, hybrid, powers in fewer
        ]
        return tuple(sorted((*fewer, *more), key=_POWERS, reverse=True))

    def _selections(self, owned: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
        plants = self.power_plants(owned)
        chosen = [c for size in range(len(plants) + 1) for c in combinations(plants, size)]
        return tuple(sorted(chosen, key=lambda c: -self.needs[c].powers))


@cache
def cards_with(changed: tuple[Plant, ...]) -> Cards:
    """The printed cards, with these in place of those of their numbers."""
    return Cards(changed)


PRINTED_CARDS = cards_with(())
