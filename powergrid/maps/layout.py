"""Where things are on a map, in its own units with the origin at the top left."""

from typing import Literal, TypeAlias

from msgspec import Struct

from powergrid.rules import Board

Point: TypeAlias = tuple[float, float]
Side: TypeAlias = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
Style: TypeAlias = Literal["land", "water", "river", "plain"]


class DrawnSite(Struct, frozen=True):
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


class SceneryShape(Struct, frozen=True, kw_only=True):
    """An area or a line of scenery."""

    style: Style
    points: tuple[Point, ...]
    closed: bool
    #: In place of the style's own.
    color: str | None = None
    opacity: float = 1.0
    #: Whether it is drawn over the regions.
    above: bool = False


class Caption(Struct, frozen=True, kw_only=True):
    """Text in a box that is turned clockwise, by `rotation` degrees, about its top left corner."""

    text: str
    at: Point
    box: Point
    rotation: float = 0.0
    size: float = 16.0
    color: str = "#000000"
    bold: bool = False
    italic: bool = False
    wrap: bool = False
    #: Across and down the box: 0 is left or top, 0.5 the middle, 1 right or bottom.
    align: Point = (0.0, 0.0)
    opacity: float = 1.0
    above: bool = False


class Stamp(Struct, frozen=True, kw_only=True):
    """An image file or a part of one, with its top left corner and the two edges from there."""

    source: str
    #: Left, top, width and height, in the image's pixels.
    crop: tuple[int, int, int, int]
    at: Point
    across: Point
    down: Point
    #: The colour that stands for no colour.
    key: str | None = None


class Mosaic(Struct, frozen=True, kw_only=True):
    """An image layer, a tile layer or a tile object."""

    stamps: tuple[Stamp, ...]
    #: In the order of drawing: the number of a stamp, and how far right and down it is moved.
    cells: tuple[tuple[int, float, float], ...] = ((0, 0.0, 0.0),)
    #: Added to every cell.
    at: Point = (0.0, 0.0)
    #: Whether its one stamp is repeated without end, across and down.
    repeats: tuple[bool, bool] = (False, False)
    tint: str | None = None
    opacity: float = 1.0
    above: bool = False


Scenery: TypeAlias = SceneryShape | Caption | Mosaic


class Layout(Struct, frozen=True, kw_only=True):
    width: float
    height: float
    #: Map units to one pixel of a city drawn at its normal size (a capsule of 52 by 20).
    unit: float
    regions: dict[str, RegionShape]
    sites: dict[str, DrawnSite]
    #: In the order of the board's links.
    tracks: tuple[Track, ...]
    #: Open space for the compass and title, if the map has marked any.
    compass: Point | None = None
    #: Bottom first.
    scenery: tuple[Scenery, ...] = ()
    #: The colour of the sea, in place of the theme's.
    background: str | None = None


class Map(Struct, frozen=True):
    """A board and its picture. `name` is what finds it again: a bundled name, or a path."""

    name: str
    board: Board
    layout: Layout
    #: The edition that the board was made for, if it says.
    suggested_rules: str | None = None
