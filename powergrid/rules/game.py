"""A game: the table, and the pile that nobody may see."""

from random import Random

from msgspec import Struct

from powergrid.rules import plant_market, steps
from powergrid.rules.actions import Action
from powergrid.rules.board import area_of
from powergrid.rules.events import Event, GameEnded, PhaseBegan
from powergrid.rules.fuel import NO_FUEL
from powergrid.rules.judge import ANSWERS, out_of_place
from powergrid.rules.phases import auction, building, bureaucracy, buying, order
from powergrid.rules.plants import HIGHEST_LOW_PLANT, STEP_3_CARD
from powergrid.rules.refusals import IllegalAction
from powergrid.rules.scoring import Result, is_last_round, score
from powergrid.rules.setup import Setup
from powergrid.rules.table import Ask, Phase, Table

_NOTHING = Ask.NOTHING  # looking up a member is slow enough to show in every move


class Game(Struct):
    """Make one with `Game.start` or `Game.imagine`; change it only with `apply`."""

    table: Table
    #: Top first.
    pile: tuple[int, ...]
    #: The Step 3 shuffle: as planned until it happens, then as it fell.
    step3_deck: tuple[int, ...] = ()
    seed: int = 0
    #: Where `apply` is noting events, while it runs.
    events: list[Event] | None = None

    @classmethod
    def start(cls, setup: Setup, events: list[Event] | None = None) -> "Game":
        """The position before the first move."""
        rules, area = setup.rules, area_of(setup.board, setup.regions)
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
            fuel_market=rules.start_fuel,
            pile=len(setup.deck),
            top=plant_market.card_back(rules, setup.deck),
        )
        game = cls(table, setup.deck, setup.step3_deck, setup.seed, events)
        game._announce(Phase.AUCTION)
        auction.begin(game)
        game.events = None
        return game

    @classmethod
    def imagine(cls, table: Table, rng: Random) -> "Game":
        """A game at a copy of this table, its hidden cards dealt afresh from what is unseen."""
        marker = [STEP_3_CARD] if table.rules.last_step == 3 and not table.step3_drawn else []
        under = list(table.under)
        hidden = max(0, table.pile - len(under) - len(marker))  # a record's deck may lack the card
        pile = _deal_unseen(table, hidden, rng) + marker + under
        if table.step3_drawn:
            rng.shuffle(pile)
            _put_on_top(pile, table)
        return cls(table.copy(), tuple(pile), (), rng.getrandbits(32))

    def copy(self) -> "Game":
        return Game(self.table.copy(), self.pile, self.step3_deck, self.seed)

    def apply(self, action: Action, events: list[Event] | None = None) -> None:
        """Take an action for the seat to act, and play on to the next decision.

        Raises `IllegalAction`, and then nothing has changed. What happens is added to `events`.
        """
        table = self.table
        rule = ANSWERS[table.ask].get(type(action))
        if rule is None:
            raise IllegalAction(out_of_place(table))
        if refusal := rule.check(table, action):
            raise IllegalAction(refusal)
        self.events = events
        table.moves += 1
        rule.carry_out(self, action)
        while not table.waiting and table.ask is not _NOTHING:
            self._next_phase()
        self.events = None

    @property
    def result(self) -> Result | None:
        """The final ranking, once the game is over."""
        return score(self.table) if self.table.over else None

    def _next_phase(self) -> None:
        table = self.table
        if table.ask is Ask.AUCTION:
            auction.finish(self)
            steps.begin_step3_if_due(self)
            self._announce(Phase.FUEL)
            buying.begin(self)
        elif table.ask is Ask.BUY:
            self._announce(Phase.BUILDING)
            building.begin(self)
        elif table.ask is Ask.BUILD and is_last_round(table):
            table.ask = Ask.NOTHING
            if self.events is not None:
                self.events.append(GameEnded(score(table)))
        elif table.ask is Ask.BUILD:
            steps.begin_step2_if_due(self)
            steps.begin_step3_if_due(self)
            self._announce(Phase.BUREAUCRACY)
            bureaucracy.begin(self)
        else:
            bureaucracy.finish(self)
            steps.begin_step3_if_due(self)
            table.round += 1
            self._announce(Phase.AUCTION)
            order.set_order(self)
            auction.begin(self)

    def _announce(self, phase: Phase) -> None:
        if self.events is not None:
            self.events.append(PhaseBegan(self.table.round, phase))


def _deal_unseen(table: Table, count: int, rng: Random) -> list[int]:
    """`count` of the unseen plants, the rest being those removed at set-up."""
    unseen = table.unseen
    rng.shuffle(unseen)
    spare_low = min(table.rules.removed_low, len(unseen) - count)
    if table.rules.top_plant is None:  # so many low and so many high plants were removed
        low = [plant for plant in unseen if plant <= HIGHEST_LOW_PLANT][spare_low:]
        high = [plant for plant in unseen if plant > HIGHEST_LOW_PLANT]
        unseen = (low + high)[:count]
        rng.shuffle(unseen)
    _put_on_top(unseen, table)
    return unseen[:count]


def _put_on_top(plants: list[int], table: Table) -> None:
    """Bring to the front a card that fits what is known about the top of the pile."""
    for i, plant in enumerate(plants):
        back = "low" if plant <= HIGHEST_LOW_PLANT else "high"
        if back == table.top or (plant == table.rules.top_plant and not table.step3_drawn):
            plants[0], plants[i] = plants[i], plants[0]
            return
