"""The shipped atlas: towns, countries, lakes and rivers. `tools/atlas.py` writes it."""

import re
import unicodedata
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

import msgspec
import numpy as np
import shapely
from numpy.typing import NDArray

from powergrid import folders

FILE = folders.ASSETS / "atlas" / "atlas.npz"
CREDITS = (
    "Towns from GeoNames (CC BY 4.0) and outlines from Natural Earth (public domain), "
    "both moved to make room."
)
#: Coordinates are kept as whole numbers of these parts of a degree.
PER_DEGREE = 1000

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Layer: TypeAlias = Literal["countries", "provinces", "lakes", "rivers"]

_PLAIN_LETTERS = str.maketrans("øłđıħð", "oldihd")


class Country(msgspec.Struct, frozen=True):
    code: str
    name: str
    #: Its codes, and its names in English, German, Dutch and its own languages.
    keys: tuple[str, ...]
    #: Its number among the towns.
    capital: int | None = None


class Province(msgspec.Struct, frozen=True):
    """A state, province or the like."""

    country: int
    name: str
    keys: tuple[str, ...]
    #: Its number in the layer `provinces`. Most have none, and are known only by their towns.
    outline: int | None = None


class Towns(NamedTuple):
    """Columns, with the largest town first."""

    names: list[str]
    #: Longitude and latitude.
    at: Floats
    people: Ints
    #: In how many spellings GeoNames knows it, which says how well known it is.
    spellings: Ints
    country: Ints
    province: Ints


def key(name: str) -> str:
    """What is compared when places are looked up: no case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold().replace("&", "and"))
    return re.sub(r"[\W_ʻʼ]", "", re.sub(r"\bsaint\b", "st", letters)).translate(_PLAIN_LETTERS)


@cache
def countries() -> list[Country]:
    """In the order of the layer `countries`."""
    return msgspec.json.decode(_read("country_names").tobytes(), type=list[Country])


@cache
def provinces() -> list[Province]:
    return msgspec.json.decode(_read("province_names").tobytes(), type=list[Province])


@cache
def towns() -> Towns:
    return Towns(
        _read("town_names").tobytes().decode().split("\n"),
        _read("town_at").T / PER_DEGREE,
        *(_read(f"town_{column}").astype(np.intp) for column in Towns._fields[2:]),
    )


def towns_called(name: str) -> list[int]:
    """Those that have this among their names, largest first."""
    wanted = key(name)
    if not wanted:
        return []
    text, ends = _spellings()
    hits = [found.start() for found in re.finditer(re.escape(f"|{wanted}|".encode()), text)]
    return [int(town) for town in np.searchsorted(ends, hits)]


@cache
def town_keys() -> list[str]:
    """The key of each town's own name."""
    return [line.split("|", 2)[1] for line in _spellings()[0].decode().split("\n")[:-1]]


@cache
def layer(name: Layer) -> NDArray[np.object_]:
    """Shapes in longitude and latitude, cut at the date line."""
    points = np.cumsum(_read(f"{name}_steps").T, axis=0) / PER_DEGREE
    if name == "rivers":
        kind, depth = shapely.GeometryType.LINESTRING, 1
    else:
        kind, depth = shapely.GeometryType.MULTIPOLYGON, 3
    offsets = [_read(f"{name}_offsets{level}") for level in range(depth)]
    return np.asarray(shapely.from_ragged_array(kind, np.ascontiguousarray(points), offsets))


@cache
def _spellings() -> tuple[bytes, Ints]:
    """A line `|key|key|` for each town, its own name first, and where each line ends."""
    text = _read("town_keys")
    return text.tobytes(), np.flatnonzero(text == ord("\n"))


def _read(name: str) -> NDArray[Any]:
    with np.load(FILE) as atlas:
        return np.asarray(atlas[name])
