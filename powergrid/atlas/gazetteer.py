"""Finds countries, states and towns by name."""

import difflib
from typing import Literal, NamedTuple

import numpy as np

from powergrid.atlas import world
from powergrid.atlas.world import key
from powergrid.message import BadInput, Message

_LONGEST_NAME = 200
_NAMED = 5
#: A town of this size wins over a province of its name elsewhere.
_GREAT_CITY = 500_000
#: A town's own name counts as so many times the people, against another's second name.
_OWN_NAME = 20


class Locality(NamedTuple):
    kind: Literal["country", "province", "town"]
    number: int

    @property
    def name(self) -> str:
        if self.kind == "town":
            return world.towns().names[self.number]
        return (world.countries() if self.kind == "country" else world.provinces())[
            self.number
        ].name

    @property
    def address(self) -> str:
        """Text that finds it again."""
        if self.kind == "country":
            return self.name
        is_town = self.kind == "town"
        province = world.provinces()[
            world.towns().province[self.number] if is_town else self.number
        ]
        within = [province.name] if is_town and province.name else []
        return ", ".join([self.name, *within, world.countries()[province.country].code])


def find(text: str, prefer_town: bool = False) -> tuple[Locality, list[Message]]:
    """The likeliest place that `Lyon` or `Portland, US` means, and a note of any others."""
    found = matches(text)
    if not found:
        raise BadInput(_unknown(text))
    if prefer_town:
        found.sort(key=lambda place: place.kind != "town")
    best = found[0]
    others = [
        place.address
        for place in found[1:]
        if key(place.name) == key(text.split(",")[0])
        and (place.kind == "town" if best.kind == "town" else _has_outline(place))
    ]
    if not others:
        return best, []
    listed = "; ".join(others[:_NAMED]) + ("; …" if len(others) > _NAMED else "")
    note = Message("Took {place}. Others of that name: {others}", place=best.address, others=listed)
    return best, [note]


def matches(text: str) -> list[Locality]:
    """Every place of this name, the likeliest first."""
    if len(text) > _LONGEST_NAME:
        return []
    name, *within = [part for part in text.split(",") if key(part)] or [""]
    countries = [Locality("country", n) for n in _countries(text)]
    provinces = [n for n in _provinces(name) if _lies_in(n, within)]
    towns = [n for n in _towns(name) if _lies_in(world.towns().province[n], within)]
    size = np.bincount(world.towns().province)
    provinces.sort(key=lambda n: -size[n])
    first = [n for n in provinces if _outranks(n, size[n], towns)]
    return [
        *countries,
        *(Locality("province", n) for n in first),
        *(Locality("town", n) for n in towns),
        *(Locality("province", n) for n in provinces if n not in first),
    ]


def _countries(name: str) -> list[int]:
    for wanted in key(name), key(name.strip().lower().removeprefix("the ")):
        if found := [n for n, country in enumerate(world.countries()) if wanted in country.keys]:
            return found
    return []


def _provinces(name: str) -> list[int]:
    wanted = {key(name), key(name.strip().lower().removesuffix(" state"))}
    return [n for n, p in enumerate(world.provinces()) if not wanted.isdisjoint(p.keys)]


def _towns(name: str) -> list[int]:
    towns, wanted = world.towns(), key(name)
    return sorted(
        world.towns_called(name),
        key=lambda n: -towns.people[n] * (_OWN_NAME if key(towns.names[n]) == wanted else 1),
    )


def _lies_in(province: int, within: list[str]) -> bool:
    place = world.provinces()[province]
    keys = place.keys + world.countries()[place.country].keys
    return all(key(name) in keys for name in within)


def _has_outline(place: Locality) -> bool:
    return place.kind == "province" and world.provinces()[place.number].outline is not None


def _outranks(province: int, size: int, namesakes: list[int]) -> bool:
    """Whether a province is meant, and not a town of its name."""
    place, towns = world.provinces()[province], world.towns()
    if world.countries()[place.country].code == "US" or not namesakes:
        return True
    town = namesakes[0]
    if key(towns.names[town]) not in place.keys and towns.province[town] != province:
        return bool(size > 1 and towns.people[town] < 10 * _GREAT_CITY)
    return bool(size > 20 and towns.province[town] != province and towns.people[town] < _GREAT_CITY)


def _unknown(text: str) -> Message:
    shown = text.strip()[:60]
    name = text[:_LONGEST_NAME].split(",")[0]
    near = [place.address for place in matches(name)[:_NAMED]] or nearest(name)
    if near:
        return Message(
            "The atlas has no “{place}”. The nearest names are: {names}",
            place=shown,
            names="; ".join(near),
        )
    return Message("The atlas has no “{place}”. Try a country, a state or a town.", place=shown)


def nearest(name: str) -> list[str]:
    """Places that a name may be a slip for. Countries and well-known towns come first."""
    wanted, towns = key(name[:60]), world.towns()
    known = {
        spelling: (Locality("town", n), min(towns.people[n], 1e6) / 1e7)
        for n, spelling in reversed(list(enumerate(world.town_keys())))
        if abs(len(spelling) - len(wanted)) < 3
    }
    for n, province in enumerate(world.provinces()):
        known.setdefault(key(province.name), (Locality("province", n), 0.05))
        if province.outline is not None:
            known[key(province.name)] = Locality("province", n), 0.12
    for n, country in enumerate(world.countries()):
        known |= dict.fromkeys(country.keys, (Locality("country", n), 0.15))
    close = difflib.get_close_matches(wanted, known, 60, 0.7) if wanted else []
    score = {k: difflib.SequenceMatcher(None, wanted, k).ratio() + known[k][1] for k in close}
    best = [
        k for k in sorted(close, key=lambda k: -score[k]) if score[k] > max(score.values()) - 0.12
    ]
    return list(dict.fromkeys(known[spelling][0].address for spelling in best))[:_NAMED]
