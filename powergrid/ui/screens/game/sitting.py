"""Whose move it is, and who makes it: a person at a prompt, a bot, or the window for a person."""

from collections.abc import Callable
from dataclasses import replace

from powergrid.advice.basket import Basket
from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.rules import Action, Ask, Bid, Pass, Phase, Table, check, must_pass
from powergrid.ui.screens.game.prompts.auction import AuctionPrompt
from powergrid.ui.screens.game.prompts.build import BuildPrompt
from powergrid.ui.screens.game.prompts.buy import BuyPrompt
from powergrid.ui.screens.game.prompts.power import PowerPrompt
from powergrid.ui.screens.game.prompts.prompt import Prompt, Turn
from powergrid.ui.screens.game.prompts.scrap import ScrapPrompt
from powergrid.ui.screens.game.view import Marks, View

_PROMPTS: dict[Ask, Callable[[Turn], Prompt]] = {
    Ask.AUCTION: AuctionPrompt,
    Ask.BID: AuctionPrompt,
    Ask.SCRAP: ScrapPrompt,
    Ask.BUY: BuyPrompt,
    Ask.BUILD: BuildPrompt,
    Ask.POWER: PowerPrompt,
}


class Sitting:
    def __init__(self, match: Match) -> None:
        self.match = match
        #: Set while a person has to decide.
        self.prompt: Prompt | None = None
        #: The cities picked by the person whose prices the board shows.
        self.basket: Basket | None = None
        self.peeking = False
        #: By seat, how far the window may bid in this auction.
        self.limits: dict[int, int] = {}
        self._pencilled: dict[int, tuple[str, ...]] = {}
        self._round = match.table.round

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.match.players) if player.bot is None]

    @property
    def must_peek(self) -> bool:
        """Whether even the acting player's money is hidden: not from a person who is alone."""
        return self.match.options.hide_money and len(self.people) > 1

    def visible_money(self) -> list[int | None]:
        table = self.match.table
        if not self.match.options.hide_money or table.over:
            return list(table.money)
        peeks = [table.seat] if self.peeking and table.seat in self.people else []
        shown = peeks if self.must_peek else self.people
        return [money if seat in shown else None for seat, money in enumerate(table.money)]

    def begin(self, view: View) -> None:
        """Take up the present position."""
        table, people = self.match.table, self.people
        if table.ask is not Ask.BID:
            self.limits.clear()
        if table.round != self._round:
            self._round = table.round
            self._pencilled.clear()
        viewer = table.seat if table.seat in people else people[0] if len(people) == 1 else None
        self.prompt = self.basket = None
        if table.over or viewer is None:
            return
        self.basket = Basket(table, viewer, self._pencilled.get(viewer, ()))
        if viewer == table.seat and self.automatic() is None:
            self.prompt = _PROMPTS[table.ask](Turn(view, self.basket, self.pick))

    def automatic(self) -> Action | None:
        """The move that is made for the acting person, if there is one."""
        table = self.match.table
        if table.over or table.seat not in self.people:
            return None
        limit = self.limits.get(table.seat)
        if limit is not None and table.auction and table.auction.bid < limit:
            return Bid(table.auction.bid + 1)
        spent = limit is not None or must_pass(table)
        return (
            Pass()
            if spent and not self.match.options.hide_money and not check(table, Pass())
            else None
        )

    def commit(self, action: Action) -> Entry:
        """Make the acting person's move, as drafted. A limit starts at the lowest bid."""
        prompt, table = self.prompt, self.match.table
        self.limits.pop(table.seat, None)
        if isinstance(prompt, AuctionPrompt) and prompt.limit and not isinstance(action, Pass):
            self.limits[table.seat] = prompt.limit
            action = prompt.bid_of(prompt.minimum)
        if table.ask is Ask.BUILD:
            self._pencilled.pop(table.seat, None)
        return self.match.submit(action)

    def pick(self, basket: Basket) -> None:
        self.basket = basket
        self._pencilled[basket.seat] = basket.cities
        if self.prompt:
            self.prompt.turn.basket = basket

    def marks(self, view: View) -> Marks:
        marks, basket = self.prompt.marks() if self.prompt else Marks(), self.basket
        if basket is None:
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


def _has_yet_to_build(table: Table, seat: int) -> bool:
    if table.phase is Phase.BUILDING:
        return seat in table.waiting
    return table.phase in (Phase.AUCTION, Phase.FUEL)
