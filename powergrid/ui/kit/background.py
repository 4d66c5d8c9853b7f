"""Work that may be too slow for a frame."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Generic, TypeVar

from powergrid.ui.kit import theme
from powergrid.ui.kit.app import App
from powergrid.ui.kit.dialog import Dialog
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.wording.language import _

#: Seconds that the frame waits for the work, and then that pass before a dialog says so.
_QUICK, _NOTICEABLE = 0.02, 0.3

T = TypeVar("T")


def in_thread(work: Callable[[], T]) -> Future[T]:
    job: Future[T] = Future()

    def run() -> None:
        try:
            job.set_result(work())
        except Exception as error:
            job.set_exception(error)

    Thread(target=run, daemon=True).start()  # a pool would keep the program from ending
    return job


def in_background(app: App, text: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Do `work` in a thread and give `then` its result, unless the player gives up waiting."""
    job = in_thread(work)
    if wait([job], None if app.patient else _QUICK).done:
        then(job.result())
    else:
        app.push(Waiting(app, text, job, then))


class Waiting(Dialog, Generic[T]):
    overlay = False

    def __init__(self, app: App, text: str, job: Future[T], then: Callable[[T], object]) -> None:
        super().__init__(app)
        self._text, self._job, self._then = text, job, then
        self._below, self._focus, self._since = app.scene, app.input.focus, app.input.now

    def update(self, seconds: float) -> bool:
        if self._job.done():
            self.app.pop()
            self.app.input.focus = self._focus
            self._then(self._job.result())
        elif not self.overlay and self.app.input.now > self._since + _NOTICEABLE:
            self.overlay = True
            self.app.repaint()
        return False

    def draw(self, canvas: Canvas) -> None:
        if not self.overlay:
            self._below.draw(canvas)
            canvas.controls.clear()
            return
        body = self.frame(canvas, _("One moment"), 380, 24)
        canvas.text(self._text, (body.x, body.cy), theme.PROSE, width=body.w)
