"""The buttons for undo, rewind and redo."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from powergrid.host.match import Match
from powergrid.rules import Action, Table
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import Question
from powergrid.ui.shell import Shell
from powergrid.ui.table.tools import NOWHERE, Tool
from powergrid.wording.language import _, ngettext
from powergrid.wording.names import as_shown
from powergrid.wording.terms import phase_name


@dataclass
class UndoButtons:
    app: Shell
    match: Match
    #: Called once the position has changed, with the move that was taken back, if one was.
    jumped: Callable[[Action | None], object]

    def tools(self) -> list[Tool]:
        undo = Control("undo", NOWHERE, self._undo, _("Undo (Ctrl+Z)"), keys=("ctrl+z",))
        target = self.match.next_undo
        rewinds = target is not None and not target.free
        if target is None and self.match.options.serious and self.match.table.moves:
            undo.off = _("A serious game has no rewinds.")
        elif target is None:
            undo.off = _("There is nothing to take back.")
        elif rewinds:
            undo.act = partial(self._ask, target.table)
            undo.tip = _("Rewind to your last decision (Ctrl+Z)")
        redo = Control("redo", NOWHERE, self._redo, _("Redo (Ctrl+Y)"))
        redo.keys = "ctrl+y", "ctrl+shift+z"
        redo.off = None if self.match.can_redo else _("There is nothing to redo.")
        return [("rewind" if rewinds else "arrow-u-up-left", undo), ("arrow-u-up-right", redo)]

    def _ask(self, table: Table) -> None:
        text = f"{self.why_ask()}\n{how_far_back(self.match, table)}"
        self.app.push(Question(self.app, _("Rewind the game?"), text, _("Rewind"), self._undo))

    def why_ask(self) -> str:
        return _(
            "A hidden card has been turned up since, or another player has answered. "
            "You can rewind all the same; the game is then marked, and not rated."
        )

    def _undo(self) -> None:
        if undone := self.match.undo():
            self.jumped(undone.action)

    def _redo(self) -> None:
        self.match.redo()
        self.jumped(None)


def how_far_back(match: Match, table: Table) -> str:
    n, name = match.table.moves - table.moves, as_shown(match.players)[table.seat].name
    return ngettext(
        "It goes back {n} move, to {name}’s turn in round {round}: {phase}.",
        "It goes back {n} moves, to {name}’s turn in round {round}: {phase}.",
        n,
    ).format(n=n, name=name, round=table.round, phase=phase_name(table.phase))
