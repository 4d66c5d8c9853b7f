"""What a map maker would expect to count, or to show, and what does not."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise

from powergrid.maps import roles, values
from powergrid.maps.clauses import BARE_PROPERTIES
from powergrid.maps.geometry import nearest_on
from powergrid.maps.layout import Caption, Map
from powergrid.maps.letters import can_draw
from powergrid.maps.links import DrawnLink
from powergrid.maps.places import Town
from powergrid.maps.report import Report, Subject
from powergrid.maps.tiled.drawing import Drawing, Properties, TiledObject
from powergrid.message import Message
from powergrid.notation.rules import PREFIX

#: The properties of the map that are no rules.
ABOUT_THE_MAP = ("title", "author", "description", "rules", "city_width", "left_out")
_SHAPES = ("region", "land", "water", "river", "plain")
_READ_ON: dict[str, Collection[str]] = {
    **dict.fromkeys(ABOUT_THE_MAP, ("map",)),
    **dict.fromkeys(("cost", "from", "to"), ("link",)),
    **dict.fromkeys(("region", "label"), ("city",)),
    "color": _SHAPES,
}
#: Anything may be given these as a note.
_NOTES = ("author", "description")
_MOST_OF_A_KIND = 20
#: In pixels of a city at its normal size: a bend this near it, or a line, seems to join it.
_ON_BEND, _ON_LINE = 14, 4
#: Links with very many bends, among very many cities, are checked only so far.
_MOST_COMPARED = 300_000


def warn_of_idle_properties(drawing: Drawing, report: Report) -> None:
    """Ours, but in a place where nothing reads them."""
    holders = [(Subject(report, Message("The map")), "map", drawing.properties)]
    for name, properties in drawing.layers:
        layer = Subject(report, Message("Layer {name}", name=values.quoted(name)))
        holders.append((layer, "layer", properties))
    for item in drawing.objects:
        if item.properties:
            holders.append((roles.who_is(item, report), roles.role_of(item), item.properties))
    enough = len(report.warnings) + _MOST_OF_A_KIND
    for who, role, properties in holders:
        for key in properties:
            if len(report.warnings) < enough:
                _warn_if_idle(who, role, key, properties)


def _warn_if_idle(who: Subject, role: str, key: str, properties: Properties) -> None:
    entry, (owner, _dot, member) = properties[key], key.rpartition(".")
    name, is_rule = values.quoted(entry.name), key.startswith(PREFIX) or key in BARE_PROPERTIES
    if entry.is_doubled and (is_rule or key in _READ_ON):
        who.warn(
            "{who} has the property {name} twice, in different letter case. {value} counts.",
            name=name,
            value=values.quoted(entry.value),
        )
    elif is_rule and role not in ("map", "region", "city", "link"):
        who.warn(
            "{who}: the rule {name} does nothing here. Give it to the map, a region or a city.",
            name=name,
        )
    elif key not in _NOTES and role not in _READ_ON.get(key, (role,)):
        who.warn(
            "{who}: the property {name} does nothing here. {place}", name=name, place=_place_of(key)
        )
    elif member in (*BARE_PROPERTIES, "cost") and owner in properties:
        who.warn(
            '{who}: {name} does nothing inside a class. Make "{member}" a property of its own.',
            name=name,
            member=member,
        )


def _place_of(key: str) -> Message:
    if "map" in _READ_ON[key]:
        return Message("It belongs in Map > Map Properties.")
    if "link" in _READ_ON[key]:
        return Message('It belongs on each link, in the layer "links".')
    if "city" in _READ_ON[key]:
        return Message('It belongs on each city, in the layer "cities".')
    return Message("It belongs on a region, or on a shape of the scenery.")


def warn_of_stray_points(scenery: Sequence[TiledObject], report: Report) -> None:
    """A named point is not drawn, so it was meant as a city. A whole layer has its own warning."""
    stray = (item for item in scenery if item.form == "point" and item.name and item.visible)
    unexplained = (item for item in stray if not item.classes[0] and not roles.layer_meant(item))
    for item in islice(unexplained, _MOST_OF_A_KIND):
        who = roles.who_is(item, report)
        who.warn('{who} is a point outside the layer "cities", so it is left out.')


def warn_of_passed_cities(towns: Sequence[Town], lines: Sequence[DrawnLink], unit: float) -> None:
    for line, town in islice(_passed(towns, lines, unit), _MOST_OF_A_KIND):
        town.who.warn(
            "Link {a} - {b} runs over {city} without joining it. Draw two links that meet there, "
            "or lead it around.",
            a=values.quoted(line.a.name),
            b=values.quoted(line.b.name),
            city=values.quoted(town.name),
        )


def _passed(
    towns: Sequence[Town], lines: Sequence[DrawnLink], unit: float
) -> Iterator[tuple[DrawnLink, Town]]:
    ordered = sorted(towns, key=lambda town: town.at[0])
    xs, reach, compared = [town.at[0] for town in ordered], _ON_BEND * unit, 0
    for line in lines:
        met: dict[Town, None] = {}
        for i, (a, b) in enumerate(pairwise((line.a.at, *line.bends, line.b.at))):
            west, east = sorted((a[0], b[0]))
            near = ordered[bisect_left(xs, west - reach) : bisect_right(xs, east + reach)]
            if (compared := compared + len(near)) > _MOST_COMPARED:
                return
            for town in near:
                on_bend = i and math.dist(a, town.at) < reach
                if on_bend or math.dist(nearest_on(a, b, town.at), town.at) < _ON_LINE * unit:
                    met[town] = None
        for town in met:  # one that is close to an end is moved away from it on screen
            if min(math.dist(town.at, end.at) for end in (line.a, line.b)) > 2 * reach:
                yield line, town


def warn_of_missing_letters(map: Map, towns: Sequence[Town], report: Report) -> None:
    captions = (art.text for art in map.layout.scenery if isinstance(art, Caption))
    texts = [*(town.name for town in towns), *map.board.regions, map.board.title, *captions]
    if missing := [text for text in dict.fromkeys(texts) if not can_draw(text)]:
        message = Message(
            "Some letters of {names} cannot be drawn, and show as boxes. Use Latin, Greek or "
            "Cyrillic letters.",
            names=values.listed(missing),
        )
        report.warn(message, next((town.at for town in towns if town.name == missing[0]), None))
