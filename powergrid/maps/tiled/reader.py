"""Walks a map's layers in the order in which Tiled draws them."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from powergrid.maps import limits, values
from powergrid.maps.geometry import Bounds
from powergrid.maps.layout import Mosaic
from powergrid.maps.report import Report
from powergrid.maps.tiled import nodes
from powergrid.maps.tiled.archive import is_pack, map_in
from powergrid.maps.tiled.drawing import Drawing, Properties
from powergrid.maps.tiled.files import read_text, read_xml, suffix_for, too_deep
from powergrid.maps.tiled.images import Images
from powergrid.maps.tiled.nodes import Layer, number
from powergrid.maps.tiled.objects import Objects, Plain, read_items
from powergrid.maps.tiled.pictures import PictureLayers
from powergrid.maps.tiled.project import Project, read_project
from powergrid.maps.tiled.properties import defaults_of, filled, properties_of
from powergrid.maps.tiled.tilesets import Tilesets
from powergrid.message import BadInput, Message

_LAYERS = ("group", "objectgroup", "imagelayer", "layer")


def read_drawing(report: Report, is_scenery: Callable[[tuple[str, ...]], bool]) -> Drawing:
    """The map at `report.path`; `BadInput` if it is none at all.

    An object that cannot be read is a warning if `is_scenery` says so of its classes, else a fault.
    """
    path = map_file(report.path)
    root = read_xml(path, "map")
    if sum(1 for _ in root.iter("object")) > limits.OBJECTS:
        raise BadInput("the map has over {n} objects, the limit.", n=limits.OBJECTS)
    if sum(node.get("points", "").count(",") for node in root.iter()) > limits.POINTS:
        raise too_many_points()
    project = read_project(path, report)
    if root.get("class") and root.get("class") not in project.types:
        report.warn(
            "The map's class {name} is in no Tiled project beside it, so its defaults are missing.",
            name=values.quoted(root.attrib["class"]),
        )
    reader = _Reader(Tilesets(root, path.parent, Images(report)), project, is_scenery)
    found = list(reader.contents(root, Layer()))
    items = iter(read_items([entry for entry in found if isinstance(entry, Plain)]))
    return Drawing(
        canvas=reader.canvas,
        background=values.color(root.get("backgroundcolor")),
        properties=_stated(root, project),
        contents=tuple(next(items) if isinstance(entry, Plain) else entry for entry in found),
        layers=tuple(reader.layers),
    )


def map_file(path: Path) -> Path:
    """The Tiled file itself, also if it is in a pack."""
    return map_in(Path(os.path.normpath(path.absolute()))) if is_pack(path) else path


def suffix_of(path: Path) -> str:
    """That of the map's format, whatever its file is called."""
    return suffix_for(read_text(map_file(path)))


def _stated(node: Element, project: Project) -> Properties:
    return filled(defaults_of(node.get("class", ""), project) | properties_of(node, project))


def too_many_points() -> BadInput:
    return BadInput("the map has over {n} points, the limit.", n=limits.POINTS)


class _Reader:
    def __init__(
        self, tilesets: Tilesets, project: Project, is_scenery: Callable[[tuple[str, ...]], bool]
    ) -> None:
        self._report, self._is_scenery = tilesets.report, is_scenery
        self._objects, self._pictures = Objects(tilesets, project), PictureLayers(tilesets)
        self._project, self._points = project, 0
        self.layers: list[tuple[str, Properties]] = []
        self.canvas = _canvas(tilesets.root)

    def contents(self, parent: Element, around: Layer) -> Iterator[Plain | Mosaic]:
        if around.depth > limits.NESTING:
            raise too_deep()
        for node in parent:
            if node.tag not in _LAYERS:
                continue
            try:
                layer = around.child(node)
                picture = self._picture(node, layer) if layer.visible else None
            except BadInput as error:
                name, why = values.quoted(node.get("name", "")), error.messages[0]
                if node.tag in ("imagelayer", "layer"):
                    self._report.warn("Layer {name} is not drawn: {why}", name=name, why=why)
                    continue
                raise BadInput("Layer {name}: {why}", name=name, why=why) from None
            self._note(node, layer)
            if picture:
                yield picture
            elif node.tag == "group":
                yield from self.contents(node, layer)
            elif node.tag == "objectgroup":
                yield from self._plain_objects(node, layer)

    def _note(self, node: Element, layer: Layer) -> None:
        if stated := _stated(node, self._project):
            self.layers.append((layer.name, stated))
        effects = {
            node.get("mode", "normal"),
            node.get("parallaxx", "1"),
            node.get("parallaxy", "1"),
        }
        if layer.visible and effects - {"normal", "1"}:
            self._report.warn(
                "Layer {name} is drawn without its blend mode or parallax.",
                name=values.quoted(layer.name),
            )

    def _picture(self, node: Element, layer: Layer) -> Mosaic | None:
        if node.tag == "imagelayer":
            return self._pictures.image_layer(node, layer)
        return self._pictures.tile_layer(node, layer) if node.tag == "layer" else None

    def _plain_objects(self, group: Element, layer: Layer) -> list[Plain]:
        found = []
        for node in group.iterfind("object"):
            try:
                found.append(self._objects.plain(node, layer))
            except BadInput as error:
                self._unreadable(node, layer, error.messages[0])
                continue
            self._points += len(found[-1].outline)
            if self._points > limits.POINTS:  # with those of ellipses and templates
                raise too_many_points()
        if group.get("draworder", "topdown") == "topdown":
            _sort_tiles_top_down(found)
        return found

    def _unreadable(self, node: Element, layer: Layer, why: Message) -> None:
        message = Message(
            "Object {name} (id {id}) in layer {layer}: {why}",
            name=values.quoted(node.get("name", "")),
            id=values.quoted(node.get("id", "?")).strip('"'),
            layer=values.quoted(layer.name),
            why=why,
        )
        scenery = self._is_scenery((nodes.class_of(node), *layer.classes))
        (self._report.warn if scenery else self._report.fault)(message)


def _sort_tiles_top_down(objects: list[Plain]) -> None:
    """Only those that are mere pictures: the order of cities and links is part of the board."""
    slots = [i for i, o in enumerate(objects) if o.form == "tile" and not o.node.get("name")]
    tiles = sorted((objects[i] for i in slots), key=lambda tile: float(tile.node.attrib["y"]))
    for slot, tile in zip(slots, tiles, strict=True):
        objects[slot] = tile


def _canvas(root: Element) -> Bounds | None:
    if root.get("orientation", "orthogonal") != "orthogonal" or nodes.flag(root, "infinite"):
        return None
    width = number(root, "width") * number(root, "tilewidth")
    height = number(root, "height") * number(root, "tileheight")
    return Bounds(0, 0, width, height) if width > 0 and height > 0 else None
