"""Walks a map's layers in the order in which Tiled draws them."""

from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from powergrid.maps import limits, values
from powergrid.maps.geometry import Bounds
from powergrid.maps.layout import Mosaic
from powergrid.maps.report import Report
from powergrid.maps.tiled import nodes
from powergrid.maps.tiled.drawing import Drawing
from powergrid.maps.tiled.files import read_xml, too_deep
from powergrid.maps.tiled.images import Images
from powergrid.maps.tiled.nodes import Layer, number
from powergrid.maps.tiled.objects import Objects, Plain, read_items
from powergrid.maps.tiled.pictures import Pictures
from powergrid.maps.tiled.tilesets import Tilesets
from powergrid.message import BadInput, Message

_LAYERS = ("group", "objectgroup", "imagelayer", "layer")


def read_drawing(report: Report, is_scenery: Callable[[tuple[str, ...]], bool]) -> Drawing:
    """The map at `report.path`; `BadInput` if it is none at all.

    An object that cannot be read is a warning if `is_scenery` says so of its classes, else a fault.
    """
    root = read_xml(report.path, "map")
    if sum(1 for _ in root.iter("object")) > limits.OBJECTS:
        raise BadInput(Message("the map has over {n} objects, the limit.", n=limits.OBJECTS))
    if sum(node.get("points", "").count(",") for node in root.iter()) > limits.POINTS:
        raise too_many_points()
    reader = _Reader(root, report, is_scenery)
    found = list(reader.contents(root, Layer()))
    items = iter(read_items([entry for entry in found if isinstance(entry, Plain)]))
    return Drawing(
        canvas=reader.canvas,
        background=values.color(root.get("backgroundcolor")),
        properties=nodes.filled(nodes.properties_of(root)),
        contents=tuple(next(items) if isinstance(entry, Plain) else entry for entry in found),
    )


def too_many_points() -> BadInput:
    return BadInput(Message("the map has over {n} points, the limit.", n=limits.POINTS))


class _Reader:
    def __init__(
        self, root: Element, report: Report, is_scenery: Callable[[tuple[str, ...]], bool]
    ) -> None:
        images = Images(report)
        tilesets = Tilesets(root, report.path.parent, images, report)
        self._report, self._is_scenery = report, is_scenery
        self._objects = Objects(root, images, tilesets, report)
        self._pictures = Pictures(root, report.path.parent, images, tilesets)
        self._points = 0
        self.canvas = _canvas(root)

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
                    self._report.warn(
                        Message("Layer {name} is not drawn: {why}", name=name, why=why)
                    )
                    continue
                raise BadInput(Message("Layer {name}: {why}", name=name, why=why)) from None
            if picture:
                yield picture
            elif node.tag == "group":
                yield from self.contents(node, layer)
            elif node.tag == "objectgroup":
                yield from self._plain_objects(node, layer)

    def _picture(self, node: Element, layer: Layer) -> Mosaic | None:
        if node.tag == "imagelayer":
            return self._pictures.image_layer(node, layer, self.canvas)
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
