"""For a game that was started from the command line with no edition named."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from powergrid.history.saves import delete_save
from powergrid.host.match import Match
from powergrid.message import BadInput
from powergrid.rules import rules_for
from powergrid.rules.feasibility import why_unplayable
from powergrid.ui.kit.dialog import Question
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.shell import Shell
from powergrid.wording.language import _, say
from powergrid.wording.names import map_title
from powergrid.wording.terms import edition_name


def offer_edition(app: Shell, start: Callable[[str], Match]) -> None:
    """Say if the new game's map is meant for another edition, which `start` would deal."""
    match = app.match
    assert match is not None
    map_, rules = match.record().map, match.table.rules
    meant = map_.suggested_rules
    if meant is None or meant == rules.name:
        return
    text = _("{map} is meant for the edition {meant}. This game is {edition}.").format(
        map=map_title(map_.board.title), meant=edition_name(meant), edition=edition_name(rules.name)
    )
    if why := why_unplayable(rules_for(map_.board, rules.players, meant, rules.house)):
        app.toast(f"{text} {say(why)}")
    elif all(player.bot for player in match.players):  # nobody may be there to answer
        app.toast(f"{text} " + _("To change that, add --rules {name}.").format(name=meant))
    else:
        switch = partial(app.go.play, partial(_in_place_of, match, partial(start, meant)))
        app.push(EditionOffer(app, text, rules.name, meant, switch))


class EditionOffer(Question):
    width = 560

    def __init__(
        self, app: Shell, text: str, edition: str, meant: str, switch: Callable[[], object]
    ) -> None:
        label = _("Play {edition}").format(edition=edition_name(meant))
        super().__init__(app, _("Another edition?"), text, label, switch)
        self._stay = _("Keep {edition}").format(edition=edition_name(edition))

    def _draw_buttons(self, canvas: Canvas, box: Box) -> None:
        main = self.back_button(canvas, box, self._stay, 210)
        self.main_button(canvas, main, self._label, self.closing(self._agree))


def _in_place_of(unplayed: Match, start: Callable[[], Match]) -> Match:
    if unplayed.file.path:
        with suppress(BadInput):
            delete_save(unplayed.file.path)
    return start()
