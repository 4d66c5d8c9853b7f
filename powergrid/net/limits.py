"""How much either side takes from the other. The manual lists these."""

from time import monotonic
from typing import NamedTuple

from powergrid.files import MEGABYTE


class Rate(NamedTuple):
    at_once: int
    per_second: int


#: Bytes in one message of a guest, and of a host.
REQUEST = 32 * 1024
NEWS = 8 * MEGABYTE
#: A map with its pictures.
PACK = 16 * MEGABYTE
#: Characters in a guest's name.
NAME = 16

CONNECTIONS = 64
CONNECTIONS_PER_ADDRESS = 16
#: From one address.
CALLS = Rate(60, 10)
#: From one guest. A move that is made is not counted as a request.
BYTES = Rate(256 * 1024, 64 * 1024)
REQUESTS = Rate(30, 3)
#: From a host.
UPDATES = Rate(5000, 200)

#: Seconds for a greeting, and for which an address waits after a wrong code.
GREETING = 5.0
AFTER_WRONG_CODE = 1.0
#: Seconds between pings, and for which the other side may neither answer nor read.
PING = 3.0
SILENCE = 10.0


class Allowance:
    def __init__(self, rate: Rate) -> None:
        self._rate, self._left, self._when = rate, float(rate.at_once), monotonic()

    def covers(self, amount: int = 1) -> bool:
        """Spends the amount, if there is that much."""
        now, (most, per_second) = monotonic(), self._rate
        self._left, self._when = min(most, self._left + (now - self._when) * per_second), now
        if amount > self._left:
            return False
        self._left -= amount
        return True
