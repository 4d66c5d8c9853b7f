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
from powergrid.maps.report import Report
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
        who = Message("Link {a} - {b} (id {id})", a=_name(a), b=_name(b), id=item.id)
        at = along(points, 0.5) if points else item.centre
        warn_of_misspelt_properties(who, item.properties, ["cost", *_ENDS], self._report, at)
        read_clauses(who, item.properties, self._report, at, link="")
        cost = self._cost(who, item, at)
        if not points and not all(given):
            message = Message(
                '{who} is not a line. Draw it as a polyline, or give it "from" and "to".', who=who
            )
            self._report.fault(message, at)
            return None
        for entry, town, tip in zip(given, ends, _tips(points or item.points), strict=True):
            if town is None:
                self._report.fault(self._loose_end(who, entry, tip), tip)
            elif entry and points:
                self._warn_of_redrawn_end(who, entry, town, tip, length(points))
        if a is None or b is None or not self._is_new(who, item, a, b, at):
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
        self, who: Message, entry: Property, town: Town, tip: Point, span: float
    ) -> None:
        """A copied link still names its old cities, wherever its line is dragged."""
        if math.dist(town.at, tip) > span * _REACH and (
            other := self._nearest(tip, span * _SQUARELY)
        ):
            message = Message(
                "{who} is drawn to {other}, but its property {end} names {city}, and that counts.",
                who=who,
                other=_name(other),
                end=values.quoted(entry.name),
                city=_name(town),
            )
            self._report.warn(message, tip)

    def _loose_end(self, who: Message, entry: Property | None, tip: Point) -> Message:
        if entry is None:
            x, y = map(round, tip)
            return Message(
                "{who} has a loose end at {x}, {y}. Drag that end onto a city.", who=who, x=x, y=y
            )
        blanks = {"who": who, "end": values.quoted(entry.name), "value": values.quoted(entry.value)}
        if len(self._by_id.get(values.whole_number(entry.value), [])) > 1:
            return Message(
                "{who}: {end} is object {value}, an id that several cities have. Draw one anew.",
                **blanks,
            )
        if entry.is_reference:
            return Message(
                "{who}: {end} is object {value}, which is no city. Pick a city.", **blanks
            )
        names = [town.name for town in self._by_name.values()]
        return Message(
            "{who}: {end} is {value}, which is no city. {advice}",
            advice=advice(entry.value, names, self._report),
            **blanks,
        )

    def _cost(self, who: Message, item: TiledObject, at: Point) -> int:
        entry = self._cost_stated(who, item, at)
        cost = values.whole_number(entry.value) if entry and not entry.is_reference else None
        if cost is not None and 0 <= cost <= limits.COST:
            return cost
        if entry is None:
            message = Message('{who} has no cost. Give it a "cost" property of 0 or more.', who=who)
        else:
            message = Message(
                "{who} has the cost {value}. Make it a whole number from 0 to {most}.",
                who=who,
                value=values.quoted(entry.value),
                most=limits.COST,
            )
        self._report.fault(message, at)
        return 0

    def _cost_stated(self, who: Message, item: TiledObject, at: Point) -> Property | None:
        """A number as its name will do, as a name is all that Tiled writes beside a line."""
        entry, named = item.properties.get("cost"), values.whole_number(item.name)
        if entry and entry.is_default and (entry.value == _NO_COST or named is not None):
            entry = None
        if entry is None:
            return Property("cost", item.name) if _NUMBER.fullmatch(item.name) else None
        if named not in (None, values.whole_number(entry.value)):
            message = Message(
                '{who} is named {name}, but its property "cost" is {value}, and that counts.',
                who=who,
                name=values.quoted(item.name),
                value=values.quoted(entry.value),
            )
            self._report.warn(message, at)
        return entry

    def _is_new(self, who: Message, item: TiledObject, a: Town, b: Town, at: Point) -> bool:
        pair = frozenset((a, b))
        if a is b:
            message = Message(
                "{who} joins a city to itself. Move one end to another city.", who=who
            )
        elif pair in self._drawn:
            other = self._drawn[pair]
            message = Message(
                "{who} doubles the link with id {other}. Delete one of them.", who=who, other=other
            )
        else:
            self._drawn[pair] = item.id
            return True
        self._report.fault(message, at)
        return False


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
