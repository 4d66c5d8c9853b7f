"""Tiled's JSON format, rewritten as its XML format so that one reader serves both."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

from powergrid.maps.values import quoted
from powergrid.message import BadInput

Node: TypeAlias = dict[str, Any]

_LAYER_TAGS = {"tilelayer": "layer"}


def as_xml(node: Node, kind: str) -> Element:
    """`node` was parsed with its numbers left as text."""
    found = node.get("type", kind if kind != "map" or "layers" in node else "JSON")
    if found != kind:
        return Element(str(found))
    if kind == "tileset":
        return _tileset(node)
    root = _element(kind, node)
    _append(root, map(_tileset, (*_nodes(node, "tilesets"), *_single(node, "tileset"))))
    _append(root, map(_layer, _nodes(node, "layers")))
    _append(root, map(_object, _single(node, "object")))
    return root


def properties_element(entries: Iterable[Node]) -> Element:
    properties = Element("properties")
    _append(properties, (_property("property", entry) for entry in entries))
    return properties


def _property(tag: str, entry: Node) -> Element:
    """A project file spells `propertyType` with a capital, and a map does not."""
    value = entry.get("value")
    element = Element(tag, {name: str(entry.get(name, "")) for name in ("name", "type")})
    element.set("propertytype", str(entry.get("propertytype", entry.get("propertyType", ""))))
    if isinstance(value, list):
        element.set("type", "list")
        items = (item if isinstance(item, dict) else {"value": item} for item in value)
        _append(element, (_property("item", item) for item in items))
    elif isinstance(value, dict):
        element.set("type", "class")
        element.append(properties_element(_named(value)))
    elif value is not None:
        element.set("value", str(value).lower() if isinstance(value, bool) else str(value))
    return element


def _named(members: Any) -> list[Node]:
    return [{"name": name, "value": value} for name, value in members.items()]


def _element(tag: str, node: Node) -> Element:
    plain = {name: _text(value) for name, value in node.items() if isinstance(value, str | bool)}
    element = Element(tag, plain)
    listed = node.get("properties")
    by_name = isinstance(listed, dict)  # before Tiled 1.2
    element.append(properties_element(_named(listed) if by_name else _nodes(node, "properties")))
    if node.get("image"):
        names = {"image": "source", "transparentcolor": "trans"}
        names |= {"imagewidth": "width", "imageheight": "height"}
        SubElement(element, "image", {names[name]: plain[name] for name in names if name in plain})
    return element


def _layer(node: Node) -> Element:
    kind = str(node.get("type"))
    layer = _element(_LAYER_TAGS.get(kind, kind), node)
    _append(layer, map(_layer, _nodes(node, "layers")))
    _append(layer, map(_object, _nodes(node, "objects")))
    if kind == "tilelayer":
        data = SubElement(layer, "data", encoding=layer.get("encoding", "csv"))
        data.set("compression", layer.get("compression", ""))
        data.text = _cells(node)
        for part in _nodes(node, "chunks"):
            chunk = _element("chunk", part)
            chunk.text = _cells(part)
            data.append(chunk)
    return layer


def _cells(node: Node) -> str:
    data = node.get("data", "")
    return ",".join(map(str, data)) if isinstance(data, list) else str(data)


def _object(node: Node) -> Element:
    element = _element("object", node)
    _append(element, map(Element, filter(node.get, ("point", "ellipse", "capsule"))))
    for shape in "polygon", "polyline":
        if shape in node:
            points = (f"{point.get('x')},{point.get('y')}" for point in _nodes(node, shape))
            SubElement(element, shape, points=" ".join(points))
    for part in _single(node, "text"):
        text = _element("text", part)
        text.text = text.get("text")
        element.append(text)
    return element


def _tileset(node: Node) -> Element:
    tileset = _element("tileset", node)
    _append(tileset, (_element("tileoffset", part) for part in _single(node, "tileoffset")))
    if isinstance(node.get("tiles"), list):
        _append(tileset, (_element("tile", tile) for tile in _nodes(node, "tiles")))
    return tileset


def _append(parent: Element, children: Iterable[Element]) -> None:
    parent.extend(list(children))  # given an iterator, extend turns its errors into TypeError


def _text(value: str | bool) -> str:
    return str(int(value)) if isinstance(value, bool) else value


def _nodes(node: Node, field: str) -> list[Node]:
    found = node.get(field) or []
    if not isinstance(found, list) or not all(isinstance(entry, dict) for entry in found):
        raise _wrong(field, found)
    return found


def _single(node: Node, field: str) -> Iterator[Node]:
    if field in node:
        if not isinstance(node[field], dict):
            raise _wrong(field, node[field])
        yield node[field]


def _wrong(field: str, value: object) -> BadInput:
    return BadInput(
        '"{field}" is {value}, which Tiled never writes. Save the file again from Tiled.',
        field=field,
        value=quoted(str(value)),
    )
