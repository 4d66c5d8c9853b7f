"""Choosing who plays a seat."""

from collections.abc import Callable

from powergrid.bots import LEVELS
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import segmented
from powergrid.wording.language import _
from powergrid.wording.terms import level_name

PERSON = "person"


def seat_choice(
    canvas: Canvas, seat: int, box: Box, bot: str | None, choose: Callable[[str | None], object]
) -> None:
    """A person or a level. The controls are called `seat0:person`, `seat0:easy` and so on."""
    options = [(PERSON, _("Person")), *((level, level_name(level)) for level in LEVELS)]
    segmented(
        canvas,
        f"seat{seat}",
        box,
        options,
        bot or PERSON,
        lambda who: choose(None if who == PERSON else who),
    )
