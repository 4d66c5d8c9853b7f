"""What each object is to the game, and what it may say about itself."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from powergrid.maps import values
from powergrid.maps.clauses import names_a_rule
from powergrid.maps.report import Report, Subject
from powergrid.maps.tiled.drawing import Properties, TiledObject
from powergrid.message import Message
from powergrid.notation.rules import PREFIX

BOARD_ROLES = ("region", "city", "link")
_BY_CLASS = {role: role for role in (*BOARD_ROLES, "land", "water", "river", "compass")}
_BY_LAYER = {"regions": "region", "cities": "city", "links": "link"}
_BY_LAYER |= {"land": "land", "water": "water", "rivers": "river"}
_MOST_COMPARED = 200


def role_by_classes(classes: tuple[str, ...]) -> str:
    own, *layers = map(values.key, classes)
    if own in _BY_CLASS:
        return own
    return next((_BY_LAYER[name] for name in layers if name in _BY_LAYER), "plain")


def role_of(item: TiledObject) -> str:
    """A note written in one of the board's layers stays a note."""
    if item.form == "text" and not item.name and not item.classes[0]:
        return "plain"
    return role_by_classes(item.classes)


def who_is(item: TiledObject, report: Report) -> Subject:
    name = Message("Object {name} (id {id})", name=values.quoted(item.name), id=item.id)
    return Subject(report, name, item.centre)


def warn_of_misspelt_classes(items: Iterable[TiledObject], report: Report) -> None:
    """Of objects that became scenery only by a slip in their class or their layer's name."""
    seen = set()
    for item in items:
        if item.classes in seen or item.form == "text":
            continue
        seen.add(item.classes)
        own, _, layer = item.classes[:3]
        if meant := values.nearest(own, _BY_CLASS, 0.74):
            who_is(item, report).warn(
                'Object id {id} has the unknown class {name}. Did you mean "{meant}"?',
                id=item.id,
                name=values.quoted(own),
                meant=meant,
            )
        elif meant := layer_meant(item):
            who_is(item, report).warn(
                'The objects in layer {name} are only scenery. Did you mean to call it "{meant}"?',
                name=values.quoted(layer),
                meant=meant,
            )


def layer_meant(item: TiledObject) -> str | None:
    """The layer of ours whose name that of the object's layer nearly is."""
    name = item.classes[2]
    singular = {role: layer for layer, role in _BY_LAYER.items()}
    return singular.get(values.key(name)) or values.nearest(name, _BY_LAYER, 0.82)


def _meant(name: str, known: Collection[str]) -> str | None:
    """One of these, or a rule whose prefix went wrong."""
    rule = re.sub(r"^rules?[ _:.-]+", "", name)
    return PREFIX + rule if rule != name and names_a_rule(rule) else values.nearest(name, known)


def warn_of_misspelt_properties(
    who: Subject, properties: Properties, known: Collection[str]
) -> None:
    """A property like none of ours is the map maker's own business."""
    for name, entry in islice(properties.items(), _MOST_COMPARED):
        is_member = name.rpartition(".")[0] in properties  # of a class of the map maker's
        if name in known or is_member or names_a_rule(name):
            continue
        if meant := _meant(name, known):
            who.warn(
                '{who}: the property {name} is unknown, and ignored. Did you mean "{meant}"?',
                name=values.quoted(entry.name),
                meant=meant,
            )
