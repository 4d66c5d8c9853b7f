"""How large cities are drawn, and where names and costs stand so that none covers another.

Sizes are in pixels of a city at its normal size; `Layout.unit` turns them into map units.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from powergrid.maps.geometry import Bounds, along
from powergrid.maps.layout import Point, Side

CAPSULE = (52, 20)
BADGE = 18
_PLATE_HEIGHT = 14
_PLATE_RISE = 17
#: Best first.
_SIDES: tuple[Side, ...] = ("s", "n", "e", "w", "se", "sw", "ne", "nw")
_BADGE_SHARES = (0.5, 0.44, 0.56, 0.38, 0.62, 0.32, 0.68, 0.26, 0.74, 0.2, 0.8)
#: The least room, across or down, in which neighbouring cities can have their names and a cost.
ROOM = (64, 42)
_SWEEPS = 6
_MOST_SHOVES = 200
_CELL = 48
#: More things than this in one cell cannot be untangled, and trying would take long.
_CROWD = 24


def plate_width(name: str) -> float:
    """A little over what the name takes; Greek and Cyrillic come from a wider typeface."""
    stretch = 1.42 if max(name, default="") > "\u017f" else 1.0
    return 8 + stretch * sum(map(_letter_width, name))


def _letter_width(letter: str) -> float:
    if letter in "mwMWжмшщыюфЖМШЩЫЮФ" or letter > "\u2e7f":
        return 8.8
    return 3.6 if letter in " .,'()fijlrtIιίΙ" else 6.4 if letter.isupper() else 5.9


def plate(at: Point, side: Side, width: float) -> Bounds:
    x, y = at
    if side in ("e", "w"):
        x += (CAPSULE[0] + width) / 2 * (1 if side == "e" else -1)
    else:
        x += (width - CAPSULE[0]) / 2 * {"e": 1, "w": -1, "": 0}[side[1:]]
        y += _PLATE_RISE if side[0] == "s" else -_PLATE_RISE
    return Bounds.centred((x, y), width, _PLATE_HEIGHT)


def roomy_unit(cities: Sequence[Point], largest: float) -> float:
    """The largest unit, up to `largest`, at which each city has room beside the next."""
    unit = largest
    ordered = sorted(cities)
    for i, (x, y) in enumerate(ordered):
        for j in range(i + 1, len(ordered)):
            across, down = ordered[j][0] - x, ordered[j][1] - y
            if across >= unit * ROOM[0]:
                break
            room = max(across / ROOM[0], abs(down) / ROOM[1])
            if room > largest / 40:  # cities drawn on top of each other cannot be helped
                unit = min(unit, room)
    return unit


class Placement:
    """Chooses for each name a side and for each cost a spot on its line, by local search."""

    def __init__(
        self,
        cities: Sequence[tuple[str, Point, Side | None]],
        tracks: Sequence[Sequence[Point]],
        unit: float,
        frame: Bounds,
    ) -> None:
        def scaled(point: Point) -> Point:
            return point[0] / unit, point[1] / unit

        self._cities, self._tracks = cities, tracks
        self._frame = Bounds.around(map(scaled, frame.corners))
        self._sides = [(side,) if side else _SIDES for _, _, side in cities]
        # Things are numbered: names, then costs, then the capsules, which have no choice.
        self._options = [
            [plate(scaled(at), side, plate_width(name)) for side in sides]
            for (name, at, _), sides in zip(cities, self._sides, strict=True)
        ]
        self._options += [
            [Bounds.centred(scaled(along(track, share)), BADGE, BADGE) for share in _BADGE_SHARES]
            for track in tracks
        ]
        self._options += [[Bounds.centred(scaled(at), *CAPSULE)] for _, at, _ in cities]
        self._chosen = [0] * len(self._options)
        self._near = self._neighbours()
        self._settle()

    def sides(self) -> list[Side]:
        return [sides[self._chosen[i]] for i, sides in enumerate(self._sides)]

    def badges(self) -> list[Point]:
        chosen = self._chosen[len(self._cities) :]
        return [along(track, _BADGE_SHARES[chosen[i]]) for i, track in enumerate(self._tracks)]

    def clashes(self) -> dict[tuple[int, int], float]:
        """The things that still overlap, by their numbers, and the area that they share."""
        boxes = [options[c] for options, c in zip(self._options, self._chosen, strict=True)]
        pairs = ((i, j) for i, others in enumerate(self._near) for j in others if i < j)
        return {(i, j): area for i, j in pairs if (area := boxes[i].overlap(boxes[j]))}

    def _neighbours(self) -> list[list[int]]:
        """For each thing, the others that it could ever touch."""
        cells: dict[tuple[int, int], set[int]] = defaultdict(set)
        for i, options in enumerate(self._options):
            for cell in {cell for box in options for cell in _cells(box)}:
                if len(cells[cell]) < _CROWD:
                    cells[cell].add(i)
        reach = [
            Bounds.around(c for box in boxes for c in (box[:2], box[2:])) for boxes in self._options
        ]
        near: list[set[int]] = [set() for _ in self._options]
        own_capsule = len(self._cities) + len(self._tracks)
        for i, j in {pair for held in cells.values() for pair in combinations(sorted(held), 2)}:
            if j - i != own_capsule and reach[i].meets(reach[j]):
                near[i].add(j)
                near[j].add(i)
        return [sorted(others) for others in near]

    def _covered(self, i: int, choice: int, enough: float = math.inf) -> float:
        """Counted no further than `enough`. It is written out, as a crowded map asks it most."""
        left, top, right, bottom = self._options[i][choice]
        total, options, chosen = 0.0, self._options, self._chosen
        for j in self._near[i]:
            west, north, east, south = options[j][chosen[j]]
            if west < right and left < east and north < bottom and top < south:
                across = (right if right < east else east) - (left if left > west else west)
                down = (bottom if bottom < south else south) - (top if top > north else north)
                if (total := total + (20 + across * down)) >= enough:
                    break
        return total

    def _penalty(self, i: int, choice: int, enough: float = math.inf) -> float:
        covered = self._covered(i, choice, enough)
        if covered >= enough:
            return covered
        if i >= len(self._cities):
            return covered + 3 * choice
        box = self._options[i][choice]
        outside = box.width * box.height - box.overlap(self._frame)
        return covered + outside / 20 + choice / 10

    def _improve(self, i: int) -> bool:
        before, best, least = self._chosen[i], 0, self._penalty(i, 0)
        if before == 0 and least < 0.1:
            return False
        for choice in range(1, len(self._options[i])):
            if (penalty := self._penalty(i, choice, least)) < least:
                best, least = choice, penalty
        self._chosen[i] = best
        return best != before

    def _settle(self) -> None:
        free = [i for i, options in enumerate(self._options) if len(options) > 1]
        waiting = free
        for _ in range(_SWEEPS):
            changed = [i for i in waiting if self._improve(i)]
            waiting = sorted({j for i in changed for j in self._near[i]}.intersection(free))
        for i in [i for i in free if self._covered(i, self._chosen[i])][:_MOST_SHOVES]:
            self._shove(i)

    def _shove(self, i: int) -> None:
        """Take a spot from others, if they can then all step aside."""
        before = self._chosen[i]
        if not self._covered(i, before):
            return
        for choice, box in enumerate(self._options[i]):
            hit = {
                j: self._chosen[j]
                for j in self._near[i]
                if box.overlap(self._options[j][self._chosen[j]])
            }
            if any(len(self._options[j]) == 1 for j in hit):  # it cannot step aside
                continue
            self._chosen[i] = choice
            for j in hit:
                self._improve(j)
            if not any(self._covered(j, self._chosen[j]) for j in (i, *hit)):
                return
            self._chosen[i] = before
            for j, old in hit.items():
                self._chosen[j] = old


def _cells(box: Bounds) -> Iterator[tuple[int, int]]:
    for x in range(math.floor(box.left / _CELL), math.floor(box.right / _CELL) + 1):
        for y in range(math.floor(box.top / _CELL), math.floor(box.bottom / _CELL) + 1):
            yield x, y
