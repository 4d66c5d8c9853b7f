"""Has other processes review a game, and stores the result, while the window goes on."""

from functools import partial
from threading import Thread

from powergrid.host.review.findings import Comparison, Review, Transcript
from powergrid.host.review.procedure import Progress, answer, review
from powergrid.host.review.store import write_review
from powergrid.message import BadInput, Message
from powergrid.rules import Action, Table
from powergrid.user.crashlog import report_crash
from powergrid.workers import Cancelled, Pool, all_cores

#: Seconds after which a worker that is silent on one question is given up.
PATIENCE = 60.0
_MOST_WORKERS = 8


class Reviewer:
    """Starts at once. Read its attributes at any time; `close` ends it, finished or not."""

    def __init__(self, game: Transcript, workers: int | None = None) -> None:
        self.progress = Progress()
        self.review: Review | None = None
        #: Why there will be no review; or, if there is one, why it could not be kept.
        self.failure: Message | None = None
        #: Those two will not change any more.
        self.finished = False
        size = workers or min(all_cores(), _MOST_WORKERS)
        self._pool = Pool(partial(answer, game), size, patience=PATIENCE, set_up=_load_verdicts)
        self._thread = Thread(target=self._run, args=(game,), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._pool.cancel()
        self._thread.join()

    def _run(self, game: Transcript) -> None:
        try:
            with self._pool as pool:
                self.review = review(game, pool.map, partial(setattr, self, "progress"))
            write_review(game, self.review)
        except Cancelled:
            pass
        except BadInput as fault:
            self.failure = fault.messages[0]
        except Exception as error:
            self.failure = report_crash(error)
        self.finished = True


def holds_up(table: Table, move: Action, played: Action, mistake: Comparison) -> bool:
    """Whether a third move mends a mistake too. It takes a second or so, in this process."""
    from powergrid.host.review import verdicts

    return verdicts.holds_up(table, move, played, mistake.other, mistake.beaten)


def _load_verdicts() -> None:
    from powergrid.host.review import verdicts  # noqa: F401
