"""Writes a drawn board as Tiled itself would."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import shapely
from shapely import Polygon

from powergrid.atlas import world
from powergrid.atlas.drawing.fitting import SCALE
from powergrid.atlas.drawing.ground import Landscape
from powergrid.atlas.plan import Plan, Properties
from powergrid.atlas.world import Floats
from powergrid.maps.arrangement import PALETTE
from powergrid.maps.labels import CAPSULE
from powergrid.maps.layout import Side
from powergrid.maps.starter import blank_map, map_text

_TYPES = {int: "int", float: "float"}


def write(
    plan: Plan, spots: Floats, sides: Sequence[Side], tracks: Sequence[Floats], ground: Landscape
) -> str:
    file = _File(blank_map(plan.title, *np.round(ground.size * SCALE).astype(int)))
    about: Properties = {"city_width": float(CAPSULE[0] * SCALE), "credits": world.CREDITS}
    file.root.remove(file.root[0])
    _describe(file.root, {"title": plan.title, **about, **plan.properties})
    ids = {}
    for city, spot, side in zip(plan.cities, spots, sides, strict=True):
        node = file.add("cities", "city", "point", spot[None], city.name)
        astray = not any(shapely.contains_xy(part, *spot) for part in ground.regions[city.region])
        region = {"region": city.region} if astray else {}
        _describe(node, {"label": side, **region})
        ids[city.name] = node.attrib["id"]
    for link, track in zip(plan.links, tracks, strict=True):
        ends = {"from": ids[link.a], "to": ids[link.b]}
        node = file.add("links", "link", "polyline", track)
        _describe(node, {"cost": link.cost, **ends}, dict.fromkeys(ends, "object"))
    for name, color in _colors(plan, ground).items():
        for part in ground.regions[name]:
            node = file.add("regions", "region", "polygon", _outline(part), name)
            _describe(node, {"color": f"#ff{color[1:].lower()}"}, {"color": "color"})
    for layer, parts in ("land", ground.land), ("water", ground.lakes):
        for part in parts:
            file.add(layer, layer, "polygon", _outline(part))
    for river in ground.rivers:
        file.add("rivers", "river", "polyline", river)
    if ground.compass is not None:
        file.add("marks", "compass", "point", ground.compass[None])
    return file.text()


class _File:
    def __init__(self, root: Element) -> None:
        self.root, self._objects = root, 0
        self._layers = {layer.get("name"): layer for layer in root.iter("objectgroup")}
        for scenery in "land", "rivers", "water":
            self._layers[scenery].set("locked", "1")

    def add(self, layer: str, kind: str, form: str, points: Floats, name: str = "") -> Element:
        self._objects += 1
        whole = np.round(points * SCALE).astype(int)
        named = {"name": name} if name else {}
        x, y = map(str, whole[0])
        attributes = {"id": str(self._objects), **named, "type": kind, "x": x, "y": y}
        node = SubElement(self._layers[layer], "object", attributes)
        shape = SubElement(node, form)
        if form != "point":
            shape.set("points", " ".join(f"{x},{y}" for x, y in (whole - whole[0]).tolist()))
        return node

    def text(self) -> str:
        self.root.set("nextobjectid", str(self._objects + 1))
        return map_text(self.root)


def _outline(part: Polygon) -> Floats:
    return shapely.get_coordinates(part.exterior)[:-1]


def _describe(node: Element, properties: Properties, types: dict[str, str] | None = None) -> None:
    listed = Element("properties")
    for name, value in sorted(properties.items()):
        kind = (types or {}).get(name) or _TYPES.get(type(value))
        typed = {"type": kind} if kind else {}
        SubElement(listed, "property", {"name": name, **typed, "value": str(value)})
    node.insert(0, listed)


def _colors(plan: Plan, ground: Landscape) -> dict[str, str]:
    """The least used that no neighbour has, until each has been used."""
    colors: dict[str, str] = {}
    shapes = {name: shapely.GeometryCollection(parts) for name, parts in ground.regions.items()}
    for name in plan.regions:
        beside = {c for other, c in colors.items() if shapes[name].dwithin(shapes[other], 10)}
        used = list(colors.values())
        colors[name] = min(PALETTE, key=lambda c: (c in beside, used.count(c)))
    return colors
