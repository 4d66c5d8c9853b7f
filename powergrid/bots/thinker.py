"""Gets a bot's move without ever keeping the window waiting."""

from time import monotonic

from powergrid.bots import worker
from powergrid.bots.child import Child
from powergrid.bots.levels import LEVELS, SEARCHING, Decision, check_spec, decide
from powergrid.bots.programs import Program
from powergrid.bots.worker import Request
from powergrid.message import BadInput
from powergrid.rules import Result, Table

#: Seconds after which a silent worker is given up, its start-up included.
PATIENCE = 15.0
#: Answers for a searching level whose worker fails twice on one question.
_STAND_IN = "normal"
_GRACE = 0.5


class Thinker:
    """Thinks about one position at a time. Processes start when first needed; `close` ends them."""

    def __init__(self, map_name: str | None = None) -> None:
        self._map_name = map_name
        self._worker: Child | None = None
        self._programs: dict[int, Program] = {}
        self._request: Request | None = None
        self._asked = 0
        self._attempts = 0
        self._due = 0.0

    @property
    def busy(self) -> bool:
        """A question is open: it was neither answered through `poll` nor cancelled."""
        return self._request is not None

    @property
    def worker_pid(self) -> int | None:
        return self._worker.pid if self._worker else None

    def start(self, spec: str, table: Table, seed: int) -> None:
        """Ask a bot for the move of the seat to act, in place of any open question."""
        self.cancel()
        self._asked += 1
        request = Request(self._asked, spec, table.copy(), seed)
        if table.seat in self._programs and self._programs[table.seat].spec != spec:
            self._dismiss(table.seat)
        if spec not in LEVELS:
            self._program(spec, table).ask(table)
        else:
            self._attempts = 0
            self._send(request)
        self._request = request

    def poll(self) -> Decision | None:
        """The answer, once. Raises `BadInput` if a program's is bad or missing."""
        request = self._request
        if request is None:
            return None
        if request.level in LEVELS:
            decision = self._from_worker(request)
        else:
            decision = self._from_program(request.table)
        if decision is not None:
            self._request = None
        return decision

    def cancel(self) -> None:
        """Stop thinking. A program cannot be told to, so it is ended, and started afresh later."""
        request, self._request = self._request, None
        if request is not None and request.level not in LEVELS:
            self._dismiss(request.table.seat)
        elif request is not None and self._worker is not None:
            self._worker.send(worker.pack(None))

    def game_over(self, table: Table, result: Result) -> None:
        self.cancel()
        for program in self._programs.values():
            program.end(result)

    def close(self) -> None:
        self.cancel()
        self._end_worker()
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

    def _from_program(self, table: Table) -> Decision | None:
        try:
            action = self._programs[table.seat].reply(table)
        except BadInput:
            self.cancel()
            raise
        return None if action is None else Decision(action)

    def _dismiss(self, seat: int) -> None:
        self._programs.pop(seat).close()

    def _send(self, request: Request) -> None:
        self._attempts += 1
        self._due = monotonic() + PATIENCE
        try:
            self._worker = self._worker or Child(worker.command())
        except OSError:
            return  # the stand-in answers
        self._worker.send(worker.pack(request))

    def _from_worker(self, request: Request) -> Decision | None:
        line = self._worker.receive() if self._worker else b""
        if line is None and monotonic() < self._due:
            return None
        if line and line.endswith(b"\n"):
            number, decision = worker.unpack(line)
            return decision if number == request.number else None
        self._end_worker()
        if line is not None and self._attempts == 1:
            self._send(request)
            return None
        level = _STAND_IN if request.level in SEARCHING else request.level
        return decide(level, request.table, request.seed)

    def _end_worker(self) -> None:
        child, self._worker = self._worker, None
        if child is not None:
            child.close()
