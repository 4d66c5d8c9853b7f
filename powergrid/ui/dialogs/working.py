"""Waiting for a worker process, with a bar that shows how far it is."""

from collections.abc import Callable
from operator import call
from threading import Thread
from typing import Any, Generic, TypeVar

from powergrid.message import BadInput
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog, Notice
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button
from powergrid.ui.shell import Shell
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _
from powergrid.workers import Job, Worker

T = TypeVar("T")

#: Seconds in which cancelled work may remove its temporary files.
_GRACE = 2.0


def new_worker() -> Worker[Any]:
    """Its jobs are a function and that function's arguments."""
    return Worker(call)


def dismiss(worker: Worker[Any]) -> None:
    """End a worker without holding up the frame."""
    Thread(target=worker.close, args=(_GRACE,), daemon=False).start()


def percent_done(job: Job[Any] | None) -> int:
    return int(100 * (job.progress or 0)) if job else 0


def progress_bar(canvas: Canvas, box: Box, text: str, percent: int) -> None:
    """A line of text over a bar, in a box about 30 high."""
    bar, line = box.cut_bottom(6, 4)
    end = canvas.text(f"{percent}%", (line.right, line.cy), theme.BODY_BOLD, theme.MUTED, RIGHT).x
    canvas.text(text, (line.x, line.cy), width=end - line.x - 8)
    canvas.plate(bar, theme.WELL, 3, theme.LINE)
    canvas.plate(bar._replace(w=max(bar.h, bar.w * percent / 100)), theme.BRASS, 3)


class Working(Dialog, Generic[T]):
    """`work` must be fit to pickle, and may `report` its share done. Closing this cancels it."""

    def __init__(
        self, app: Shell, title: str, text: str, work: Callable[[], T], then: Callable[[T], object]
    ) -> None:
        super().__init__(app)
        self._title, self._text, self._then = title, text, then
        self._worker = new_worker()
        self._job: Job[T] = self._worker.start(work)
        self._percent = 0

    def update(self, seconds: float) -> bool:
        if self._job.done():
            self.app.pop()
            try:
                self._then(self._job.result())
            except BadInput as fault:
                self.app.push(Notice(self.app, self._title, explain_fault(fault)))
        before, self._percent = self._percent, percent_done(self._job)
        return before != self._percent

    def close(self) -> None:
        dismiss(self._worker)

    def draw(self, canvas: Canvas) -> None:
        buttons, body = self.frame(canvas, self._title, 460, 92).cut_bottom(BUTTON_HEIGHT, 20)
        progress_bar(canvas, body, self._text, self._percent)
        button(canvas, Control("back", buttons.cut_left(150)[0], self.app.pop), _("Cancel"))
