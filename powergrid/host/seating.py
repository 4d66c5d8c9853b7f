"""Who sits where, and getting the bots among them to answer."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from powergrid.bots import LEVELS, Decision, check_spec, decide
from powergrid.bots.thinker import STAND_IN, NoAnswer, Thinker
from powergrid.history.schema import Player
from powergrid.message import BadInput, Message
from powergrid.rules import Result, Table, check
from powergrid.user.crashlog import write_crash_log

#: A level that fails on so many moves in a row loses its seat.
_MOST_FAILURES = 3


class Seating:
    def __init__(self, players: Sequence[Player], unclaimed: Mapping[int, str]) -> None:
        self.players = tuple(players)
        self.unclaimed = dict(unclaimed)
        self._thinker: Thinker | None = None
        #: The position that a bot is thinking about.
        self._asked: Table | None = None
        self._seed = 0
        #: By seat, the moves in a row that its level has failed to make.
        self._failures: Counter[int] = Counter()
        self._warnings: list[Message] = []

    @classmethod
    def chosen(cls, players: Sequence[Player]) -> "Seating":
        """As the user has just asked for, programs included."""
        for player in players:
            if player.bot is not None:
                check_spec(player.bot)
        return cls(players, {})

    @classmethod
    def from_file(cls, players: Sequence[Player]) -> "Seating":
        """A file is trusted with our own bots only: it never starts a program."""
        unclaimed = {n: p.bot for n, p in enumerate(players) if p.bot and p.bot not in LEVELS}
        safe = [replace(p, bot=None) if n in unclaimed else p for n, p in enumerate(players)]
        return cls(safe, unclaimed)

    def copy(self) -> "Seating":
        return Seating(self.players, self.unclaimed)

    def as_saved(self) -> tuple[Player, ...]:
        """A seat that nobody has claimed yet is asked about again the next time."""
        return tuple(
            replace(p, bot=self.unclaimed.get(n, p.bot)) for n, p in enumerate(self.players)
        )

    def assign(self, seat: int, spec: str | None) -> None:
        if spec is not None:
            check_spec(spec)
        players = list(self.players)
        players[seat] = replace(players[seat], bot=spec)
        self.players = tuple(players)
        self.unclaimed.pop(seat, None)
        del self._failures[seat]
        if self._asked is not None and self._asked.seat == seat:
            self.cancel()

    def ask(self, table: Table, seed: int, map_name: str) -> None:
        """Set the bot in the acting seat thinking, unless it already is."""
        spec = self.players[table.seat].bot
        if spec is None or self._asked is table:
            return
        self.cancel()
        if self._thinker is None:
            self._thinker = Thinker(map_name)
        self._asked, self._seed = table, seed
        try:
            self._thinker.start(spec, table, seed)
        except BadInput as fault:
            self._give_seat_away(table.seat, fault.messages[0])

    def answer(self, table: Table) -> Decision | None:
        """A legal answer to this very position, if one is ready."""
        if self._thinker is None or self._asked is not table:
            return None
        try:
            decision = self._thinker.poll()
        except NoAnswer as fault:
            return self._stand_in(table, fault)
        except BadInput as fault:
            self._give_seat_away(table.seat, fault.messages[0])
            return None
        if decision is not None and check(table, decision.action):
            self._give_seat_away(table.seat, Message("Its move was against the rules."))
            return None
        if decision is not None:
            self._asked = None
            del self._failures[table.seat]
        return decision

    def cancel(self) -> None:
        """The position is gone, and any answer to it is dropped."""
        if self._thinker is not None and self._asked is not None:
            self._thinker.cancel()
        self._asked = None

    def game_over(self, table: Table, result: Result) -> None:
        if self._thinker is not None:
            self._thinker.game_over(table, result)

    def take_warnings(self) -> list[Message]:
        warnings, self._warnings = self._warnings, []
        return warnings

    def close(self) -> None:
        thinker, self._thinker, self._asked = self._thinker, None, None
        if thinker is not None:
            thinker.close()

    def _stand_in(self, table: Table, fault: NoAnswer) -> Decision:
        self._asked = None
        self._failures[table.seat] += 1
        write_crash_log(fault)
        if self._failures[table.seat] >= _MOST_FAILURES:
            self._give_seat_away(table.seat, fault.messages[0])
        else:
            self._warnings.append(
                Message(
                    "The bot playing {name} failed, and a normal bot made this move. {cause}",
                    name=self.players[table.seat].name,
                    cause=fault.messages[0],
                )
            )
        return decide(STAND_IN, table, self._seed)

    def _give_seat_away(self, seat: int, cause: Message) -> None:
        player = self.players[seat]
        if player.bot == STAND_IN:
            raise RuntimeError(f"the {STAND_IN} bot failed: {cause}")
        self.assign(seat, STAND_IN)
        self._warnings.append(
            Message(
                "The bot playing {name} failed, and a normal bot takes its seat. {cause}",
                name=player.name,
                cause=cause,
            )
        )
