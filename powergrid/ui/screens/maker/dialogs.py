"""Waiting for a board to be tuned, and picking a map that there is already."""

from collections.abc import Callable
from functools import partial

from powergrid import folders
from powergrid.maps.catalogue import list_maps
from powergrid.ui.dialogs.working import progress_bar
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.maker.making import Making
from powergrid.ui.shell import Shell
from powergrid.wording.language import _

_ROW, _MOST_ROWS = 40, 10


class StillTuning(Dialog):
    """It goes on by itself as soon as the board is ready."""

    first_focus = "skip"

    def __init__(self, app: Shell, making: Making, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._making, self._then = making, then

    def update(self, seconds: float) -> bool:
        changed = self._making.update()
        if not self._making.tuning:
            self.closing(self._then)()
        return changed

    def draw(self, canvas: Canvas) -> None:
        body = self.frame(canvas, _("Nearly ready"), 520, 160)
        buttons, body = body.cut_bottom(BUTTON_HEIGHT, 20)
        bar, body = body.cut_bottom(30)
        text = _(
            "Bots are playing this board, to find the costs that give every start the same "
            "chance. It can be played without that, too."
        )
        canvas.paragraph(text, body, theme.PROSE)
        progress_bar(canvas, bar, _("Evening out the starts…"), self._making.percent)
        self.back_button(canvas, buttons, _("Go back"))
        skip = Control("skip", buttons.cut_right(220)[0], self._making.stop, commits=True)
        button(canvas, skip, _("Take it as it is"))


class MapList(Dialog):
    """The user's own come first."""

    app: Shell

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._entries = sorted(list_maps(), key=lambda entry: entry.bundled)
        self._scroll = Scroll("maps")
        self.first_focus = "map:0"

    def draw(self, canvas: Canvas) -> None:
        height = _ROW * min(_MOST_ROWS, len(self._entries))
        foot, body = self.frame(canvas, _("Open a map"), 560, height + 44).cut_bottom(34, 10)
        for row, (n, entry) in self._scroll.rows(canvas, body, [*enumerate(self._entries)], _ROW):
            box, path = row.inset(0, 2), entry.path
            control = Control(f"map:{n}", box, partial(self.app.go.preview, entry), str(path))
            icon = "map-trifold" if entry.bundled else "pencil-simple"
            button(canvas, control, path.stem if entry.bundled else path.name, icon=icon)
            if entry.bundled:
                at = box.right - 14, box.cy
                canvas.text(_("comes with the game"), at, theme.SMALL, theme.MUTED, RIGHT)
        text = _("Your maps are in {folder}. Any other can be dropped on this window.")
        canvas.paragraph(text.format(folder=folders.user_maps()), foot, theme.SMALL, theme.MUTED)
