"""Choosing who plays a seat."""

from collections.abc import Callable

from powergrid.bots import LEVELS
from powergrid.net.protocol import GUEST
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import segmented
from powergrid.wording.language import _
from powergrid.wording.terms import level_name

PERSON = "person"


def seat_choice(
    canvas: Canvas,
    seat: int,
    box: Box,
    bot: str | None,
    choose: Callable[[str | None], object],
    guests: bool = False,
) -> None:
    """A person, a level or a `GUEST`. The controls are called `seat0:person` and so on."""
    options = [(PERSON, _("Person")), *((level, level_name(level)) for level in LEVELS)]
    if guests:
        options.insert(1, (GUEST, _("Guest")))
    segmented(
        canvas,
        f"seat{seat}",
        box,
        options,
        bot or PERSON,
        lambda who: choose(None if who == PERSON else who),
    )
