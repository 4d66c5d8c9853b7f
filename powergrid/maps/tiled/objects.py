"""Objects. pytmx reads them, once what it would misread or trip over has been written plainly."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from msgspec.structs import replace

from powergrid.files import about
from powergrid.maps import limits, values
from powergrid.maps.geometry import Bounds, rounded, turned
from powergrid.maps.layout import Caption, Mosaic, Point, Stamp
from powergrid.maps.tiled import nodes
from powergrid.maps.tiled.drawing import Form, Properties, TiledObject
from powergrid.maps.tiled.files import read_xml
from powergrid.maps.tiled.nodes import Layer, flag, number, whole
from powergrid.maps.tiled.project import Project
from powergrid.maps.tiled.properties import defaults_of, filled, properties_of
from powergrid.maps.tiled.references import follow
from powergrid.maps.tiled.tilesets import Tilesets, placed
from powergrid.message import BadInput, Message

_SHAPES = ("point", "ellipse", "capsule", "polygon", "polyline", "text")
_ALIGNMENT = {"center": 0.5, "right": 1.0, "bottom": 1.0}
_PLACES = 6


@dataclass(frozen=True, slots=True)
class Plain:
    """An object with its template and tile merged in, and its shape as points."""

    node: Element
    layer: Layer
    form: Form
    outline: tuple[Point, ...]
    properties: Properties
    art: Caption | Stamp | None


class Objects:
    def __init__(self, tilesets: Tilesets, project: Project) -> None:
        self._tilesets, self._project = tilesets, project
        self._templates: dict[str, tuple[Element, Tilesets] | Message] = {}
        self._isometric = tilesets.root.get("orientation") == "isometric"
        self._axes = _axes(tilesets.root)

    def plain(self, node: Element, layer: Layer) -> Plain:
        """`BadInput` says why the object cannot be read."""
        tilesets, properties = self._tilesets, properties_of(node, self._project)
        if source := node.get("template"):
            template, its_tilesets = self._template(source)
            tilesets = tilesets if "gid" in node.attrib else its_tilesets
            properties = properties_of(template, self._project) | properties
            node = _merged(template, node)
        size = number(node, "width"), number(node, "height")
        shape = next((child for child in node if child.tag in _SHAPES), Element("rectangle"))
        art: Caption | Stamp | None = None
        if gid := whole(node, "gid"):
            tile = tilesets.tile(gid)
            properties = properties_of(tile.node, self._project) | properties
            node.set("type", nodes.class_of(node) or nodes.class_of(tile.node))
            width, height = size if all(size) or not tile.stamp else tile.stamp.crop[2:]
            across, down = tile.anchor or (0.5 if self._isometric else 0.0, 1.0)
            box = Bounds(-across * width, -down * height, (1 - across) * width, (1 - down) * height)
            art = tile.stamp and placed(tile, tile.stamp, gid, box.corners[3], (width, height))
            outline = Bounds.around(_corners(art)).corners if art else box.corners
            form: Form = "tile"
        elif shape.tag == "text":
            form, outline, art = "text", Bounds(0, 0, *size).corners, _caption(shape, size)
        else:
            form, outline = _outline(shape, Bounds(0, 0, *size))
            outline = tuple(map(self._shown, outline))
        properties = defaults_of(nodes.class_of(node), self._project) | properties
        return Plain(
            self._cleaned(node, layer, outline), layer, form, outline, filled(properties), art
        )

    def _cleaned(self, node: Element, layer: Layer, outline: tuple[Point, ...]) -> Element:
        x, y = self._shown((number(node, "x"), number(node, "y")))
        clean = Element("object", name=node.get("name", ""), type=nodes.class_of(node))
        numbers = {
            "id": whole(node, "id"),
            "x": x + self._axes[2] + layer.offset[0],
            "y": y + layer.offset[1],
            "rotation": number(node, "rotation"),
            "opacity": layer.opacity * nodes.opacity_of(node),
            "visible": int(layer.visible and flag(node, "visible", True)),
        }
        clean.attrib.update({name: str(value) for name, value in numbers.items()})
        SubElement(clean, "polygon", points=" ".join(f"{x},{y}" for x, y in outline))
        return clean

    def _shown(self, point: Point) -> Point:
        (ax, ay), (bx, by), _ = self._axes
        return point[0] * ax + point[1] * bx, point[0] * ay + point[1] * by

    def _template(self, source: str) -> tuple[Element, Tilesets]:
        if source not in self._templates:
            try:
                path = follow(source, self._tilesets.folder, self._tilesets.report)
                root = read_xml(path, "template")
                tilesets = Tilesets(root, path.parent, self._tilesets.images)
                self._templates[source] = next(root.iter("object"), Element("object")), tilesets
            except BadInput as error:
                self._templates[source] = about(Path(values.tidy(source)), error.messages[0])
        found = self._templates[source]
        if isinstance(found, Message):
            raise BadInput("its template cannot be read. {why}", why=found)
        return found


def read_items(objects: list[Plain]) -> list[TiledObject]:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pytmx  # brings pygame with it, which a replay from a save can do without

    root = Element("map")
    SubElement(root, "objectgroup").extend(plain.node for plain in objects)
    parsed = pytmx.TiledMap(allow_duplicate_names=True).parse_xml(root)
    return [_item(read, plain) for read, plain in zip(parsed.objects, objects, strict=True)]


def _item(read: Any, plain: Plain) -> TiledObject:
    points = read.apply_transformations() if read.rotation else read.points
    at = read.x, read.y
    shown: Caption | Mosaic | None = None
    if isinstance(art := plain.art, Caption):
        shown = replace(art, at=at, rotation=read.rotation, opacity=art.opacity * read.opacity)
    elif art:
        corner, across, down = (turned(v, read.rotation) for v in (art.at, art.across, art.down))
        stamp = replace(art, at=corner, across=across, down=down)
        shown = Mosaic(stamps=(stamp,), at=at, tint=plain.layer.tint, opacity=read.opacity)
    return TiledObject(
        id=read.id,
        name=values.tidy(read.name),
        classes=(read.type, *plain.layer.classes),
        form=plain.form,
        points=tuple((round(x, _PLACES), round(y, _PLACES)) for x, y in points),
        properties=plain.properties,
        visible=read.visible,
        opacity=read.opacity,
        color=plain.layer.color,
        art=shown,
    )


def _axes(root: Element) -> tuple[Point, Point, float]:
    """Where Tiled shows a step along x and along y, and how far right it shows the origin."""
    width, height = max(1.0, number(root, "tilewidth")), max(1.0, number(root, "tileheight"))
    if root.get("orientation") == "isometric":
        slope = width / height / 2
        return (slope, 0.5), (-slope, 0.5), number(root, "height") * width / 2
    if root.get("orientation") == "oblique":
        return (1.0, number(root, "skewy") / width), (number(root, "skewx") / height, 1.0), 0.0
    return (1.0, 0.0), (0.0, 1.0), 0.0


def _merged(template: Element, node: Element) -> Element:
    own = {name: value for name, value in node.items() if value}
    merged = Element("object", template.attrib | own)
    merged.set("type", nodes.class_of(node) or nodes.class_of(template))
    merged.extend((*node, *template))  # the first shape counts
    return merged


def _outline(shape: Element, box: Bounds) -> tuple[Form, tuple[Point, ...]]:
    if shape.tag in ("polygon", "polyline"):
        pairs = [pair.partition(",") for pair in shape.get("points", "").split(None, limits.POINTS)]
        points = tuple((nodes.as_number(x, "x"), nodes.as_number(y, "y")) for x, _, y in pairs)
        if len(points) < 2:
            return "point", points or ((0.0, 0.0),)
        return "area" if shape.tag == "polygon" and len(points) > 2 else "line", points
    if shape.tag == "point" or not (box.width or box.height):
        return "point", ((0.0, 0.0),)
    if shape.tag == "ellipse":
        return "area", rounded(box, box.width / 2, box.height / 2)
    if shape.tag == "capsule":
        radius = min(box.width, box.height) / 2
        return "area", rounded(box, radius, radius)
    return "area", box.corners


def _corners(stamp: Stamp) -> tuple[Point, Point]:
    (x, y), across, down = stamp.at, stamp.across, stamp.down
    return (x, y), (x + across[0] + down[0], y + across[1] + down[1])


def _caption(text: Element, box: Point) -> Caption:
    lines = (text.text or "")[: limits.TEXT].splitlines()
    across, down = (_ALIGNMENT.get(text.get(name, ""), 0.0) for name in ("halign", "valign"))
    return Caption(
        text="\n".join(map(values.tidy, lines)),
        at=(0.0, 0.0),
        box=(abs(box[0]), abs(box[1])),
        size=max(1.0, number(text, "pixelsize", 16.0)),
        color=values.color(text.get("color")) or "#000000",
        bold=flag(text, "bold"),
        italic=flag(text, "italic"),
        wrap=flag(text, "wrap"),
        align=(across, down),
        opacity=values.alpha(text.get("color")),
    )
