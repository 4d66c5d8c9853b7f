"""The people at this screen: whose view is on show, and what the acting one is asked."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from powergrid.advice.basket import Basket
from powergrid.advice.firing import obvious_firing
from powergrid.advice.fuel_order import next_purchase, rest_of
from powergrid.history.schema import FuelOrder
from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.rules import Action, Ask, Buy, Pass, Phase, Power, Table
from powergrid.ui.screens.game.prompts.auction import AuctionPrompt
from powergrid.ui.screens.game.prompts.build import BuildPrompt
from powergrid.ui.screens.game.prompts.buy import BuyPrompt
from powergrid.ui.screens.game.prompts.buy_by_turns import BuyByTurnsPrompt
from powergrid.ui.screens.game.prompts.place import PlacePrompt
from powergrid.ui.screens.game.prompts.power import PowerPrompt
from powergrid.ui.screens.game.prompts.prompt import Prompt, Turn
from powergrid.ui.screens.game.prompts.scrap import ScrapPrompt
from powergrid.ui.table.view import Marks, View

_PROMPTS: dict[Ask, Callable[[Turn], Prompt]] = {
    Ask.AUCTION: AuctionPrompt,
    Ask.BID: AuctionPrompt,
    Ask.SCRAP: ScrapPrompt,
    Ask.BUY: lambda turn: (BuyByTurnsPrompt if turn.table.rules.token_turns else BuyPrompt)(turn),
    Ask.BUILD: BuildPrompt,
    Ask.POWER: PowerPrompt,
    Ask.PLACE: PlacePrompt,
}


class Prompter:
    def __init__(self, match: Match) -> None:
        self.match = match
        #: Set while a person has to decide.
        self.prompt: Prompt | None = None
        #: The cities picked by the person whose prices the board shows.
        self.basket: Basket | None = None
        self.peeking = False
        #: The draft to go back to when the peek ends.
        self._aside: tuple[Prompt, Basket] | None = None
        #: Whether an obvious firing is made without asking.
        self._fires = False
        self._pencilled: dict[int, Basket] = {}
        self._round = match.table.round
        self._orders = match.fuel_orders
        #: By position, the order that was given there, for when it is taken back.
        self._given: dict[int, FuelOrder] = {}

    @property
    def people(self) -> list[int]:
        return self.match.people

    @property
    def must_peek(self) -> bool:
        """Whether even the acting player's money is hidden: not from a person who is alone."""
        return self.match.options.hide_money and len(self.people) > 1

    @property
    def viewers(self) -> tuple[int, ...]:
        """The seats whose view the screen shows."""
        seat = self.match.table.seat
        return tuple(n for n in self.people if not self.must_peek or (self.peeking and n == seat))

    def peek(self, held: bool) -> None:
        self.peeking = held
        if self._aside and not held:
            (prompt, basket), self._aside = self._aside, None
            self.pick(basket)
            self.prompt = prompt

    def set_aside(self) -> None:
        """What is drafted from now on lasts only as long as the peek, if there is one."""
        if self.peeking and self.prompt and not self._aside:
            self._aside, self.prompt = (self.prompt, self.prompt.turn.basket), copy(self.prompt)

    def begin(self, view: View) -> None:
        """Take up the present position."""
        table, people = view.table, self.people
        if table.round != self._round:
            self._round = table.round
            self._pencilled.clear()
        if table.ask is not Ask.BUY:
            self._orders.clear()
        viewer = table.seat if table.seat in people else people[0] if len(people) == 1 else None
        self.prompt = self.basket = None
        if table.over or viewer is None:
            return
        kept = self._pencilled.get(viewer)
        self.basket = Basket(table, viewer) if kept is None else kept.on(table)
        self._fires = view.helps and view.auto_firing
        if self.match.awaits_person and not (self._ordered_move() or self._firing()):
            self.prompt = _PROMPTS[table.ask](Turn(view, self.basket, self.pick))
        if isinstance(self.prompt, BuyByTurnsPrompt):
            if order := self._orders.pop(table.seat, None):
                self.prompt.interrupt(order)
            elif self.match.can_redo and table.moves in self._given:
                self.prompt.restore(self._given[table.moves])

    @property
    def buying(self) -> bool:
        """Whether fuel is still being bought for somebody."""
        return any(any(order.fuel) for order in self._orders.values())

    def drop_orders(self) -> None:
        self._orders.clear()

    def poll(self) -> Entry | None:
        """Make a move that needs no person, if one is ready. Never blocks."""
        if not self.match.file.busy and (firing := self._firing()):
            return self.match.submit(firing)
        if self.match.file.busy or not (move := self._ordered_move()):
            return self.match.poll()
        return self._buy(self._orders[self.match.table.seat], move)

    def follow(self, view: View) -> None:
        """The same position seen anew, as on a peek. The draft stays."""
        if self.prompt:
            self.prompt.turn.view = view
        if self.basket is not None and self.basket.table is not view.table:
            self.pick(self.basket.on(view.table))

    def commit(self, action: Action) -> Entry | None:
        """Make the acting person's move, as drafted. A limit starts at the lowest bid."""
        prompt, table, self._aside = self.prompt, self.match.table, None
        if table.ask is Ask.BUILD:
            self._pencilled.pop(table.seat, None)
        if isinstance(prompt, AuctionPrompt) and prompt.limit and not isinstance(action, Pass):
            return self.match.submit(prompt.bid_of(prompt.minimum), up_to=prompt.limit)
        if isinstance(prompt, BuyByTurnsPrompt) and isinstance(action, Buy):
            self._given[table.moves] = prompt.order
            return self._buy(prompt.order, action)
        return self.match.submit(action)

    def pick(self, basket: Basket) -> None:
        self.basket = basket
        self._pencilled[basket.seat] = basket
        if self.prompt:
            before, self.prompt.turn.basket = self.prompt.turn.basket, basket
            if basket.cities != before.cities:
                self.prompt.pencilled()

    def marks(self, view: View) -> Marks:
        marks, basket = self.prompt.marks() if self.prompt else Marks(), self.basket
        if basket is None or view.table.ask is Ask.PLACE:
            return marks
        building = isinstance(self.prompt, BuildPrompt)
        may_pick = building or (view.helps and _has_yet_to_build(view.table, basket.seat))
        purse = view.money[basket.seat]
        if purse is not None and self.prompt and basket and (budget := self.prompt.budget()):
            purse = budget.left + budget.building
        return replace(
            marks,
            basket=basket,
            priced=building or bool(basket),
            purse=purse,
            pick_city=(lambda city: self.pick(basket.toggled(city))) if may_pick else None,
        )

    def _ordered_move(self) -> Buy | None:
        table = self.match.table
        order = self._orders.get(table.seat) if self.match.awaits_person else None
        return next_purchase(order, table) if order else None

    def _firing(self) -> Power | None:
        """Not one that has been taken back."""
        table = self.match.table
        if not self._fires or table.ask is not Ask.POWER or self.prompt or self.match.can_redo:
            return None
        return obvious_firing(table, table.seat) if self.match.awaits_person else None

    def _buy(self, order: FuelOrder, move: Buy) -> Entry | None:
        table = self.match.table
        self._orders[table.seat] = rest_of(order, table, move)
        return self.match.submit(move)


def _has_yet_to_build(table: Table, seat: int) -> bool:
    if table.phase is Phase.BUILDING:
        return seat in table.waiting
    return table.phase in (Phase.AUCTION, Phase.FUEL)
