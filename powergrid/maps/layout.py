"""Where things are on a map, in its own units with the origin at the top left."""

from typing import Literal, TypeAlias

from msgspec import Struct

from powergrid.rules import Board

Point: TypeAlias = tuple[float, float]
Side: TypeAlias = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]


class Site(Struct, frozen=True):
    """A city's centre, and the side on which its name stands."""

    at: Point
    label: Side


class Track(Struct, frozen=True):
    """A link's line, from the centre of its city `a` to that of `b`, and where its cost stands."""

    points: tuple[Point, ...]
    badge: Point


class RegionShape(Struct, frozen=True):
    #: As `#RRGGBB`.
    color: str
    outlines: tuple[tuple[Point, ...], ...]


class Layout(Struct, frozen=True, kw_only=True):
    width: float
    height: float
    #: Map units to one pixel of a city drawn at its normal size (a capsule of 52 by 20).
    unit: float
    regions: dict[str, RegionShape]
    sites: dict[str, Site]
    #: In the order of the board's links.
    tracks: tuple[Track, ...]
    #: Open space for the compass and title, if the map has marked any.
    compass: Point | None = None


class Map(Struct, frozen=True):
    """A board and its picture. `name` is what finds it again: a bundled name, or a path."""

    name: str
    board: Board
    layout: Layout
