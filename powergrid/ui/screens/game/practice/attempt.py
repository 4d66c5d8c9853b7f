"""One try at an exercise: a match that is never saved, and in which no bot thinks."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec.structs import replace

from powergrid.bots import LEVELS
from powergrid.history.schema import Options
from powergrid.history.timeline import Entry
from powergrid.host.match import Match
from powergrid.learning.exercise import Exercise, Verdict
from powergrid.rules import Action, Table
from powergrid.ui.screens.game.prompter import Prompter

#: The verdict if there is one yet, or else the reply if a rival is to act.
Judged: TypeAlias = tuple[Verdict | None, Action | None]


class Attempt:
    def __init__(self, exercise: Exercise, shown: bool = False) -> None:
        self._exercise = exercise
        #: The solution plays itself.
        self.shown = shown
        record = exercise.record
        players = tuple(
            replace(p, bot=None if n == exercise.seat else p.bot if p.bot in LEVELS else "normal")
            for n, p in enumerate(record.players)
        )
        plain = replace(record, players=players, options=Options(), undone=(), bid_limits=())
        self.match = Match.resume(replace(plain, source=None), autosave=False)
        self.prompter = Prompter(self.match)
        self.moves: list[Entry] = []
        #: The learner's moves, each with the table that it was made on.
        self.own: list[tuple[Table, Action]] = []
        self.verdict: Verdict | None = None
        self._reply: Action | None = None
        #: The last move has yet to be judged, or its verdict was not waited for.
        self.unjudged = False

    @property
    def next_of_solution(self) -> Action:
        return self._exercise.solution()[len(self.own)]

    def commit(self, action: Action) -> Entry:
        """The learner's move. One of the solution is made just as it stands."""
        table = self.match.table
        make = self.match.submit if self.shown else self.prompter.commit
        return self._note(table, make(action))

    def move_on(self) -> Entry | None:
        """Make a move that the learner is not asked for, if there is one."""
        table = self.match.table
        if self._reply:
            return self._note(table, self.match.submit(self._reply))
        if self.shown:
            return self.commit(self.next_of_solution)
        entry = self.prompter.poll()
        return entry and self._note(table, entry)

    def judging(self) -> Callable[[], Judged]:
        """The slow work on the present position, which may be done in a thread."""
        exercise, table, moves = self._exercise, self.match.table, tuple(self.moves)

        def work() -> Judged:
            verdict = exercise.verdict(table, moves)
            return verdict, None if verdict or table.seat == exercise.seat else exercise.reply(
                table
            )

        return work

    def accept(self, judged: Judged) -> None:
        (self.verdict, self._reply), self.unjudged = judged, False

    def _note(self, before: Table, entry: Entry | None) -> Entry:
        assert entry is not None  # as only a guest's move has to wait for an answer
        self.moves.append(entry)
        if entry.seat == self._exercise.seat:
            self.own.append((before, entry.action))
        self.unjudged = True
        return entry
