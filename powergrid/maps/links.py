"""Links, from the lines that stand for them."""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from powergrid.maps import limits, values
from powergrid.maps.clauses import read_clauses
from powergrid.maps.geometry import along, length
from powergrid.maps.layout import Point
from powergrid.maps.places import Town, advice
from powergrid.maps.report import Report, Subject
from powergrid.maps.roles import warn_of_misspelt_properties
from powergrid.maps.tiled.drawing import Property, TiledObject
from powergrid.message import Message

_ENDS = ("from", "to")
#: The default in our project, as Tiled would not save a cost that equals the default.
_NO_COST = "-1"
_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*")
#: An end belongs to a city within this share of the link's length.
_REACH = 1 / 3
#: An end that is this near a city, by the same measure, was put there on purpose.
_SQUARELY = 1 / 20


@dataclass(frozen=True, slots=True)
class DrawnLink:
    """A link with both its cities. A cost with a fault is 0."""

    a: Town
    b: Town
    cost: int
    bends: tuple[Point, ...]


def read_lines(
    items: Sequence[TiledObject], towns: Sequence[Town], report: Report
) -> list[DrawnLink]:
    reader = _Reader(towns, report)
    return [line for item in items if (line := reader.read(item))]


class _Reader:
    def __init__(self, towns: Sequence[Town], report: Report) -> None:
        self._report = report
        self._by_name = {values.key(town.name): town for town in towns if town.named}
        self._by_id: dict[int | None, list[Town]] = {}
        for town in towns:
            self._by_id.setdefault(town.id, []).append(town)
        self._west_to_east = sorted(towns, key=lambda town: town.at[0])
        self._xs = [town.at[0] for town in self._west_to_east]
        self._drawn: dict[frozenset[Town], int] = {}

    def read(self, item: TiledObject) -> DrawnLink | None:
        given = [item.properties.get(end) for end in _ENDS]
        named = [self._referred(entry) if entry else None for entry in given]
        points = _heading(item.points, *named) if item.form == "line" else ()
        ends = [
            town if entry or not points else self._nearest(tip, length(points) * _REACH)
            for entry, town, tip in zip(given, named, _tips(points or item.points), strict=True)
        ]
        a, b = ends
        name = Message("Link {a} - {b} (id {id})", a=_name(a), b=_name(b), id=item.id)
        who = Subject(self._report, name, along(points, 0.5) if points else item.centre)
        warn_of_misspelt_properties(who, item.properties, ["cost", *_ENDS])
        read_clauses(who, item.properties, link="")
        cost = _cost(who, item)
        if not points and not all(given):
            who.fault('{who} is not a line. Draw it as a polyline, or give it "from" and "to".')
            return None
        for entry, town, tip in zip(given, ends, _tips(points or item.points), strict=True):
            if town is None:
                self._report_loose_end(who._replace(at=tip), entry, tip)
            elif entry and points:
                self._warn_of_redrawn_end(who._replace(at=tip), entry, town, tip, length(points))
        if a is None or b is None or not self._is_new(who, item, a, b):
            return None
        return DrawnLink(a, b, cost, points[1:-1])

    def _referred(self, entry: Property) -> Town | None:
        if not entry.is_reference and values.key(entry.value) in self._by_name:
            return self._by_name[values.key(entry.value)]
        found = self._by_id.get(values.whole_number(entry.value), [])
        return found[0] if len(found) == 1 else None

    def _nearest(self, at: Point, reach: float) -> Town | None:
        first, last = bisect_left(self._xs, at[0] - reach), bisect_right(self._xs, at[0] + reach)
        town = min(self._west_to_east[first:last], key=lambda t: math.dist(t.at, at), default=None)
        return town if town and math.dist(town.at, at) <= reach else None

    def _warn_of_redrawn_end(
        self, who: Subject, entry: Property, town: Town, tip: Point, span: float
    ) -> None:
        """A copied link still names its old cities, wherever its line is dragged."""
        if math.dist(town.at, tip) > span * _REACH and (
            other := self._nearest(tip, span * _SQUARELY)
        ):
            who.warn(
                "{who} is drawn to {other}, but its property {end} names {city}, and that counts.",
                other=_name(other),
                end=values.quoted(entry.name),
                city=_name(town),
            )

    def _report_loose_end(self, who: Subject, entry: Property | None, tip: Point) -> None:
        if entry is None:
            x, y = map(round, tip)
            who.fault("{who} has a loose end at {x}, {y}. Drag that end onto a city.", x=x, y=y)
            return
        blanks = {"end": values.quoted(entry.name), "value": values.quoted(entry.value)}
        if len(self._by_id.get(values.whole_number(entry.value), [])) > 1:
            who.fault(
                "{who}: {end} is object {value}, an id that several cities have. Draw one anew.",
                **blanks,
            )
        elif entry.is_reference:
            who.fault("{who}: {end} is object {value}, which is no city. Pick a city.", **blanks)
        else:
            hint = advice(entry.value, [town.name for town in self._by_name.values()], who.report)
            who.fault("{who}: {end} is {value}, which is no city. {advice}", advice=hint, **blanks)

    def _is_new(self, who: Subject, item: TiledObject, a: Town, b: Town) -> bool:
        pair = frozenset((a, b))
        if a is b:
            who.fault("{who} joins a city to itself. Move one end to another city.")
        elif (other := self._drawn.get(pair)) is not None:
            who.fault("{who} doubles the link with id {other}. Delete one of them.", other=other)
        else:
            self._drawn[pair] = item.id
            return True
        return False


def _cost(who: Subject, item: TiledObject) -> int:
    entry = _cost_stated(who, item)
    cost = values.whole_number(entry.value) if entry and not entry.is_reference else None
    if cost is not None and 0 <= cost <= limits.COST:
        return cost
    if entry is None:
        who.fault('{who} has no cost. Give it a "cost" property of 0 or more.')
    else:
        who.fault(
            "{who} has the cost {value}. Make it a whole number from 0 to {most}.",
            value=values.quoted(entry.value),
            most=limits.COST,
        )
    return 0


def _cost_stated(who: Subject, item: TiledObject) -> Property | None:
    """A number as its name will do, as a name is all that Tiled writes beside a line."""
    entry, named = item.properties.get("cost"), values.whole_number(item.name)
    if entry and entry.is_default and (entry.value == _NO_COST or named is not None):
        entry = None
    if entry is None:
        return Property("cost", item.name) if _NUMBER.fullmatch(item.name) else None
    if named not in (None, values.whole_number(entry.value)):
        who.warn(
            '{who} is named {name}, but its property "cost" is {value}, and that counts.',
            name=values.quoted(item.name),
            value=values.quoted(entry.value),
        )
    return entry


def _tips(points: Sequence[Point]) -> tuple[Point, Point]:
    return points[0], points[-1]


def _heading(points: tuple[Point, ...], start: Town | None, end: Town | None) -> tuple[Point, ...]:
    """The line from `start` to `end`, whichever way it was drawn."""

    def miss(line: tuple[Point, ...]) -> float:
        pairs = zip((start, end), _tips(line), strict=True)
        return sum(math.dist(town.at, tip) for town, tip in pairs if town)

    return min(points, points[::-1], key=miss)


def _name(town: Town | None) -> str:
    return values.quoted(town.name) if town else "?"
