"""What every decision has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from powergrid.advice.basket import Basket
from powergrid.advice.budget import Budget
from powergrid.advice.endgame import may_end
from powergrid.advice.notices import TurnNotice
from powergrid.advice.purse import least_money
from powergrid.rules import Action, Table, check
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _
from powergrid.wording.refusals import explain


@dataclass
class Turn:
    """One person's decision. The prompter keeps `view` and `basket` up to date."""

    view: View
    #: The cities picked for this round: pencilled in, or about to be built.
    basket: Basket
    pick: Callable[[Basket], object]
    #: Where money is hidden: up to what price the player is trusted to know that they can pay.
    trusted: float = 0
    #: Whether they are being told to look at their money.
    reminded: bool = False

    def __post_init__(self) -> None:
        #: As the turn began, and so without what a peek shows.
        self._public = self.view

    @property
    def seat(self) -> int:
        return self.view.table.seat

    @property
    def money(self) -> int | None:
        return self.view.money[self.seat]

    @property
    def table(self) -> Table:
        return self.view.table

    @cached_property
    def last(self) -> bool:
        """Whether this may be the last round."""
        return may_end(self._public.table, self._public.money)

    @cached_property
    def purse(self) -> int:
        """The money that the player is known to have, by all who see the screen."""
        money = self._public.money[self.seat]
        return least_money(self.table, self.view.entries, self.seat) if money is None else money

    def why_not(self, action: Action) -> str | None:
        refusal = check(self.table, action)
        return explain(refusal, self.table.rules) if refusal else None


class Quiet(NamedTuple):
    """The button beside the main one. It makes a move that costs nothing, or changes the draft."""

    label: str
    key: str
    action: Action | None = None
    act: Callable[[], object] | None = None
    off: str | None = None


class Prompt(ABC):
    def __init__(self, turn: Turn) -> None:
        self.turn = turn

    @abstractmethod
    def task(self) -> str:
        """For the header."""

    @abstractmethod
    def action(self) -> Action | None:
        """The move as drafted, or None while there is none."""

    @abstractmethod
    def label(self) -> str:
        """For the main button: the action and its price."""

    @abstractmethod
    def quiet(self) -> Quiet:
        """The second button."""

    @abstractmethod
    def draw(self, canvas: Canvas, box: Box) -> None:
        """The choice itself."""

    @abstractmethod
    def draft(self, action: Action) -> None:
        """Set the choice to a move, without making it."""

    def missing(self) -> str:
        """Why there is no move yet."""
        return _("Click a plant first.")

    def price(self) -> int:
        """The most that the drafted move may cost."""
        return 0

    def pencilled(self) -> None:  # noqa: B027
        """Other cities have been picked."""

    def mistake(self, action: Action) -> TurnNotice | None:
        """What the player is asked about before this move is made."""
        notice = self.notice() if self.turn.view.helps and action == self.action() else None
        return notice if notice and notice.kind == "mistake" else None

    def budget(self) -> Budget | None:
        return None

    def notice(self) -> TurnNotice | None:
        return None

    def marks(self) -> Marks:
        return Marks()

    def key(self, name: str) -> bool:
        return False
