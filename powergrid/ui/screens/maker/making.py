"""One board after another, drawn and then tuned in a worker. Nothing is saved here."""

from typing import Any

from powergrid.host import wishes
from powergrid.host.wishes import Answer, Made, Wish
from powergrid.message import BadInput
from powergrid.ui.dialogs.working import Errands
from powergrid.workers import Job

#: So many boards are remembered, to go back to.
_REMEMBERED = 12


class Making(Errands):
    def __init__(self) -> None:
        super().__init__(self._take)
        self.wish: Wish | None = None
        self._answers: dict[Wish, Answer] = {}

    @property
    def answer(self) -> Answer | None:
        return self._answers.get(self.wish) if self.wish else None

    @property
    def made(self) -> Made | None:
        return self.answer.made if self.answer else None

    @property
    def drawing(self) -> bool:
        return self.job is not None and self.answer is None

    @property
    def tuning(self) -> bool:
        return self.job is not None and self.answer is not None

    def warm_up(self) -> None:
        if self.worker.pid is None and self.job is None:
            self.worker.start(wishes.load_atlas)

    def ask(self, wish: Wish) -> None:
        if wish == self.wish and self.job:
            return
        self.stop()
        self.wish = wish
        if self.made:
            self._tune()
        else:
            self._answers.pop(wish, None)
            self.start(wishes.draw, wish)

    def _take(self, job: Job[Any]) -> None:
        assert self.wish is not None
        old = self.answer
        try:
            new = old._replace(made=job.result()) if old else job.result()
        except BadInput as fault:
            new = old._replace(notes=fault.messages) if old else Answer(None, fault.messages)
        self._answers[self.wish] = new
        if len(self._answers) > _REMEMBERED:
            del self._answers[next(iter(self._answers))]
        if old is None:
            self._tune()

    def _tune(self) -> None:
        if self.made and not self.made.tuned:
            self.start(wishes.tune, self.made.text)
