"""A map as it is kept inside a save. Every later version must read this, so fields are only added.

Lines and outlines are text, `x,y x,y`, as in Tiled: a save that is indented stays short.
"""

from typing import Annotated, Any, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct, field

from powergrid.maps import limits, values
from powergrid.maps.clauses import in_stored_order
from powergrid.maps.geometry import along, moved
from powergrid.maps.layout import (
    Caption,
    DrawnSite,
    Layout,
    Map,
    Point,
    RegionShape,
    Scenery,
    SceneryShape,
    Side,
    Style,
    Track,
)
from powergrid.maps.tiled.nodes import as_number
from powergrid.maps.tiled.reader import too_many_points
from powergrid.message import BadInput
from powergrid.notation.rules import UnknownRule, map_name, read_map_clause, value_of, wrong_value
from powergrid.rules import EDITIONS, PLAYERS, Board, City, Clause, Link
from powergrid.rules.declaration import CityRule
from powergrid.text import plain

# Offsets, rotation and a slanted grid can carry a point well past the limit of a map file.
_FAR = 1e15
_SCOPES = ("players", "region", "city")
_MOST_SCOPES = 6 * (limits.CITIES + limits.REGIONS + 1)
_Number: TypeAlias = Annotated[float, Meta(ge=-_FAR, le=_FAR)]
_Size: TypeAlias = Annotated[float, Meta(ge=0.0001, le=_FAR)]
_Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
_Point: TypeAlias = tuple[_Number, _Number]
_Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
_Color: TypeAlias = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")]


class _Part(Struct, omit_defaults=True):
    pass


class _Region(_Part):
    name: _Name
    color: _Color
    outlines: list[str]


class _City(_Part):
    name: _Name
    region: _Name
    at: _Point
    label: Side


class _Link(_Part):
    a: _Name = field(name="from")
    b: _Name = field(name="to")
    cost: Annotated[int, Meta(ge=0, le=limits.COST)]
    via: str = ""
    #: Only if it is not halfway.
    badge: _Point | None = None


class _Art(_Part):
    def __post_init__(self) -> None:
        """msgspec leaves out a default only if it is the very same object."""
        for name, default in zip(
            self.__struct_fields__[::-1], self.__struct_defaults__[::-1], strict=False
        ):
            if getattr(self, name) == default:
                setattr(self, name, default)


class _Shape(_Art):
    #: One that this version does not know is drawn plainly.
    style: str
    points: str
    closed: bool = True
    color: _Color | None = None
    opacity: _Share = 1.0
    above: bool = False


class _Caption(_Art):
    text: Annotated[str, Meta(max_length=2 * limits.TEXT)]
    at: _Point
    box: _Point
    size: _Size
    color: _Color
    rotation: _Number = 0.0
    bold: bool = False
    italic: bool = False
    wrap: bool = False
    align: tuple[_Share, _Share] = (0.0, 0.0)
    opacity: _Share = 1.0


class _Stored(_Part):
    name: str
    title: _Name
    size: tuple[_Size, _Size]
    unit: _Size
    regions: Annotated[list[_Region], Meta(min_length=1, max_length=limits.REGIONS)]
    cities: Annotated[list[_City], Meta(min_length=1, max_length=limits.CITIES)]
    links: Annotated[list[_Link], Meta(max_length=limits.LINKS)]
    #: Rules, named as the map's properties are, with any of the `_SCOPES` that they are kept to.
    overrides: Annotated[list[dict[str, Any]], Meta(max_length=_MOST_SCOPES)] = []
    rules: str | None = None
    compass: _Point | None = None
    background: _Color | None = None
    shapes: Annotated[list[_Shape], Meta(max_length=limits.OBJECTS)] = []
    captions: Annotated[list[_Caption], Meta(max_length=limits.OBJECTS)] = []


def map_to_json(map: Map) -> dict[str, Any]:
    """Everything but the images."""
    board, layout = map.board, map.layout
    stored = _Stored(
        name=plain(map.name, None),
        title=board.title,
        size=(layout.width, layout.height),
        unit=layout.unit,
        regions=[
            _Region(
                name, layout.regions[name].color, [_text(o) for o in layout.regions[name].outlines]
            )
            for name in board.regions
        ],
        cities=[
            _City(*city, layout.sites[city.name].at, layout.sites[city.name].label)
            for city in board.cities
        ],
        links=[
            _Link(
                *link,
                _text(track.points[1:-1]),
                None if track.badge == _halfway(track.points) else track.badge,
            )
            for link, track in zip(board.links, layout.tracks, strict=True)
        ],
        overrides=_entries(board.clauses),
        rules=map.suggested_rules,
        compass=layout.compass,
        background=layout.background,
        shapes=[
            _Shape(s.style, _text(s.points), s.closed, s.color, s.opacity, s.above)
            for s in layout.scenery
            if isinstance(s, SceneryShape)
        ],
        captions=[
            msgspec.convert(c, _Caption, from_attributes=True)
            for c in layout.scenery
            if isinstance(c, Caption)
        ],
    )
    # Through text, so that tuples become lists, as they are when a save is read.
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(stored))
    return data


def map_from_json(data: object) -> Map:
    """`BadInput` says what is wrong with it."""
    try:
        stored = msgspec.convert(data, _Stored)
        board = _board(stored)
        layout = _layout(stored)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damaged(error) from None
    except UnknownRule:
        raise
    except BadInput as error:
        raise _damaged(error.messages[0]) from None
    return Map(stored.name, board, layout, stored.rules if stored.rules in EDITIONS else None)


def _damaged(why: object) -> BadInput:
    return BadInput("the board is damaged: {why}", why=why)


def _board(stored: _Stored) -> Board:
    regions = _unique([region.name for region in stored.regions])
    cities = _unique([city.name for city in stored.cities])
    _known([city.region for city in stored.cities], regions)
    _known([end for link in stored.links for end in (link.a, link.b)], cities)
    if empty := regions - {city.region for city in stored.cities}:
        raise BadInput("region {name} has no cities.", name=values.quoted(min(empty)))
    joined = set()
    for link in stored.links:
        if link.a == link.b or frozenset((link.a, link.b)) in joined:
            a, b = values.quoted(link.a), values.quoted(link.b)
            raise BadInput("the link {a} - {b} is doubled, or a loop.", a=a, b=b)
        joined.add(frozenset((link.a, link.b)))
    return Board(
        values.tidy(stored.title),
        tuple(region.name for region in stored.regions),
        tuple(City(city.name, city.region) for city in stored.cities),
        tuple(Link(link.a, link.b, link.cost) for link in stored.links),
        in_stored_order(
            clause for entry in stored.overrides for clause in _clauses(entry, regions, cities)
        ),
    )


def _unique(names: list[str]) -> set[str]:
    seen = set()
    for name in names:
        if name != values.tidy(name):
            raise BadInput("the name {name} is not plain text.", name=ascii(name))
        if values.key(name) in seen:
            raise BadInput("the name {name} is used twice.", name=values.quoted(name))
        seen.add(values.key(name))
    return set(names)


def _known(names: list[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise BadInput("{name} is not on it.", name=values.quoted(name))


def _entries(clauses: tuple[Clause, ...]) -> list[dict[str, Any]]:
    entries: dict[object, dict[str, Any]] = {}
    for clause in clauses:
        scope = {name: value for name in _SCOPES if (value := getattr(clause, name))}
        entries.setdefault(tuple(scope.items()), scope)[map_name(clause)] = value_of(clause.rule)
    return list(entries.values())


def _clauses(entry: dict[str, Any], regions: set[str], cities: set[str]) -> list[Clause]:
    scope = {name: entry.get(name) for name in _SCOPES}
    players = scope["players"]
    if players is not None and (type(players) is not int or players not in PLAYERS):
        raise BadInput("it has rules for {n} players.", n=values.quoted(str(players)))
    for place, known in (scope["region"], regions), (scope["city"], cities):
        if place is not None:
            _known([place if isinstance(place, str) else ascii(place)], known)
    found = []
    for name, value in entry.items():
        try:
            found += [] if name in _SCOPES else [read_map_clause(name, value, **scope)]
        except UnknownRule:
            raise
        except BadInput as fault:
            raise BadInput(wrong_value(name, value, fault)) from None
        if scope["city"] and found and not isinstance(found[-1].rule, CityRule | None):
            raise BadInput("{name} is no rule for one city.", name=values.quoted(name))
    return found


def _layout(stored: _Stored) -> Layout:
    texts = [outline for region in stored.regions for outline in region.outlines]
    texts += [link.via for link in stored.links] + [shape.points for shape in stored.shapes]
    if sum(text.count(",") for text in texts) > 2 * limits.POINTS:
        raise too_many_points()
    sites = {city.name: DrawnSite(city.at, city.label) for city in stored.cities}
    lines = [(sites[link.a].at, *_points(link.via, 0), sites[link.b].at) for link in stored.links]
    scenery: list[Scenery] = [_shape(shape) for shape in stored.shapes]
    scenery += [
        Caption(**msgspec.structs.asdict(caption), above=True) for caption in stored.captions
    ]
    return Layout(
        width=stored.size[0],
        height=stored.size[1],
        unit=stored.unit,
        regions={
            region.name: RegionShape(
                region.color, tuple(_points(text, 3) for text in region.outlines)
            )
            for region in stored.regions
        },
        sites=sites,
        tracks=tuple(
            Track(line, link.badge or _halfway(line))
            for link, line in zip(stored.links, lines, strict=True)
        ),
        compass=stored.compass,
        scenery=tuple(scenery),
        background=stored.background,
    )


def _shape(shape: _Shape) -> SceneryShape:
    style = next(
        (known for known in get_args(Style) if known == shape.style.strip().lower()), "plain"
    )
    drawn: dict[str, Any] = {"style": style, "points": _points(shape.points, 2)}
    return SceneryShape(**msgspec.structs.asdict(shape) | drawn)


def _halfway(line: tuple[Point, ...]) -> Point:
    return moved(along(line, 0.5), (0, 0))


def _text(points: tuple[Point, ...]) -> str:
    return " ".join(f"{x:.15g},{y:.15g}" for x, y in points)


def _points(text: str, least: int) -> tuple[Point, ...]:
    pairs = [pair.partition(",") for pair in text.split()]
    if len(pairs) < least:
        raise BadInput("the outline {text} has too few points.", text=values.quoted(text))
    return tuple((as_number(x, "x", _FAR), as_number(y, "y", _FAR)) for x, _, y in pairs)
