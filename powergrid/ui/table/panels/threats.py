"""The line in each player's panel that says how far they could get in a last round."""

from collections import deque
from collections.abc import Iterator
from time import perf_counter

from powergrid.advice.endgame import Endgame, Threat
from powergrid.ui.kit import theme
from powergrid.ui.kit.app import App
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.table.view import View
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, joined, phrase

#: Of each frame that has no drawing to catch up on.
_SECONDS = 0.002
_STYLE = theme.TextStyle(13, fixed=True)
_LINE = 15
#: A panel narrower than this needs two lines.
_WIDE = 210


class ThreatWatch:
    """Keeps the threats of the view on show, and spreads the work over frames."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._endgame = Endgame()
        self._view: View | None = None
        self._work: Iterator[None] = iter(())

    def of(self, view: View) -> dict[int, Threat]:
        """By seat. For a few frames they may be those of the position before."""
        if not view.helps:
            return {}
        if view is not self._view:
            peek_ends = self._view and view.money.count(None) > self._view.money.count(None)
            self._view, self._work = view, self._endgame.reckon(view.table, view.money)
            if self._app.patient or peek_ends:  # what a peek showed must not linger
                deque(self._work, maxlen=0)
        return self._endgame.threats

    def update(self) -> bool:
        """Returns whether they have changed."""
        before, until = self._endgame.threats, perf_counter() + _SECONDS
        for _pause in () if self._app.behind else self._work:
            if perf_counter() > until:
                break
        return self._endgame.threats != before


def draw_threat(canvas: Canvas, box: Box, threat: Threat) -> Box:
    """At the foot of a box, flagged for a player who could end the game. Returns the room left."""
    lines = _words(threat)
    if threat.upgrade and threat.ending in (None, threat.best):
        text = _("would power {n}, {more} with a plant")
        fuller = [lines[0], phrase(text, n=threat.best.powers, more=threat.upgrade.powers)]
        if all(canvas.fits(line, _STYLE, box.w - 24) for line in _set_out(fuller, box)):
            lines = fuller
    lines = _set_out(lines, box)
    place, rest = box.cut_bottom(_LINE * len(lines) + 1, 2)
    fill, ink = (theme.BRASS, theme.INK) if threat.ending else (theme.RAISED, theme.TEXT)
    canvas.plate(place, fill, theme.CHIP_RADIUS)
    left = place.x + 5
    if threat.ending and place.w >= 120:
        canvas.sprite("flag-checkered", (left + 5, place.cy), 13, ink)
        left += 15
    for row, words in zip(place.inset(0, 1).rows(len(lines)), lines, strict=True):
        canvas.text(words, (left, row.cy), _STYLE, ink, width=place.right - left - 3)
    return rest


def threat_tip(threat: Threat) -> list[str | Phrase]:
    best, ending = threat.best, threat.ending
    if threat.has_built:
        return [phrase(_("If the game ends this round: powers {n}."), n=best.powers)]
    text = _("To have {cities} cities and power {n}: {building} for building, {fuel} for fuel.")
    lines: list[str | Phrase] = [
        phrase(text, cities=way.cities, n=way.powers, building=way.building, fuel=way.fuel)
        for way in dict.fromkeys((best, ending or best))
    ]
    if threat.money is None:
        lines.append(_("The money is hidden, so this may be out of reach."))
    elif ending:
        lines.append(phrase(_("Could end the game, with {n} left."), n=threat.money - ending.price))
    if threat.upgrade:
        text = _("With plant {plant} at its lowest bid: could power {n}.")
        lines.append(phrase(text, plant=threat.upgrade.plant, n=threat.upgrade.powers))
    return [*lines, _("At today’s prices, if nobody gets there first.")]


def _set_out(halves: list[Phrase], box: Box) -> list[Phrase]:
    return [joined(", ", halves)] if box.w >= _WIDE else halves


def _words(threat: Threat) -> list[Phrase]:
    """In two halves."""
    best, ending = threat.best, threat.ending
    if ending and ending != best:
        other = phrase(_("or reach {cities}, power {n}"), cities=ending.cities, n=ending.powers)
        return [phrase(_("can power {n}"), n=best.powers), other]
    if threat.has_built:
        text = _("has built to {cities}")
    elif not best.building:
        text = _("stays at {cities}")
    elif threat.money is None:
        text = _("needs {price} to reach {cities}")
    else:
        text = _("can reach {cities} for {price}")
    reach = phrase(text, cities=best.cities, price=best.price)
    return [reach, phrase(_("would power {n}"), n=best.powers)]
