"""The budget on the sheet: a bar, and under it a labelled piece for each amount."""

from functools import partial
from typing import Literal, NamedTuple

from powergrid.advice.budget import Budget
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.wording.language import _, pgettext
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import city_count

_LABEL = theme.TextStyle(11, "SemiBold", fixed=True)
_FIGURE = theme.figure(17)
#: The fill of a piece, and its ink.
_LOOKS = {
    "plain": (None, theme.INK),
    "firm": (theme.INK, theme.PAPER),
    "estimate": (theme.CREASE, theme.INK),
    "short": (theme.WARNING, theme.WHITE),
    "gain": (None, theme.GOOD),
}


class _Term(NamedTuple):
    label: str
    figure: str
    look: Literal["plain", "firm", "estimate", "short", "gain"] = "plain"


def draw_bar(canvas: Canvas, box: Box, budget: Budget) -> None:
    """Dark is being decided, tan is estimated."""
    track = Box(box.x, box.bottom - 10, box.w, 7)
    canvas.plate(track, theme.CREASE, 4)
    x, whole = track.x, max(1, budget.money, budget.money - budget.left)
    for name in "bid", "fuel", "building":
        width = track.w * getattr(budget, name) / whole
        if width >= 1:
            color = theme.INK if name == budget.firm else theme.TAN
            left, right = (4 if x == track.x else 0), (4 if x + width > track.right - 2 else 0)
            part = Box(x, track.y, max(1, width - (not right)), track.h)
            fill = theme.WARNING if budget.left < 0 else color
            canvas.plate(part, fill, (left, right, right, left))
            x += width


def draw_pieces(canvas: Canvas, box: Box, budget: Budget) -> None:
    """The sum, and beyond a rule what the round then brings."""
    sum_, outcome = _terms(budget)
    terms = [*sum_, *outcome]
    wants = [max(30, canvas.measure(term.label, _LABEL)) + 10 for term in terms]
    stretch = min(1.7, box.w / sum(wants))
    rest = Box.around(box.center, stretch * sum(wants), box.h)
    canvas.add(Control("budget", rest, tip=partial(_tip, budget), focusable=False))
    for i, (term, want) in enumerate(zip(terms, wants, strict=True)):
        cell, rest = rest.cut_left(want * stretch)
        fill, ink = _LOOKS[term.look]
        if fill:
            canvas.plate(cell.inset(1, 0), fill, theme.CHIP_RADIUS)
        if i == len(sum_):
            canvas.rule(cell.x, cell.y + 2, 0, cell.h - 4, theme.TAN)
        soft = ink if fill else theme.SOFT_INK
        canvas.text(term.label, (cell.cx, cell.y + 7.5), _LABEL, soft, CENTER, cell.w - 5)
        canvas.text(term.figure, (cell.cx, cell.y + 21), _FIGURE, ink, CENTER, cell.w - 4)


def outcome_words(budget: Budget) -> Phrase:
    text = _("You would power {n}, and earn {income}.")
    return phrase(text, n=budget.powers, income=budget.earns)


def _terms(budget: Budget) -> tuple[list[_Term], list[_Term]]:
    """Spending of nothing is left out."""
    have = _Term(pgettext("budget", "You have"), str(budget.money))
    earns = _Term(pgettext("budget", "Income"), f"+{budget.earns}", "gain")
    if budget.firm == "income":
        total = _Term(pgettext("budget", "Makes"), str(budget.money + budget.earns))
        return [have, earns, total], []
    spent = [
        _Term(label, f"−{amount}", "firm" if name == budget.firm else "estimate")
        for name, label, amount in (
            ("bid", pgettext("budget", "Bid"), budget.bid),
            ("fuel", pgettext("budget", "Fuel"), budget.fuel),
            ("building", city_count(budget.cities), budget.building),
        )
        if amount
    ]
    left = _Term(pgettext("budget", "Left"), str(budget.left))
    if budget.left < 0:
        left = _Term(pgettext("budget", "Short"), str(-budget.left), "short")
    powers = _Term(pgettext("budget", "Powered"), str(budget.powers))
    return [have, *spent, left] if spent else [have], [powers] if budget.final else [powers, earns]


def _tip(budget: Budget) -> list[str | Phrase]:
    if budget.firm not in ("bid", "fuel"):
        return []
    return [
        outcome_words(budget),
        _("Dark is what you are deciding. Tan is an estimate at today’s prices."),
        _("Click cities on the map to count those instead of the cheapest."),
    ]
