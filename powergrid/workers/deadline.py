"""A time limit that stands still while the laptop sleeps or the program is stopped."""

from time import monotonic, process_time

#: Seconds. Whoever waits for a deadline looks at it at least this often.
TICK = 0.05
_LONGEST_IDLE = 2 * TICK


class Deadline:
    """Systems differ on which clocks run during sleep, and all run in a stopped process.

    So a long gap between two looks counts only for the work that this process did in it.
    """

    def __init__(self, seconds: float) -> None:
        self._left = seconds
        self._wall, self._cpu = monotonic(), process_time()

    def passed(self) -> bool:
        wall, cpu = monotonic(), process_time()
        self._left -= min(wall - self._wall, cpu - self._cpu + _LONGEST_IDLE)
        self._wall, self._cpu = wall, cpu
        return self._left <= 0
