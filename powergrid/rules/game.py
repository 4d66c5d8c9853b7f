"""A game: the table, and the pile that nobody may see."""

from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct

from powergrid.rules.actions import Action
from powergrid.rules.area import area_of
from powergrid.rules.events import Event
from powergrid.rules.fuel import NO_FUEL
from powergrid.rules.refusals import GameIsOver, IllegalAction, Refusal, WrongAction
from powergrid.rules.result import Result
from powergrid.rules.scoring import score
from powergrid.rules.table import Ask, Table

if TYPE_CHECKING:
    from powergrid.rules.deal import Setup

_NOTHING = Ask.NOTHING  # looking up a member is slow enough to show in every move


class Game(Struct):
    """Make one with `Game.start` or `Game.imagine`; change it only with `apply`."""

    table: Table
    #: Top first.
    pile: tuple[int, ...]
    #: The Step 3 shuffle, and any others: as planned until they happen, then as they fell.
    step3_deck: tuple[int, ...] = ()
    reshuffles: tuple[tuple[int, ...], ...] = ()
    seed: int = 0
    #: Where `apply` is noting events, while it runs.
    events: list[Event] | None = None

    @classmethod
    def start(cls, setup: "Setup", events: list[Event] | None = None) -> "Game":
        """The position before the first move."""
        rules = setup.rules.within(setup.regions)
        area = area_of(setup.board, setup.regions, rules.land)
        table = Table(
            area=area,
            rules=rules,
            order=setup.order,
            money=[rules.start_money] * rules.players,
            plants=[()] * rules.players,
            fuel=[NO_FUEL] * rules.players,
            cities=[()] * rules.players,
            reach=[()] * rules.players,
            houses=((),) * len(area.names),
            market=tuple(sorted(setup.market)),
            fuel_market=rules.markets[0].start,
            other_markets=tuple(market.start for market in rules.markets[1:]),
            pile=len(setup.deck),
            top=rules.deck.back_of(setup.deck),
        )
        game = cls(table, setup.deck, setup.step3_deck, setup.reshuffles, setup.seed, events)
        game._play_on(None)
        game.events = None
        return game

    @classmethod
    def imagine(cls, table: Table, rng: Random) -> "Game":
        """A game at a copy of this table, its hidden cards dealt afresh from what is unseen."""
        pile = tuple(table.rules.deck.imagine(table, rng))
        return cls(table.copy(), pile, seed=rng.getrandbits(32))

    def copy(self) -> "Game":
        return Game(self.table.copy(), self.pile, self.step3_deck, self.reshuffles, self.seed)

    def apply(self, action: Action, events: list[Event] | None = None) -> None:
        """Take an action for the seat to act, and play on to the next decision.

        Raises `IllegalAction`, and then nothing has changed. What happens is added to `events`.
        """
        table = self.table
        rule = table.rules.answers[table.ask].get(type(action))
        if rule is None:
            raise IllegalAction(out_of_place(table))
        if refusal := rule.check(table, action):
            raise IllegalAction(refusal)
        self.events = events
        table.moves += 1
        rule.carry_out(self, action)
        if not table.waiting:
            self._play_on(table.ask)
        self.events = None

    def top_card(self) -> int:
        """The card that is being turned up."""
        return self.pile[0]

    def tell(self, event: Event) -> None:
        """Note what happened, if anybody listens."""
        if self.events is not None:
            self.events.append(event)

    @property
    def result(self) -> Result | None:
        """The final ranking, once the game is over."""
        return score(self.table) if self.table.over else None

    def _play_on(self, done: Ask | None) -> None:
        table = self.table
        while not table.waiting:
            for stage in table.rules.round.after[done]:
                stage(self)
                if table.ask is _NOTHING:
                    return
            done = table.ask


def out_of_place(table: Table) -> Refusal:
    return GameIsOver() if table.over else WrongAction(table.ask.value)
