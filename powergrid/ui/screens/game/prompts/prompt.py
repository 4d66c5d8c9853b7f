"""What every decision has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from powergrid.advice.basket import Basket
from powergrid.advice.budget import Budget
from powergrid.advice.notices import Notice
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

    @property
    def seat(self) -> int:
        return self.view.table.seat

    @property
    def money(self) -> int | None:
        return self.view.money[self.seat]

    @property
    def table(self) -> Table:
        return self.view.table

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

    def budget(self) -> Budget | None:
        return None

    def notice(self) -> Notice | None:
        return None

    def marks(self) -> Marks:
        return Marks()

    def key(self, name: str) -> bool:
        return False
