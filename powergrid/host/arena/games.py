"""The games of an arena run. Each follows from the tournament and its number alone."""

from collections.abc import Generator, Sequence
from pathlib import Path
from random import Random
from time import perf_counter, thread_time
from typing import NamedTuple, Protocol, TypeAlias

from powergrid.bots import LEVELS
from powergrid.bots.heuristic.style import table_kind
from powergrid.bots.levels import SeatedBot, new_player
from powergrid.bots.programs import Program
from powergrid.history.record import Record, write_record
from powergrid.history.schema import Player
from powergrid.maps.layout import Map
from powergrid.rules import Action, Game, Result, Rules, Setup, Table, deal
from powergrid.rules.feasibility import LAST_ROUND
from powergrid.workers import Pool
from powergrid.workers.deadline import TICK

#: And so is one of so many moves. Bidding up every plant by ones for 60 rounds takes fewer.
MOST_MOVES = 100_000
_GRACE = 2.0
#: A move that took fewer seconds than this had the processor to itself. Only after a longer one is
#: the CPU's clock read, as reading it around every move takes a tenth of a game of `normal`.
_UNINTERRUPTED = 0.0005


class Bot(Protocol):
    """A bot written in Python."""

    def choose(self, table: Table, rng: Random) -> Action:
        """The move of `table.seat`. The table is a copy, and `rng` is seeded for the game."""


#: A level, `exec:COMMAND`, or a bot written in Python.
Entrant: TypeAlias = str | Bot


class Tournament(NamedTuple):
    entrants: tuple[Entrant, ...]
    map: Map
    rules: Rules
    games: int
    seed: int = 0
    effort: float = 1.0
    #: The folder for the records.
    save: Path | None = None


class Thinking(NamedTuple):
    decisions: int
    seconds: float
    longest: float


class Outcome(NamedTuple):
    number: int
    rounds: int
    #: None if the game was given up.
    result: Result | None
    #: By entrant.
    seats: tuple[int, ...]
    thinking: tuple[Thinking, ...]


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else type(entrant).__name__


class GameRunner:
    """Plays games of a tournament, and keeps its programs running from one to the next."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        self._programs: dict[int, Program] = {}

    def __enter__(self) -> "GameRunner":
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        self.close(0 if fault else _GRACE)

    def close(self, grace: float = _GRACE) -> None:
        for program in self._programs.values():
            program.close(grace)

    def play(self, number: int) -> Outcome:
        """Each deal is played once for each entrant, with everyone moved on a seat."""
        tournament, count = self._tournament, len(self._tournament.entrants)
        deal_number, turn = divmod(number, count)
        deal_seed = Random(f"arena deal {tournament.seed} {deal_number}").getrandbits(32)
        bot_seed = Random(f"arena bots {tournament.seed} {number}").getrandbits(32)
        setup = deal(tournament.map.board, tournament.rules, deal_seed)
        game = Game.start(setup)
        sitting = [(seat - turn) % count for seat in range(count)]
        players = [self._seated(i, seat, game.table, bot_seed) for seat, i in enumerate(sitting)]
        actions, times = _play_out(game, players)

        result = game.result
        for entrant in list(self._programs):
            if result is None:  # the protocol has no word for this, so it gets a fresh start
                self._programs.pop(entrant).close()
            else:
                self._programs[entrant].end(result)
        if tournament.save is not None:
            self._save(
                tournament.save, number, setup, actions, [tournament.entrants[i] for i in sitting]
            )
        seats = tuple(map(sitting.index, range(count)))
        thinking = (Thinking(len(times[s]), sum(times[s]), max(times[s], default=0)) for s in seats)
        return Outcome(number, min(game.table.round, LAST_ROUND), result, seats, tuple(thinking))

    def _seated(self, index: int, seat: int, table: Table, seed: int) -> SeatedBot:
        entrant = self._tournament.entrants[index]
        if not isinstance(entrant, str):
            return _PythonBot(entrant, Random(f"bot {seed} {seat}"))
        if entrant in LEVELS:
            return new_player(entrant, table_kind(table.rules), seed, seat, self._tournament.effort)
        if index not in self._programs:
            self._programs[index] = Program(entrant)
        self._programs[index].begin(table, seat, self._tournament.map.name)
        return _ProgramBot(self._programs[index])

    def _save(
        self, folder: Path, number: int, setup: Setup, actions: list[Action], seated: list[Entrant]
    ) -> None:
        names = map(name_of, seated)
        players = [Player(f"{name} {i + 1}", i, name) for i, name in enumerate(names)]
        path = folder / f"game-{number + 1:0{max(4, len(str(self._tournament.games)))}}.json"
        write_record(path, Record.of(self._tournament.map, setup, actions, players))


def outcomes(tournament: Tournament, jobs: int) -> Generator[Outcome, None, None]:
    """The games as they finish. Closing the generator ends its processes."""
    numbers, jobs = range(tournament.games), min(jobs, tournament.games)
    with GameRunner(tournament) as referee:
        if jobs == 1:
            yield from map(referee.play, numbers)
            return
        with Pool(referee.play, jobs, tear_down=referee.close) as pool:
            for _, outcome in pool.as_completed(numbers):
                yield outcome


def _play_out(game: Game, players: Sequence[SeatedBot]) -> tuple[list[Action], list[list[float]]]:
    """The moves, and by seat the time that each took. A program's CPU time cannot be known."""
    table = game.table
    actions: list[Action] = []
    times: list[list[float]] = [[] for _ in players]
    cpu_then, then = thread_time(), perf_counter()
    for _ in range(MOST_MOVES):
        if not table.waiting or table.round > LAST_ROUND:
            break
        seat = table.seat
        began = perf_counter()
        action = players[seat].move(table)
        if (took := perf_counter() - began) > _UNINTERRUPTED:
            cpu, now = thread_time(), began + took
            if not isinstance(players[seat], _ProgramBot):
                took = max(0.0, cpu - cpu_then - (began - then))
            cpu_then, then = cpu, now
        times[seat].append(took)
        game.apply(action)
        actions.append(action)
    return actions, times


class _PythonBot(NamedTuple):
    bot: Bot
    rng: Random

    def move(self, table: Table) -> Action:
        return self.bot.choose(table.copy(), self.rng)


class _ProgramBot(NamedTuple):
    program: Program

    def move(self, table: Table) -> Action:
        self.program.ask(table)
        while (action := self.program.reply(table, wait=TICK)) is None:
            pass
        return action
