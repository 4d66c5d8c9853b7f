"""The properties of the map itself: its title, and the rule numbers that it changes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from powergrid.maps import limits, values
from powergrid.maps.report import Report
from powergrid.maps.roles import warn_of_misspelt_properties
from powergrid.maps.tiled.drawing import Properties, Property
from powergrid.message import Message
from powergrid.rules import EDITIONS, FUELS, PLANTS, Overrides
from powergrid.rules.fuel import ALL_FUEL

CAPSULE_WIDTH = 52
PLAYERS = tuple(EDITIONS["classic"])


class Range(NamedTuple):
    least: int
    most: int
    #: Three numbers are one for each Step.
    numbers: int = 1


#: The best plants light only so many cities, and a game must end within an evening.
_MOST_CITIES = 100
RULE_NUMBERS = {
    "regions_in_play": Range(1, limits.REGIONS),
    "step2_cities": Range(1, _MOST_CITIES),
    "end_cities": Range(1, _MOST_CITIES),
    "house_prices": Range(0, 999, 3),
    **{f"start_{fuel.key}": Range(0, ALL_FUEL[fuel]) for fuel in FUELS},
    **{f"refill_{fuel.key}": Range(0, ALL_FUEL[fuel], 3) for fuel in FUELS},
    "coal_store": Range(1, 999),
    "last_uranium_plant": Range(min(PLANTS), max(PLANTS)),
}
_SUFFIXES = {players: f"_{players}p" if players else "" for players in (None, *PLAYERS)}
_KNOWN = (
    "title",
    "rules",
    "city_width",
    "author",
    "description",
    "left_out",
    *(n + s for s in _SUFFIXES.values() for n in RULE_NUMBERS),
)


@dataclass(frozen=True, slots=True)
class MapSettings:
    title: str
    rules: str | None
    unit: float | None
    overrides: tuple[Overrides, ...]


def read_settings(properties: Properties, report: Report) -> MapSettings:
    warn_of_misspelt_properties(Message("The map"), properties, _KNOWN, report)
    title = values.tidy(properties["title"].value) if "title" in properties else ""
    return MapSettings(
        title=(title or values.tidy(report.path.stem))[: limits.NAME].strip() or "?",
        rules=_edition(properties.get("rules"), report),
        unit=_unit(properties.get("city_width"), report),
        overrides=tuple(_overrides(properties, report)),
    )


def overrides_from(players: int | None, numbers: dict[str, Any]) -> Overrides:
    """From numbers named as the map's properties are."""

    def by_fuel(prefix: str) -> tuple[Any, ...]:
        names = ((fuel, prefix + fuel.key) for fuel in FUELS)
        return tuple((fuel, numbers[name]) for fuel, name in names if name in numbers)

    return Overrides(
        players=players,
        regions=numbers.get("regions_in_play"),
        start_fuel=by_fuel("start_"),
        refill=by_fuel("refill_"),
        **{name: numbers.get(name) for name in RULE_NUMBERS if name in Overrides.__struct_fields__},
    )


def numbers_of(overrides: Overrides) -> dict[str, Any]:
    """The reverse of `overrides_from`."""
    numbers = {name: getattr(overrides, name, None) for name in RULE_NUMBERS}
    numbers["regions_in_play"] = overrides.regions
    numbers |= {f"start_{fuel.key}": tokens for fuel, tokens in overrides.start_fuel}
    numbers |= {f"refill_{fuel.key}": by_step for fuel, by_step in overrides.refill}
    return {name: value for name, value in numbers.items() if value is not None}


def check_number(name: str, numbers: list[int | None]) -> Message | None:
    """What a rule number should have been, if it is not."""
    least, most, count = RULE_NUMBERS[name]
    if len(numbers) != count or not all(n is not None and least <= n <= most for n in numbers):
        if count == 1:
            return Message("Make it a whole number from {least} to {most}.", least=least, most=most)
        return Message(
            "Make it three whole numbers from {least} to {most}, one for each Step, with commas.",
            least=least,
            most=most,
        )
    if name == "last_uranium_plant" and numbers[0] not in PLANTS:
        return Message("Make it the number of a plant.")
    return None


def _overrides(properties: Properties, report: Report) -> Iterator[Overrides]:
    for players, suffix in _SUFFIXES.items():
        found = {}
        for name in RULE_NUMBERS:
            if entry := properties.get(name + suffix):
                words = entry.value.replace(",", " ").replace(";", " ").replace("/", " ").split()
                numbers = [values.whole_number(word) for word in words]
                if remedy := check_number(name, numbers):
                    report.fault(_bad(entry, remedy))
                else:
                    found[name] = numbers[0] if len(numbers) == 1 else tuple(numbers)
        if found:
            yield overrides_from(players, found)


def _edition(entry: Property | None, report: Report) -> str | None:
    if entry is None:
        return None
    if values.key(entry.value) in EDITIONS:
        return values.key(entry.value)
    report.fault(_bad(entry, Message("Use one of: {names}.", names=", ".join(EDITIONS))))
    return None


def _unit(entry: Property | None, report: Report) -> float | None:
    if entry is None:
        return None
    try:
        width = float(entry.value)
    except ValueError:
        width = 0
    if 1 <= width <= limits.COORDINATE:
        return round(width / CAPSULE_WIDTH, 4)
    report.fault(_bad(entry, Message("Make it a number of pixels, 1 or more.")))
    return None


def _bad(entry: Property, remedy: Message) -> Message:
    return Message(
        "The map property {name} is {value}. {remedy}",
        name=values.quoted(entry.name),
        value=values.quoted(entry.value),
        remedy=remedy,
    )
