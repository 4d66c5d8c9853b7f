"""The row in which a player says that a second network begins."""

from powergrid.rules.sites import only_starts_allowed
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import chip
from powergrid.ui.pieces.tokens import medallion
from powergrid.ui.screens.game.prompts.prompt import Turn
from powergrid.wording.language import _, pgettext
from powergrid.wording.phrases import Phrase, joined, phrase


def is_offered(turn: Turn) -> bool:
    return turn.table.rules.second_network and turn.seat not in turn.table.second_networks


def draw(canvas: Canvas, box: Box, turn: Turn) -> None:
    basket, table = turn.basket, turn.table
    place, rivals = box.cut_left(box.w * 0.6, 6)
    on = basket.seeking or basket.new_network is not None
    if only_starts_allowed(table):
        canvas.sprite("flag", (place.x + 8, place.cy), 13, theme.GOOD)
        text = _("Round 1: one start, or both")
        canvas.text(text, (place.x + 20, place.cy), theme.BODY_BOLD, theme.INK, width=place.w - 20)
    else:
        control = Control("second", place, lambda: turn.pick(basket.switched()), keys=("s",))
        control.tip = _("Once in the game: a starting city for its house alone (S)")
        if not on and basket.switched() is basket:
            control.off = _("No starting city is open to a second network of yours now.")
        label = _("Pick its starting city") if basket.seeking else _("Begin a second network")
        if basket.new_network:
            label = _("Second network: {city}").format(city=basket.new_network)
        chip(canvas, control, label, theme.LIGHT, on)
    seats = [seat for seat in table.order if seat not in table.second_networks]
    for i, seat in enumerate(reversed(seats)):
        medallion(canvas, turn.view.players[seat].color, (rivals.right - 8 - 15 * i, box.cy), 15)
    end = rivals.right - 15 * len(seats) - 4
    words = pgettext("second network", "unused")
    canvas.text(words, (end, box.cy), theme.SMALL, theme.SOFT_INK, RIGHT, end - rivals.x + 4)

    def tip() -> list[Phrase]:
        names = joined(", ", [(turn.view.who[seat],) for seat in seats])
        return [phrase(_("Yet to begin a second network: {names}"), names=names)]

    canvas.add(Control("second:unused", rivals, tip=tip, focusable=False))
