"""A board before it is drawn: all that is given, or has been chosen."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct
from shapely.geometry.base import BaseGeometry

#: Tiled's custom properties. Each is written with the type of its value.
Properties: TypeAlias = Mapping[str, str | int | float | bool]


class PlannedCity(Struct, frozen=True):
    name: str
    region: str
    #: Longitude and latitude. A city with none is put among those that it is linked to.
    at: tuple[float, float] | None
    properties: Properties = {}


class PlannedLink(Struct, frozen=True):
    a: str
    b: str
    cost: int
    properties: Properties = {}


class Plan(Struct, frozen=True, kw_only=True):
    title: str
    #: The regions are written in the order in which these first name them.
    cities: tuple[PlannedCity, ...]
    links: tuple[PlannedLink, ...]
    #: What the regions fill, as from `lands.land_of`. If None, the land around the cities.
    land: BaseGeometry | None = None
    #: If False, `PlannedCity.at` is x and y on any scale, y downwards, and there is no geography.
    on_earth: bool = True
    properties: Properties = {}
    #: By region, as `#RRGGBB`. The others get a colour that their neighbours do not have.
    colors: Mapping[str, str] = {}

    @property
    def regions(self) -> list[str]:
        return list(dict.fromkeys(city.region for city in self.cities))

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The links, as numbers of cities."""
        number = {city.name: n for n, city in enumerate(self.cities)}
        return [(number[link.a], number[link.b]) for link in self.links]
