"""The bots' faces. A character belongs to a seat, whatever its level and its name."""

from powergrid.bots import LEVELS
from powergrid.bots.cast import CAST
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.cast import style_of


def face(canvas: Canvas, seat: int, bot: str, at: Point, size: float) -> None:
    canvas.sprite(f"faces/{CAST[seat].name.lower() if bot in LEVELS else 'program'}", at, size)


def portrait(canvas: Canvas, seat: int, bot: str, box: Box) -> None:
    """A face that tells its style when it is pointed at."""
    canvas.add(Control(f"face{seat}", box, tip=style_of(seat, bot)))
    face(canvas, seat, bot, box.center, min(box.w, box.h))
