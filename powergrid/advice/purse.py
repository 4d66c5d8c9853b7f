"""What the whole table knows of money that is hidden."""

from collections.abc import Sequence

from powergrid.history.timeline import Entry
from powergrid.rules import Table
from powergrid.rules.events import Built, FuelBought, Powered, Sold


def least_money(table: Table, entries: Sequence[Entry], seat: int) -> int:
    """A seat's last income, less what it has paid since. In round 1 that is all that it has."""
    paid = 0
    for entry in reversed(entries):
        for event in entry.events:
            if isinstance(event, Powered) and event.seat == seat:
                return max(0, event.income - paid)
            if isinstance(event, Sold | FuelBought | Built) and event.seat == seat:
                paid += event.price
    return table.rules.start_money - paid if table.round == 1 else 0
