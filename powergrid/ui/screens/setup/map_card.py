"""Above the board: which map this is, and the way to the others."""

from collections.abc import Callable
from functools import partial

from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.screens.setup.browser import about
from powergrid.ui.screens.setup.shelf import Item, Shelf
from powergrid.wording.boards import map_size
from powergrid.wording.language import _

HEIGHT = 74


def draw(canvas: Canvas, box: Box, shelf: Shelf, item: Item, browse: Callable[[], object]) -> None:
    panel(canvas, box)
    canvas.add(Control("map", box, tip=partial(about, item), focusable=False))
    head, line = box.inset(theme.PADDING, 8).cut_top(36, 4)
    other, head = head.cut_right(190, 10)
    control = Control("maps", other, browse, _("Search all the maps (M)"), keys=("m",))
    button(canvas, control, _("Another map…"), icon="map-trifold")
    notes = [] if item.entry.bundled else [shelf.file_name(item)]
    doubtful = bool(item.overview and item.overview.single_source)
    notes += [_("Single source")] * doubtful
    room = head.w * (0.6 if notes else 1)
    end = canvas.text(item.title.upper(), (head.x, head.cy), theme.TITLE, width=room).right + 12
    color = theme.MONEY if doubtful else theme.MUTED
    canvas.text(" · ".join(notes), (end, head.cy + 3), theme.BODY, color, width=head.right - end)
    overview = item.overview
    text = map_size(overview) if overview and not overview.description else item.line
    if canvas.fits(text, theme.BODY, line.w):
        canvas.text(text, (line.x, line.cy), theme.BODY, theme.MUTED, width=line.w)
    else:
        abridged(canvas, text, line, theme.BODY, theme.MUTED)
