"""One board after another, drawn and then tuned in a worker. Nothing is saved here."""

from typing import Any

from powergrid.host import wishes
from powergrid.host.wishes import Answer, Made, Wish
from powergrid.message import BadInput
from powergrid.ui.dialogs.working import dismiss, new_worker, percent_done
from powergrid.workers import Job

#: So many boards are remembered, to go back to.
_REMEMBERED = 12


class Making:
    def __init__(self) -> None:
        self.wish: Wish | None = None
        #: Of the tuning.
        self.percent = 0
        self._answers: dict[Wish, Answer] = {}
        self._worker = new_worker()
        self._job: Job[Any] | None = None

    @property
    def answer(self) -> Answer | None:
        return self._answers.get(self.wish) if self.wish else None

    @property
    def made(self) -> Made | None:
        return self.answer.made if self.answer else None

    @property
    def drawing(self) -> bool:
        return self._job is not None and self.answer is None

    @property
    def tuning(self) -> bool:
        return self._job is not None and self.answer is not None

    def warm_up(self) -> None:
        if self._worker.pid is None and self._job is None:
            self._worker.start(wishes.load_atlas)

    def ask(self, wish: Wish) -> None:
        if wish == self.wish and self._job:
            return
        self.stop()
        self.wish = wish
        if self.made:
            self._tune()
        else:
            self._answers.pop(wish, None)
            self._job = self._worker.start(wishes.draw, wish)

    def stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job, self.percent = None, 0

    def update(self) -> bool:
        """Return whether there is anything new to show."""
        if self._job is None or self.wish is None:
            return False
        if not self._job.done():
            before, self.percent = self.percent, percent_done(self._job)
            return before != self.percent
        job, old = self._job, self.answer
        self._job = None
        try:
            new = old._replace(made=job.result()) if old else job.result()
        except BadInput as fault:
            new = old._replace(notes=fault.messages) if old else Answer(None, fault.messages)
        self._answers[self.wish] = new
        if len(self._answers) > _REMEMBERED:
            del self._answers[next(iter(self._answers))]
        if old is None:
            self._tune()
        return True

    def close(self) -> None:
        dismiss(self._worker)

    def _tune(self) -> None:
        if self.made and not self.made.tuned:
            self._job = self._worker.start(wishes.tune, self.made.text)
