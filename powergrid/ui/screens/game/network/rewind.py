"""Asking the others for a rewind, and being asked."""

from functools import partial

from powergrid.net.match import NetMatch
from powergrid.net.protocol import Proposal
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button, main_button
from powergrid.ui.screens.game.undo import UndoButtons, how_far_back
from powergrid.ui.shell import Shell
from powergrid.ui.table.tools import Tool
from powergrid.wording.language import _
from powergrid.wording.names import as_shown
from powergrid.wording.terms import listed

_WIDTH = 480


class SharedUndoButtons(UndoButtons):
    match: NetMatch

    def tools(self) -> list[Tool]:
        """Without redo: the moves taken back were other people's too."""
        icon, undo = super().tools()[0]
        if not self.match.channel.online and not undo.off:
            undo.off = _("Calling the host…")
        return [(icon, undo)]

    def why_ask(self) -> str:
        return f"{super().why_ask()} {_('Everyone at the table has to agree.')}"


class RewindVote(Dialog):
    """It closes by itself once the rewind is made, refused or withdrawn."""

    closable = False
    first_focus = "back"

    def __init__(self, app: Shell, match: NetMatch, proposal: Proposal) -> None:
        """The match is not `behind`."""
        super().__init__(app)
        self._match, self._proposal = match, proposal
        self._where = how_far_back(match, match.table_at(proposal.to))
        self._must_answer = match.to_vote_on is not None

    def update(self, seconds: float) -> bool:
        before, now = self._proposal, self._match.open_proposal
        if now is None or now.number != before.number:
            self.app.pop()
            return True
        self._proposal = now
        return now != before

    def draw(self, canvas: Canvas) -> None:
        players, proposal = as_shown(self._match.players), self._proposal
        if self._must_answer:
            first = _("{name} asks for a rewind. The game is then marked, and not rated.")
        else:
            first = _("Waiting for {names}.")
        names = listed([players[seat].name for seat in proposal.waiting] or ["…"])
        texts = first.format(name=players[proposal.seat].name, names=names), self._where
        lines = [line for text in texts for line in canvas.wrap(text, theme.PROSE, _WIDTH - 40)]
        pitch = canvas.leading(theme.PROSE)
        height = len(lines) * pitch + BUTTON_HEIGHT + 20
        body = self.frame(canvas, _("Rewind the game?"), _WIDTH, height)
        for i, line in enumerate(lines):
            canvas.text(line, (body.x, body.y + (i + 0.5) * pitch), theme.PROSE)
        back, main = body.cut_bottom(BUTTON_HEIGHT)[0].cut_left(150, 10)
        no = Control("back", back, partial(self._vote, False), keys=("escape",), commits=True)
        button(canvas, no, _("Refuse") if self._must_answer else _("Cancel"))
        if self._must_answer:
            yes = Control("main", main, partial(self._vote, True))
            main_button(canvas, yes, _("Agree"), theme.DARK)

    def _vote(self, agree: bool) -> None:
        self._match.vote(self._proposal, agree)
        self._must_answer = False
