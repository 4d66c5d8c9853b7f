"""Finds a size for the cities, and places for them, at which every name and cost can be read."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from powergrid.maps import values
from powergrid.maps.geometry import Bounds
from powergrid.maps.labels import CAPSULE, Placement, plate, plate_width, roomy_unit
from powergrid.maps.layout import Point
from powergrid.maps.links import DrawnLink
from powergrid.maps.places import Town
from powergrid.maps.report import Report
from powergrid.maps.spreading import Spreader

#: Below this share of their normal size, cities are drawn as dots without names.
LEGIBLE = 0.7
#: Nor are they ever drawn larger than this.
LARGEST = 1.3
#: A board at least this much wider than high lies over the players; any other, beside them.
LANDSCAPE = 1.15
#: The room for a board in a window of 1280 by 720. A lying one may lose a line to the log.
_UPRIGHT, _LYING, _LOG_LINE = (600, 720), (880, 548), 26
#: Cities stay where they were drawn if that makes them no smaller than this.
_LARGE_ENOUGH = 0.86
#: So many cities, or one in so many, are a few.
_FEW = 4
#: Cities whose names or costs still collide are given this many pixels more.
_WIDER = 8
#: With more cities than this no window has room for all the names.
_MOST_SPREAD = 100
#: Sizes to try, as shares of the largest; on a large board every other one, to save time.
_SHRINK = (1, 0.94, 0.88, 0.82, 0.75, 0.68, 0.6)
_LARGE = 150
#: An overlap of no more than this many square pixels touches only a plate's padding.
_GRAZE = 16
_NAME_SHOWN = 40


class _Effort(NamedTuple):
    #: Of the cities.
    size: float
    #: How far one may move, in its own pixels, and whether only within its region.
    reach: float
    keeps_regions: bool
    rounds: int


_EFFORTS = (
    _Effort(1, 36, True, 4),
    _Effort(0.9, 50, True, 4),
    _Effort(0.82, 80, True, 6),
    _Effort(0.75, 100, True, 8),
    _Effort(0.74, 260, False, 24),
)


class Fit:
    """A board with its cities at one size and in certain places."""

    def __init__(
        self, places: Mapping[Town, Point], lines: Sequence[DrawnLink], unit: float, frame: Bounds
    ) -> None:
        self.places, self.unit = dict(places), unit
        self.tracks = [(places[line.a], *line.bends, places[line.b]) for line in lines]
        cities = [(town.name[:_NAME_SHOWN], at, town.label) for town, at in places.items()]
        self.placement = Placement(cities, self.tracks, unit, frame)
        self.frame = self._widened(frame)
        alone = [(town,) for town in places]
        #: For each name, cost and capsule, as `Placement` numbers them, the cities that move it.
        self._owners = [*alone, *((line.a, line.b) for line in lines), *alone]
        self.clashes = self.placement.clashes()

    @property
    def size(self) -> float:
        """How large cities are when the whole board shows: 1 is their normal size."""
        width, height = self.frame.width, self.frame.height
        lying = width >= LANDSCAPE * height
        room = (_LYING[0], _LYING[1] - _LOG_LINE) if lying else _UPRIGHT
        return self.unit / max(width / room[0], height / room[1], 1e-9)

    @property
    def moves(self) -> int:
        return sum(at != town.at for town, at in self.places.items())

    @property
    def is_clear(self) -> bool:
        return self.size >= LEGIBLE and not self.clashes

    def hidden(self) -> list[Town]:
        """The cities with a name, a capsule or a cost that cannot be read for another."""
        things = (i for pair, area in self.clashes.items() if area > _GRAZE for i in pair)
        return list(dict.fromkeys(town for i in things for town in self._owners[i]))

    def crowded_pairs(self) -> list[tuple[Town, Town]]:
        """For each overlap, the closest two cities whose parting would help."""
        found = []
        for i, j in self.clashes:
            pairs = [(a, b) for a, b in product(self._owners[i], self._owners[j]) if a is not b]
            pairs.sort(key=lambda pair: math.dist(self.places[pair[0]], self.places[pair[1]]))
            found += pairs[:1]
        return found

    def _widened(self, frame: Bounds) -> Bounds:
        """So that no city or name hangs over the edge by more than a plate's padding."""
        points = list(frame.corners)
        for (town, at), side in zip(self.places.items(), self.placement.sides(), strict=True):
            name = plate((0, 0), side, plate_width(town.name[:_NAME_SHOWN])).grown(-4)
            for x, y in name.corners + Bounds.centred((0, 0), *CAPSULE).corners:
                points.append((at[0] + x * self.unit, at[1] + y * self.unit))
        left, top, right, bottom = Bounds.around(points)
        return Bounds(math.floor(left), math.floor(top), math.ceil(right), math.ceil(bottom))


def best_fit(
    towns: Sequence[Town], lines: Sequence[DrawnLink], unit: float | None, frame: Bounds
) -> Fit:
    """`unit` is the size that the map asks for, if it does."""
    drawn = {town: town.at for town in towns}
    normal = max(0.01, min(max(frame.width / w, frame.height / h) for w, h in (_UPRIGHT, _LYING)))
    if unit and unit > normal * LARGEST and Fit(drawn, lines, unit, frame).clashes:
        unit = round(normal * LARGEST, 4)  # only what is on screen can overlap
    if len(towns) > _MOST_SPREAD:
        return Fit(drawn, lines, unit, frame) if unit else _shrunk(drawn, lines, normal, frame, 0)
    if unit:
        unmoved: Fit = Fit(drawn, lines, unit, frame)
        if not unmoved.clashes or unmoved.size < LEGIBLE:
            return unmoved
    else:
        unmoved = _shrunk(drawn, lines, normal, frame, normal * LEGIBLE)
        if unmoved.is_clear and unmoved.unit >= normal * _LARGE_ENOUGH:
            return unmoved
    tried = [unmoved]
    for effort in _EFFORTS:
        each = unit or round(normal * effort.size, 4)
        view = _in_view(frame, normal, each)
        spreader = Spreader(towns, lines, each, view, effort.reach, effort.keeps_regions)
        for fit in _spread(spreader, lines, each, frame, effort.rounds):
            if unmoved.is_clear and fit.moves > max(_FEW, len(towns) / _FEW):
                return unmoved  # a board that is dense all over is better a little smaller
            if fit.is_clear:
                return fit
            tried.append(fit)
    return min(tried, key=lambda fit: (fit.size < LEGIBLE, len(fit.hidden()), fit.moves))


def warn_if_illegible(fit: Fit, size_is_given: bool, report: Report) -> None:
    if fit.size >= LEGIBLE:
        if towns := fit.hidden():
            towns[0].who.warn(
                "Names or costs cover each other at {names}. Move these cities apart.",
                names=values.listed([town.name for town in towns]),
            )
    elif size_is_given:
        report.warn(
            "In a window of 1280 by 720 the cities are dots without names until you zoom in. Make "
            '"city_width" {width} or more, or remove it.',
            width=math.ceil(CAPSULE[0] * fit.unit * (LEGIBLE + 0.02) / fit.size),
        )
    else:
        towns = _closest(list(fit.places))
        towns[0].who.warn(
            "In a window of 1280 by 720 the cities are dots without names until you zoom in. The "
            "most crowded are {names}.",
            names=values.listed([town.name for town in towns]),
        )


def _shrunk(
    places: Mapping[Town, Point],
    lines: Sequence[DrawnLink],
    normal: float,
    frame: Bounds,
    least: float,
) -> Fit:
    """The cities where they were drawn, made smaller until they have room or are under `least`."""
    roomy, tried = roomy_unit(list(places.values()), normal), []
    for share in _SHRINK[:: 2 if len(places) > _LARGE else 1]:
        tried.append(Fit(places, lines, max(0.001, round(roomy * share, 4)), frame))
        if not tried[-1].clashes or tried[-1].unit < least:
            break
    return min(tried, key=lambda fit: len({i for pair in fit.clashes for i in pair}))


def _spread(
    spreader: Spreader, lines: Sequence[DrawnLink], unit: float, frame: Bounds, rounds: int
) -> Iterator[Fit]:
    for left in range(rounds, 0, -1):
        spreader.spread()
        fit = Fit(spreader.places, lines, unit, frame)
        yield fit
        if len(fit.clashes) > 4 * left:  # too many to mend in the rounds left
            return
        spreader.widen(fit.crowded_pairs(), _WIDER)


def _in_view(frame: Bounds, normal: float, unit: float) -> Bounds:
    """Where a city may go: the window shows more than a narrow board."""
    width, height = _LYING if frame.width >= LANDSCAPE * frame.height else _UPRIGHT
    across, down = max(frame.width, width * normal), max(frame.height, height * normal)
    return Bounds.centred(frame.centre, across - CAPSULE[0] * unit, down - CAPSULE[1] * unit)


def _closest(towns: Sequence[Town]) -> list[Town]:
    """The cities of the closest few pairs, of those that are near each other from west to east."""
    ordered = sorted(towns, key=lambda town: town.at)
    pairs = [(a, b) for i, a in enumerate(ordered) for b in ordered[i + 1 : i + 60]]
    pairs.sort(key=lambda pair: math.dist(pair[0].at, pair[1].at))
    return list(dict.fromkeys(town for pair in pairs[:3] for town in pair)) or list(towns)
