"""A Tiled map with its groups, offsets, templates and rotations worked out."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from powergrid.maps.geometry import Bounds
from powergrid.maps.layout import Caption, Mosaic, Point

Form: TypeAlias = Literal["point", "line", "area", "text", "tile"]


class Property(NamedTuple):
    #: As it was typed.
    name: str
    value: str
    #: Whether the value is the id of an object.
    is_reference: bool = False
    #: Of a list, whose `value` is these with commas between.
    items: tuple[str, ...] = ()
    #: Whether it comes from a class in the project.
    is_default: bool = False
    #: Whether it is there twice, in different letter case and with different values.
    is_doubled: bool = False


#: By the key of the name. A property that was left empty is not among them.
Properties: TypeAlias = dict[str, Property]


@dataclass(frozen=True, slots=True, eq=False)
class TiledObject:
    """An object, where Tiled shows it."""

    id: int
    name: str
    #: The object's own class, then the class and name of its layer and of each group around that.
    classes: tuple[str, ...]
    form: Form
    points: tuple[Point, ...]
    properties: Properties
    visible: bool
    opacity: float
    #: Its layer's.
    color: str | None
    #: What a text or tile object shows.
    art: Caption | Mosaic | None = None

    @property
    def centre(self) -> Point:
        return Bounds.around(self.points).centre


@dataclass(frozen=True, slots=True)
class Drawing:
    #: The map's own rectangle, if it is finite and orthogonal.
    canvas: Bounds | None
    background: str | None
    properties: Properties
    #: Objects and visible picture layers, bottom first.
    contents: tuple[TiledObject | Mosaic, ...]
    #: The name and properties of each layer and group that has any.
    layers: tuple[tuple[str, Properties], ...] = ()

    @property
    def objects(self) -> list[TiledObject]:
        return [item for item in self.contents if isinstance(item, TiledObject)]
