"""Answers that are worked out when first asked for."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")
_MOST_REMEMBERED = 1 << 16


class Memo(dict[K, V]):
    """Faster than a cached function: a known answer is one look-up in a dictionary."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self._work_out = work_out

    def __missing__(self, key: K) -> V:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        found = self[key] = self._work_out(key)
        return found
