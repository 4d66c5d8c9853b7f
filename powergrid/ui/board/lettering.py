"""Where the names and costs stand on a map, and how large they are.

A map's own places are for text of the normal size. Larger text grows from there in steps, and steps
aside where it must, so each name and cost is as large as its neighbours allow.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from typing import Generic, NamedTuple, TypeVar, get_args

from pygame import FRect

from powergrid.maps.geometry import along
from powergrid.maps.labels import plate_width
from powergrid.maps.layout import Map, Side
from powergrid.ui.board.markers import BADGE, CAPSULE, NAME_HEIGHT
from powergrid.ui.kit.geometry import Box, Point

_Place = TypeVar("_Place")
#: Each is tried twice, as a neighbour may have stepped aside since.
_STEPS = (1.12, 1.12, 1.25, 1.25)
_SHARES = (0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65, 0.3, 0.7, 0.25, 0.75)
#: A badge is round and a name has padding, so their boxes may overlap by so much.
_GRAZE = 1.0


class Name(NamedTuple):
    side: Side
    growth: float = 1
    in_play: bool = True

    def offset(self, width: float, half: float = CAPSULE[0] / 2) -> Point:
        """From the middle of a capsule, twice `half` wide, to that of a name of this width."""
        side, width = self.side, width * self.growth
        half, rise = (half, CAPSULE[1] / 2) if self.in_play else (5, 6)
        if side in ("e", "w"):
            return (half + width / 2) * (1 if side == "e" else -1), 0
        flush = {"e": 1, "w": -1, "": 0}[side[1:]] * self.in_play
        rise += NAME_HEIGHT * self.growth / 2
        return (width / 2 - half) * flush, rise if side[0] == "s" else -rise


class Cost(NamedTuple):
    #: On the map.
    at: Point
    growth: float = 1


def toll_offset(side: Side, half: float, growth: float) -> float:
    """From the middle of a capsule to its toll, given the side on which the map has its name."""
    return (half + BADGE[0] * growth / 2) * (-1 if side == "e" else 1)


class Lettering:
    def __init__(self, map_: Map, live: Container[str], priced: bool) -> None:
        """`live` holds the cities in play. Links have costs only on a `priced` board."""
        self._layout = layout = map_.layout
        self.names = {
            city: Name(site.label, in_play=city in live) for city, site in layout.sites.items()
        }
        #: By the number of a link in play.
        self.costs = {
            i: Cost(layout.tracks[i].badge)
            for i, link in enumerate(map_.board.links)
            if priced and link.a in live and link.b in live
        }
        #: By city, the growth of its toll, if it has grown.
        self.tolls: dict[str, float] = {}

    def enlarge(self, tolled: Sequence[str]) -> None:
        layout = self._layout
        room = _Room(FRect(0, 0, layout.width / layout.unit, layout.height / layout.unit))
        for city, name in self.names.items():
            room.fix(self._box(layout.sites[city].at, (0, 0), CAPSULE if name.in_play else (8, 8)))
        if layout.compass:
            room.fix(self._box(layout.compass, (0, 10), (84, 62)))
        costs = {i: room.add(cost, self._cost_box) for i, cost in self.costs.items()}
        tolls = {city: room.add(1.0, partial(self._toll_box, city)) for city in tolled}
        names = {c: room.add(name, partial(self._name_box, c)) for c, name in self.names.items()}
        for growth in _STEPS:
            for i, cost in costs.items():
                if cost.place.growth < growth:
                    room.move(cost, self._cost_places(i, cost.place, growth))
            for toll in tolls.values():
                room.move(toll, iter([growth]))
            for item in names.values():
                if item.place.growth < growth:
                    sides = item.place.side, *get_args(Side)
                    room.move(item, (item.place._replace(side=s, growth=growth) for s in sides))
        self.costs = {i: item.place for i, item in costs.items()}
        self.tolls = {city: item.place for city, item in tolls.items()}
        self.names = {city: item.place for city, item in names.items()}

    def _cost_places(self, link: int, now: Cost, growth: float) -> Iterator[Cost]:
        yield Cost(now.at, growth)
        for share in _SHARES:
            yield Cost(along(self._layout.tracks[link].points, share), growth)

    def _cost_box(self, cost: Cost) -> FRect:
        return self._box(cost.at, (0, 0), (BADGE[0] * cost.growth, BADGE[1] * cost.growth))

    def _toll_box(self, city: str, growth: float) -> FRect:
        site = self._layout.sites[city]
        offset = toll_offset(site.label, CAPSULE[0] / 2, growth), 0
        return self._box(site.at, offset, (BADGE[0] * growth, BADGE[1] * growth - _GRAZE))

    def _name_box(self, city: str, name: Name) -> FRect:
        width = plate_width(city)
        size = (width - 2) * name.growth, NAME_HEIGHT * name.growth
        return self._box(self._layout.sites[city].at, name.offset(width), size)

    def _box(self, at: Point, offset: Point, size: Point) -> FRect:
        """In the pixels of a city at its normal size."""
        unit = self._layout.unit
        middle = at[0] / unit + offset[0], at[1] / unit + offset[1]
        return FRect(Box.around(middle, *size).inset(_GRAZE / 2))


class _Item(Generic[_Place]):
    def __init__(self, place: _Place, box_of: Callable[[_Place], FRect]) -> None:
        self.place, self.box_of, self.box = place, box_of, box_of(place)


class _Room:
    """Boxes that are kept from overlapping."""

    def __init__(self, frame: FRect) -> None:
        self._frame = frame
        self._boxes: list[FRect] = []

    def fix(self, box: FRect) -> None:
        self._boxes.append(box)

    def add(self, place: _Place, box_of: Callable[[_Place], FRect]) -> _Item[_Place]:
        item = _Item(place, box_of)
        self._boxes.append(item.box)
        return item

    def move(self, item: _Item[_Place], places: Iterator[_Place]) -> None:
        """To the first of these places that is free, if any is."""
        frame, before = self._frame.union(item.box), item.box.copy()
        item.box.size = 0, 0  # so that it is not in its own way
        for place in places:
            box = item.box_of(place)
            if frame.contains(box) and box.collidelist(self._boxes) < 0:
                item.place = place
                item.box.update(box)
                return
        item.box.update(before)
