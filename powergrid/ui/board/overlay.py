"""What a position adds to a map."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from powergrid.planning import Leg
from powergrid.rules.area import Land
from powergrid.ui.board.wires import Wiring
from powergrid.ui.kit.geometry import Box

Links = frozenset[frozenset[str]]


@dataclass(frozen=True)
class Pointed:
    """The city under the pointer or the focus, with its price and the links that it would take."""

    city: str
    price: tuple[int, bool | None] | None = None
    routes: Links = frozenset()
    leaps: frozenset[Leg] = frozenset()
    tolled: frozenset[str] = frozenset()


class Spotlight(NamedTuple):
    """One network stands out."""

    network: Wiring
    #: So many of its cities, from the first, shine.
    shining: int = 0


@dataclass(frozen=True)
class Overlay:
    """Players are given by their colours."""

    in_play: frozenset[str]
    step: int = 1
    #: The cities' slots and rules, if they are not just those that the map sets.
    land: Land | None = None
    houses: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    networks: tuple[Wiring, ...] = ()
    #: Whose cities are rimmed.
    viewer: int | None = None
    #: By city, the colours of the houses that it is about to get.
    drafted: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    #: The cities in which a house of the Trust may be put.
    offered: frozenset[str] = frozenset()
    #: By city, its price and whether that is affordable.
    prices: Mapping[str, tuple[int, bool | None]] = field(default_factory=dict)
    #: The links that glow, as pairs of cities.
    routes: Links = frozenset()
    #: The ways that are paid for at a flat rate, along no link.
    leaps: frozenset[Leg] = frozenset()
    #: The cities whose toll is paid.
    tolled: frozenset[str] = frozenset()
    pointed: Pointed | None = None
    spotlight: Spotlight | None = None
    #: All but the spotlight is darkened.
    night: bool = False
    #: What lies over the board; nothing unimportant is written there.
    covered: tuple[Box, ...] = ()
