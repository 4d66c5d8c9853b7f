"""Waiting for a worker process, with a bar that shows how far it is."""

from collections.abc import Callable
from operator import call
from threading import Thread
from typing import Any, Generic, TypeVar

from powergrid.message import BadInput
from powergrid.ui.kit import theme
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog, Notice
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.shell import Shell
from powergrid.wording.faults import explain_fault
from powergrid.wording.language import _
from powergrid.workers import Job, Worker

T = TypeVar("T")

#: Seconds in which cancelled work may remove its temporary files.
_GRACE = 2.0


class Errands:
    """One job at a time in a worker process. `update` hands each to `finished` once it is done."""

    def __init__(self, finished: Callable[[Job[Any]], object]) -> None:
        self._finished = finished
        #: Its jobs are a function and that function's arguments.
        self.worker: Worker[Any] = Worker(call)
        self.job: Job[Any] | None = None
        self.percent = 0

    def start(self, work: Callable[..., object], *args: object) -> None:
        self.job, self.percent = self.worker.start(work, *args), 0

    def stop(self) -> None:
        if self.job:
            self.job.cancel()
        self.job = None

    def update(self) -> bool:
        """Return whether there is anything new to show."""
        if (job := self.job) is None:
            return False
        if not job.done():
            before, self.percent = self.percent, int(100 * (job.progress or 0))
            return before != self.percent
        self.job = None
        self._finished(job)
        return True

    def close(self) -> None:
        """End the worker without holding up the frame."""
        Thread(target=self.worker.close, args=(_GRACE,), daemon=False).start()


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
        self._errands = Errands(self._finish)
        self._errands.start(work)

    def update(self, seconds: float) -> bool:
        return self._errands.update()

    def close(self) -> None:
        self._errands.close()

    def draw(self, canvas: Canvas) -> None:
        buttons, body = self.frame(canvas, self._title, 460, 92).cut_bottom(BUTTON_HEIGHT, 20)
        progress_bar(canvas, body, self._text, self._errands.percent)
        self.back_button(canvas, buttons, _("Cancel"))

    def _finish(self, job: Job[T]) -> None:
        self.app.pop()
        try:
            self._then(job.result())
        except BadInput as fault:
            self.app.push(Notice(self.app, self._title, explain_fault(fault)))
