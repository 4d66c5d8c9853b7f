"""What a seat may see of a game. Hidden money is hidden here, and nowhere else."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from powergrid.history.schema import Player
from powergrid.history.timeline import Entry, Timeline
from powergrid.rules import Table
from powergrid.rules.events import Event

#: Stands in a table for money that may not be seen. It is enough for any move.
PLENTY = 9999


class SeatView(Struct, frozen=True):
    """All that a screen is given. It holds no pile, seed or command, and no hidden amount."""

    table: Table
    #: By seat; None where it is hidden, and `table` has `PLENTY`.
    money: tuple[int | None, ...]
    players: tuple[Player, ...]
    #: What happened before the first move.
    opening: tuple[Event, ...]
    entries: tuple[Entry, ...]


def seat_view(
    timeline: Timeline, players: Sequence[Player], hide_money: bool, seats: Collection[int]
) -> SeatView:
    """The present position as these seats see it together; with none, as an onlooker does."""
    table, entries = timeline.table, timeline.entries
    secret = hide_money and not table.over
    money = tuple(None if secret and n not in seats else m for n, m in enumerate(table.money))
    if None in money:
        table = table.copy()
        table.money[:] = [PLENTY if amount is None else amount for amount in money]
        entries = [replace(entry, reason=None) for entry in entries]  # it may tell who is poor
    public = tuple(replace(p, bot=p.bot and p.bot.partition(":")[0]) for p in players)
    return SeatView(table, money, public, timeline.opening, tuple(entries))
