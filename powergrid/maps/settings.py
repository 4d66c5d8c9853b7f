"""The properties of the map itself: its title, its edition and its rules."""

from dataclasses import dataclass

from powergrid.maps import limits, values
from powergrid.maps.clauses import BARE_PROPERTIES, bad_property, read_clauses
from powergrid.maps.labels import CAPSULE
from powergrid.maps.report import Report, Subject
from powergrid.maps.roles import warn_of_misspelt_properties
from powergrid.maps.tiled.drawing import Properties, Property
from powergrid.message import Message
from powergrid.rules import EDITIONS, Clause

_KNOWN = (
    *("title", "rules", "city_width", "author", "description", "single_source", "left_out"),
    *BARE_PROPERTIES,
)


@dataclass(frozen=True, slots=True)
class MapSettings:
    title: str
    rules: str | None
    unit: float | None
    clauses: tuple[Clause, ...]


def read_settings(properties: Properties, report: Report) -> MapSettings:
    who = Subject(report, Message("The map"))
    warn_of_misspelt_properties(who, properties, _KNOWN)
    title = values.tidy(properties["title"].value) if "title" in properties else ""
    return MapSettings(
        title=(title or values.tidy(report.path.stem))[: limits.NAME].strip() or "?",
        rules=_edition(properties.get("rules"), report),
        unit=_unit(properties.get("city_width"), report),
        clauses=tuple(read_clauses(who, properties)),
    )


def _edition(entry: Property | None, report: Report) -> str | None:
    if entry is None:
        return None
    if values.key(entry.value) in EDITIONS:
        return values.key(entry.value)
    remedy = Message("Use one of: {names}.", names=", ".join(EDITIONS))
    report.fault(bad_property(entry, remedy))
    return None


def _unit(entry: Property | None, report: Report) -> float | None:
    if entry is None:
        return None
    try:
        width = float(entry.value)
    except ValueError:
        width = 0
    if 1 <= width <= limits.COORDINATE:
        return round(width / CAPSULE[0], 4)
    remedy = Message("Make it a number of pixels, 1 or more.")
    report.fault(bad_property(entry, remedy))
    return None
