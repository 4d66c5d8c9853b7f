"""Gets a bot's move without ever keeping the window waiting."""

from typing import NamedTuple

from powergrid.bots.levels import ADVISER, LEVELS, SEARCHING, Decision, check_spec, decide, hint
from powergrid.bots.programs import Program
from powergrid.message import BadInput, Message
from powergrid.rules import Result, Table
from powergrid.workers import Deadline, Job, Worker, WorkerFailed, cancelled

#: Seconds after which a search answers with what it has. Only a slow machine gets this far.
THINKING_TIME = 1.8
#: Seconds after which a silent worker is given up.
PATIENCE = 15.0
#: The strongest level that can do without a worker.
STAND_IN = "normal"
_GRACE = 0.5


class NoAnswer(BadInput):
    """A searching level has failed. Whoever lets `STAND_IN` answer for it must say so."""


class _Question(NamedTuple):
    spec: str
    table: Table
    seed: int


def _think(level: str, table: Table, seed: int, as_hint: bool = False) -> Decision:
    deadline = Deadline(THINKING_TIME)

    def stop() -> bool:
        return cancelled() or deadline.passed()

    return hint(table, stop=stop) if as_hint else decide(level, table, seed, stop=stop)


def _load_search() -> None:
    """The slow imports, which are no part of any time limit."""
    from powergrid.bots.search import searcher  # noqa: F401


class Thinker:
    """Thinks about one position at a time. Processes start when first needed; `close` ends them."""

    def __init__(self, map_name: str | None = None) -> None:
        self._map_name = map_name
        self._worker = Worker(_think, patience=PATIENCE, set_up=_load_search)
        self._worker_failed = False
        self._programs: dict[int, Program] = {}
        self._question: _Question | None = None
        self._job: Job[Decision] | None = None

    @property
    def busy(self) -> bool:
        """A question is open: it was neither answered through `poll` nor cancelled."""
        return self._question is not None

    @property
    def worker_pid(self) -> int | None:
        return self._worker.pid

    def start(self, spec: str, table: Table, seed: int) -> None:
        """Ask a bot for the move of the seat to act, in place of any open question."""
        self.cancel()
        if table.seat in self._programs and self._programs[table.seat].spec != spec:
            self._end_program(table.seat)
        if spec not in LEVELS:
            self._program(spec, table).ask(table)
        elif spec in SEARCHING or not self._worker_failed:
            self._job = self._worker.start(spec, table, seed)
        self._question = _Question(spec, table.copy(), seed)

    def start_hint(self, table: Table) -> None:
        """Ask for a hint for the seat to act, in place of any open question."""
        self.cancel()
        self._job = self._worker.start(ADVISER, table, 0, True)
        self._question = _Question(ADVISER, table.copy(), 0)

    def poll(self) -> Decision | None:
        """The answer, once. Raises `NoAnswer`, or `BadInput` if a program's is bad or missing."""
        question = self._question
        if question is None:
            return None
        try:
            answer = self._from_level if question.spec in LEVELS else self._from_program
            decision = answer(question)
        except BadInput:
            self.cancel()
            raise
        if decision is not None:
            self._question = self._job = None
        return decision

    def cancel(self) -> None:
        """Stop thinking. A program cannot be told to, so it is ended, and started afresh later."""
        if self._job is not None:
            self._job.cancel()
        elif self._question is not None and self._question.spec not in LEVELS:
            self._end_program(self._question.table.seat)
        self._question = self._job = None

    def game_over(self, table: Table, result: Result) -> None:
        self.cancel()
        for program in self._programs.values():
            program.end(result)

    def close(self) -> None:
        self.cancel()
        self._worker.close()
        while self._programs:
            self._programs.popitem()[1].close(_GRACE)

    def _program(self, spec: str, table: Table) -> Program:
        if table.seat not in self._programs:
            check_spec(spec)
            self._programs[table.seat] = Program(spec)
        program = self._programs[table.seat]
        if not program.playing:
            name = self._map_name or "-".join(table.area.board.title.lower().split())
            program.begin(table, table.seat, name)
        return program

    def _from_program(self, question: _Question) -> Decision | None:
        action = self._programs[question.table.seat].reply(question.table)
        return None if action is None else Decision(action)

    def _end_program(self, seat: int) -> None:
        self._programs.pop(seat).close()

    def _from_level(self, question: _Question) -> Decision | None:
        """With no worker, a level that does not search makes its own move in this process."""
        if self._job is not None:
            if not self._job.done():
                return None
            try:
                decision = self._job.result()
            except Exception as error:
                self._worker_failed = True
                if question.spec in SEARCHING:
                    raise NoAnswer(_cause(error)) from error
            else:
                self._worker_failed = False
                return decision
        return decide(*question)


def _cause(error: Exception) -> Message:
    if isinstance(error, WorkerFailed):
        return error.messages[0]
    return Message("It met an unexpected error: {error}", error=type(error).__name__)
