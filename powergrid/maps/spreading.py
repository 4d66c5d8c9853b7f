"""Moves crowded cities apart, by no more than it takes to read them.

Distances are in pixels of a city at its normal size, as in `labels`.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from powergrid.maps.geometry import Bounds, crosses, edges, nearest_on
from powergrid.maps.labels import CAPSULE, ROOM
from powergrid.maps.layout import Point
from powergrid.maps.links import DrawnLink
from powergrid.maps.places import Town

#: Linked cities have their cost between them.
_LINKED_ROOM = (74, ROOM[1])
#: How far a moved city keeps from links that are not its own, across and down.
_CLEAR_OF_LINKS = (CAPSULE[0] / 2 + 4, CAPSULE[1] / 2 + 6)
#: Pairs further apart than this are left out of a pass.
_NEAR = 150
_PASSES, _SWEEPS = 3, 10
#: Two cities are pushed a little further than they must, so that pushing comes to an end.
_SPARE = 1.02


class Spreader:
    def __init__(
        self,
        towns: Sequence[Town],
        lines: Sequence[DrawnLink],
        unit: float,
        within: Bounds,
        reach: float,
        keep_regions: bool,
    ) -> None:
        """No city goes further than `reach`, nor with `keep_regions` over its region's edge."""
        self.places = {town: town.at for town in towns}
        self._lines, self._unit, self._within, self._reach = lines, unit, within, reach * unit
        self._rooms: dict[frozenset[Town], Point] = {
            frozenset((line.a, line.b)): _LINKED_ROOM for line in lines
        }
        self._keep_regions = keep_regions
        self._borders: dict[Town, list[tuple[Point, Point]]] = {}

    def spread(self) -> None:
        """Until each city has room beside the next, or that turns out to be too much to ask."""
        for passes_left in reversed(range(_PASSES)):
            pairs = [
                (a, b, self._rooms.get(frozenset((a, b)), ROOM))
                for (a, here), (b, there) in combinations(self.places.items(), 2)
                if math.dist(here, there) < _NEAR * self._unit
            ]
            for _ in range(_SWEEPS):
                if not sum(self._part(*pair) for pair in pairs):
                    break
            if passes_left:
                self._leave_links()

    def widen(self, pairs: Iterable[tuple[Town, Town]], by: float) -> None:
        """Ask for more room between these cities than they have now."""
        for a, b in pairs:
            (ax, ay), (bx, by_) = self.places[a], self.places[b]
            across, down = abs(bx - ax) / self._unit, abs(by_ - ay) / self._unit
            self._rooms[frozenset((a, b))] = max(ROOM[0], across + by), max(ROOM[1], down + by)

    def _part(self, a: Town, b: Town, room: Point) -> bool:
        (ax, ay), (bx, by) = self.places[a], self.places[b]
        dx, dy = bx - ax, by - ay
        have = max(abs(dx) / room[0], abs(dy) / room[1]) / self._unit
        if have >= 1:
            return False
        if have < 1e-3:  # on one spot: the first goes up
            dx, dy, have = 0, room[1] * self._unit * 1e-3, 1e-3
        # Along the line between them, so that what lay to the north-east still does.
        share = (_SPARE / have - 1) / 2
        return self._move(a, -dx * share, -dy * share) | self._move(b, dx * share, dy * share)

    def _leave_links(self) -> None:
        """A city that was moved onto a link would seem to be joined by it."""
        across, down = (side * self._unit for side in _CLEAR_OF_LINKS)
        moved = [town for town, at in self.places.items() if at != town.at]
        for line in self._lines:
            track = self.places[line.a], *line.bends, self.places[line.b]
            near = Bounds.around(track).grown(across)
            for town in moved:
                if not near.holds(self.places[town]) or town in (line.a, line.b):
                    continue
                x, y = self.places[town]
                for a, b in pairwise(((u - x) / across, (v - y) / down) for u, v in track):
                    u, v = nearest_on(a, b, (0, 0))
                    if 0 < (gap := math.hypot(u, v)) < 1:
                        self._move(town, u * across * (1 - 1 / gap), v * down * (1 - 1 / gap))

    def _move(self, town: Town, dx: float, dy: float) -> bool:
        """As much of the step as is allowed. Returns whether that is anything."""
        x, y = self.places[town]
        for u, v in (dx, dy), (dx, 0), (0, dy), (dx / 3, dy / 3):
            if (u or v) and self._may_stand(town, (x + u, y + v)):
                self.places[town] = x + u, y + v
                return True
        return False

    def _may_stand(self, town: Town, at: Point) -> bool:
        if math.dist(at, town.at) > self._reach:
            return False
        if not self._within.holds(at) and self._within.holds(self.places[town]):
            return False
        return not any(crosses((town.at, at), edge) for edge in self._border_near(town))

    def _border_near(self, town: Town) -> list[tuple[Point, Point]]:
        if town not in self._borders:
            near = Bounds.centred(town.at, 2 * self._reach, 2 * self._reach)
            shapes = town.region.shapes if town.region and self._keep_regions else []
            self._borders[town] = [
                edge
                for shape in shapes
                for edge in edges(shape.points)
                if near.meets(Bounds.around(edge))
            ]
        return self._borders[town]
