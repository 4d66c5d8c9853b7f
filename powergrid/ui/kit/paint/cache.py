"""Pictures that are costly to make, kept within a memory budget."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Generic, ParamSpec, TypeVar

from pygame import Surface

_P = ParamSpec("_P")
_T = TypeVar("_T")
_MEGABYTE = 1 << 20
_OVERHEAD = 600
#: The budgets are for a window of so many pixels, and grow with a larger one.
_USUAL_PIXELS = 1920 * 1080

_generosity = 1.0


def suit_window(size: tuple[int, int]) -> None:
    global _generosity
    _generosity = max(1, size[0] * size[1] / _USUAL_PIXELS)


class Store(Generic[_T]):
    """Forgets what was used longest ago."""

    def __init__(self, megabytes: int) -> None:
        self._items: OrderedDict[Hashable, tuple[_T, int]] = OrderedDict()
        self._budget = megabytes * _MEGABYTE
        self._used = 0

    def get(self, key: Hashable) -> _T | None:
        found = self._items.get(key)
        if found is None:
            return None
        self._items.move_to_end(key)
        return found[0]

    def put(self, key: Hashable, item: _T, surface: Surface) -> None:
        size = surface.width * surface.height * 4 + _OVERHEAD
        self._items[key] = item, size
        self._used += size
        while self._used > self._budget * _generosity and len(self._items) > 1:
            self._used -= self._items.popitem(last=False)[1][1]


def cached(megabytes: int) -> Callable[[Callable[_P, Surface]], Callable[_P, Surface]]:
    """Cache a function of positional arguments."""

    def decorate(make: Callable[_P, Surface]) -> Callable[_P, Surface]:
        store: Store[Surface] = Store(megabytes)

        @wraps(make)
        def lookup(*args: _P.args, **kwargs: _P.kwargs) -> Surface:
            surface = store.get(args)
            if surface is None:
                surface = make(*args, **kwargs)
                store.put(args, surface, surface)
            return surface

        return lookup

    return decorate
