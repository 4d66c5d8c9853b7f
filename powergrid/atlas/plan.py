"""A board before it is drawn: all that is given, or has been chosen."""

from collections.abc import Mapping
from typing import TypeAlias

from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from powergrid.rules import Link

#: Tiled's custom properties. Each is written with the type of its value.
Properties: TypeAlias = Mapping[str, str | int | float]


class PlannedCity(Struct, frozen=True):
    name: str
    region: str
    #: Longitude and latitude.
    at: tuple[float, float]


class Plan(Struct, frozen=True, kw_only=True):
    title: str
    #: The regions are written in the order in which these first name them.
    cities: tuple[PlannedCity, ...]
    links: tuple[Link, ...]
    #: What the regions fill. If None, the land around the cities.
    land: BaseGeometry | None = None
    properties: Properties = {}

    @property
    def regions(self) -> list[str]:
        return list(dict.fromkeys(city.region for city in self.cities))

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The links, as numbers of cities."""
        number = {city.name: n for n, city in enumerate(self.cities)}
        return [(number[link.a], number[link.b]) for link in self.links]
