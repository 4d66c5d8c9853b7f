"""How the plants are dealt: for a new game, and afresh from what is unseen for a search."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Literal

from powergrid.message import Message
from powergrid.rules.plants import HIGHEST_LOW_PLANT, PLANTS, STEP_3_CARD

if TYPE_CHECKING:
    from powergrid.rules.ruleset import Rules
    from powergrid.rules.table import Table


@dataclass(slots=True)
class Deck:
    #: Out of the game before anything else.
    without: tuple[int, ...] = ()
    #: Set aside until Step 2.
    held_back: tuple[int, ...] = ()
    #: Never among those removed unseen.
    kept: tuple[int, ...] = ()
    in_market: tuple[int, ...] = ()
    #: With any, the market and so many top cards are random low plants, and backs show which are.
    low_on_top: int = 0
    #: Next from the top, in this order.
    on_top: tuple[int, ...] = ()
    #: Shuffled among so many cards below those.
    near_top: tuple[int, ...] = ()
    near_top_cards: int = 0
    #: Plants removed unseen. Where backs differ they are high ones, and `unseen_low` go as well.
    unseen: int = 0
    unseen_low: int = 0
    #: Plants that lie beneath the Step 3 card from the start.
    beneath: int = 0
    #: Sorts the shuffled cards, the Step 3 card too, before the market is taken from the top.
    arrange: Callable[[int], int] | None = None

    @property
    def plants(self) -> list[int]:
        """All that are in the game."""
        return [plant for plant in PLANTS if plant not in self.without]

    @property
    def dealt(self) -> list[int]:
        """Those that are dealt at the start, or removed unseen."""
        return [plant for plant in self.plants if plant not in self.held_back]

    def deal(self, rules: "Rules", rng: Random) -> tuple[list[int], list[int]]:
        """The first market, and the pile from the top."""
        market, top, rest = self._pick(rules, rng)
        if near := [plant for plant in self.near_top if plant in rest]:
            rest = near + [plant for plant in rest if plant not in near]
            count = max(len(near), self.near_top_cards)
            rest[:count] = rng.sample(rest[:count], len(rest[:count]))
        marker = [STEP_3_CARD] * (rules.last_step == 3)
        if self.arrange is None:
            return market, top + self._with_marker(rest, marker, rng)
        cards = self._with_marker(market + top + rest, marker, rng)
        return cards[: rules.shown], cards[rules.shown :]

    def imagine(self, table: "Table", rng: Random) -> list[int]:
        """A pile that fits all that this table has seen."""
        marker = [STEP_3_CARD] * table.step3_card_in_pile
        above, under = list(table.above), list(table.under)
        if not self.held_back:
            rng.shuffle(above)
        # A record's deck may lack the card.
        hidden = max(0, table.pile - len(above) - len(under) - len(marker))
        pile = above + self._with_marker(self._guess(table, hidden, rng), marker, rng) + under
        if table.step3_drawn and self.arrange is None:
            rng.shuffle(pile)
            self._put_on_top(pile, table)
        return pile

    def back_of(self, pile: tuple[int, ...]) -> Literal["low", "high"] | None:
        """What the top card shows, where backs tell anything."""
        if not (self.low_on_top and pile):
            return None
        return "low" if pile[0] <= HIGHEST_LOW_PLANT else "high"

    def conflict(self, rules: "Rules") -> Message | None:
        free = [p for p in self.dealt if p not in (*self.in_market, *self.on_top)]
        market = max(0, rules.shown - len(self._named(self.in_market)))
        low = sum(plant <= HIGHEST_LOW_PLANT for plant in free)
        if self.low_on_top and not self.arrange and low < market:
            return Message("Too few low plants are left for the first market.")
        if len(free) < market + self.unseen + self.unseen_low + self.low_on_top + rules.players:
            return Message("Too few plants are left for a game.")
        if len(self.in_market) > rules.shown:
            return Message("More plants are named for the first market than it holds.")
        return None

    def _named(self, plants: tuple[int, ...], taken: tuple[int, ...] = ()) -> list[int]:
        return [p for p in dict.fromkeys(plants) if p in self.dealt and p not in taken]

    def _pick(self, rules: "Rules", rng: Random) -> tuple[list[int], list[int], list[int]]:
        """The market, the cards on top, and the rest of the pile shuffled."""
        market, top = self._named(self.in_market), self._named(self.on_top, self.in_market)
        free = [plant for plant in self.dealt if plant not in (*market, *top)]
        missing = rules.shown - len(market)
        if not self.low_on_top:
            rest = self._thinned(free[missing:], self.unseen, rng)
            return market + free[:missing], top, rest
        low = [plant for plant in free if plant <= HIGHEST_LOW_PLANT]
        high = free[len(low) :]
        rng.shuffle(low)
        drawn = missing + self.low_on_top
        removed = [plant for plant in low[drawn:] if not self._stays(plant)][: self.unseen_low]
        rest = [plant for plant in low[drawn:] if plant not in removed]
        rest += self._thinned(high, self.unseen, rng)
        rng.shuffle(rest)
        return market + low[:missing], low[missing:drawn] + top, rest

    def _stays(self, plant: int) -> bool:
        return plant in self.kept or plant in self.near_top

    def _thinned(self, plants: list[int], removed: int, rng: Random) -> list[int]:
        """Shuffled, and without so many of those that may go."""
        loose = [plant for plant in plants if not self._stays(plant)]
        left = rng.sample(loose, max(0, len(loose) - removed))
        if len(loose) < len(plants):
            left += filter(self._stays, plants)
            rng.shuffle(left)
        return left

    def _with_marker(self, plants: list[int], marker: list[int], rng: Random) -> list[int]:
        if self.arrange is not None:
            return sorted(rng.sample(plants + marker, len(plants + marker)), key=self.arrange)
        at = max(0, len(plants) - self.beneath)
        return plants[:at] + marker + plants[at:]

    def _guess(self, table: "Table", count: int, rng: Random) -> list[int]:
        """`count` of the unseen plants, the rest being those removed at set-up."""
        unseen = table.unseen
        rng.shuffle(unseen)
        if self.kept:
            unseen.sort(key=self._stays, reverse=True)
        if self.low_on_top:  # so many low and so many high plants were removed
            low = [plant for plant in unseen if plant <= HIGHEST_LOW_PLANT]
            spare = [p for p in low if not self._stays(p)][
                : min(self.unseen_low, len(unseen) - count)
            ]
            high = [plant for plant in unseen if plant > HIGHEST_LOW_PLANT]
            unseen = ([plant for plant in low if plant not in spare] + high)[:count]
            rng.shuffle(unseen)
        elif self.kept:
            unseen[:count] = rng.sample(unseen[:count], len(unseen[:count]))
        self._put_on_top(unseen, table)
        return unseen[:count]

    def _put_on_top(self, plants: list[int], table: "Table") -> None:
        """Bring to the front what is known to be on top of the pile."""
        known = [] if table.step3_drawn else [plant for plant in self.on_top if plant in plants]
        for at, plant in enumerate(known):
            i = plants.index(plant)
            plants[at], plants[i] = plants[i], plants[at]
        if table.top is not None:
            for i, plant in enumerate(plants):
                if self.back_of((plant,)) == table.top:
                    plants[0], plants[i] = plants[i], plants[0]
                    return
