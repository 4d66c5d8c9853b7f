"""Changes link costs in a map's text, and leaves every other byte as it was."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

from powergrid import files
from powergrid.maps import inspect_map, limits, roles, values
from powergrid.maps.report import Report
from powergrid.maps.starter import bring_classes, create, relocated, target, unpack
from powergrid.maps.tiled.archive import is_pack
from powergrid.maps.tiled.files import is_json, read_text
from powergrid.maps.tiled.reader import read_drawing, suffix_of
from powergrid.message import BadInput, Message
from powergrid.rules import Board

#: Where a piece of text starts and ends, and what replaces it.
_Edit: TypeAlias = tuple[int, int, str]

_ATTRIBUTES = r"""(?:\s+[\w.:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*"""
#: Comments are matched so as to be skipped, and tilesets as their objects have ids of their own.
_XML_OBJECT = re.compile(
    rf"<!--.*?-->|<tileset{_ATTRIBUTES}>.*?</tileset>"
    rf"|<object(?P<head>{_ATTRIBUTES})(?:/>|>(?P<body>.*?)</object>)",
    re.DOTALL,
)
_XML_PROPERTY = re.compile(
    rf"<!--.*?-->|<property(?P<head>{_ATTRIBUTES})(?:/>|>(?P<body>.*?)</property>)", re.DOTALL
)
_XML_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(["'])(?P<value>.*?)\2""", re.DOTALL)
_JSON_STRING = r'"(?:[^"\\]|\\.)*"'
_JSON_LAYERS = ("objectgroup", "group", "tilelayer", "imagelayer")
_JSON_VALUE = re.compile(r'"value"\s*:\s*"?([^",}]*[^",}\s])')


def copy_with_costs(source: Path, board: Board, path: Path) -> Path:
    """Write a copy of a sound map, with the costs that its links have on `board`."""
    if is_pack(source):
        return _unpacked_with_costs(source, board, path)
    content = files.read_limited(source, limits.FILE_MEGABYTES)
    encoding = json.detect_encoding(content)
    text = content.decode(encoding, "surrogateescape")
    path = target(path, suffix_of(source))
    text = with_costs(text, _changed_costs(source, board))
    if path.parent.resolve() != source.parent.resolve():
        text = relocated(text, source.parent.resolve(), path.parent.resolve())
    create(path, text.encode(encoding, "surrogateescape"))
    bring_classes(source, path)
    return _checked(source, board, path)


def _unpacked_with_costs(pack: Path, board: Board, path: Path) -> Path:
    costs, path = _changed_costs(pack, board), unpack(pack, path)
    with files.writing(path):
        files.write_safely(path, with_costs(read_text(path), costs).encode())
    return _checked(pack, board, path)


def _changed_costs(source: Path, board: Board) -> dict[int, int]:
    old = inspect_map(source).playable().board.links
    objects = read_drawing(Report(source), lambda _: False).objects
    items = [item for item in objects if roles.role_of(item) == "link"]
    return {i.id: b.cost for i, a, b in zip(items, old, board.links, strict=True) if a != b}


def _checked(source: Path, board: Board, path: Path) -> Path:
    if not (copy := inspect_map(path).map) or copy.board.links != board.links:
        path.unlink()
        problem = Message("The costs cannot be changed in this file. Save it again from Tiled.")
        raise BadInput(files.about(source, problem))
    return path


def with_costs(text: str, costs: Mapping[int, int]) -> str:
    """A map's text, with these costs for the objects that have these ids."""
    edits = _json_edits(text, costs) if is_json(text) else _xml_edits(text, costs)
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _xml_edits(text: str, costs: Mapping[int, int]) -> Iterator[_Edit]:
    def attributes(tag: re.Match[str]) -> dict[str, re.Match[str]]:
        return {found[1]: found for found in _XML_ATTRIBUTE.finditer(text, *tag.span("head"))}

    for node in _XML_OBJECT.finditer(text):
        id = attributes(node).get("id") if node["head"] else None
        cost = costs.get(values.whole_number(id["value"]) or 0) if id else None
        if cost is None:
            continue
        name = attributes(node).get("name")
        named = (
            [name.span("value")] if name and values.whole_number(name["value"]) is not None else []
        )
        yield from ((start, end, str(cost)) for start, end in named)
        own = [
            found["value"].span("value") if "value" in found else entry.span("body")
            for entry in _XML_PROPERTY.finditer(text, *node.span())
            if entry["head"]
            and "name" in (found := attributes(entry))
            and values.key(found["name"]["value"]) == "cost"
        ]
        yield from ((start, end, str(cost)) for start, end in own)
        if not own and not named:  # it came from a template or a class
            new = f'<property name="cost" type="int" value="{cost}"/>'
            if (at := text.find("</properties>", *node.span())) >= 0:
                yield at, at, new
            else:
                body = f"<properties>{new}</properties>{node['body'] or ''}"
                yield node.end("head"), node.end(), f">{body}</object>"


def _json_edits(text: str, costs: Mapping[int, int]) -> Iterator[_Edit]:
    for start, end, inner in _json_objects(text):
        node = json.loads(text[start:end])
        is_object = "x" in node and node.get("type") not in _JSON_LAYERS
        if not is_object or (cost := costs.get(node.get("id"))) is None:
            continue
        if values.whole_number(str(node.get("name"))) is not None:  # its name shows its cost
            kept = [p for p in node.get("properties", ()) if values.key(p["name"]) != "cost"]
            stated = [*kept, {"name": "cost", "type": "int", "value": cost}]
            yield start, end, json.dumps(node | {"name": str(cost), "properties": stated})
            continue
        own = [
            value.span(1)
            for a, b in inner
            if values.key(str(json.loads(text[a:b]).get("name"))) == "cost"
            and (value := _JSON_VALUE.search(text, a, b))
        ]
        yield from ((a, b, str(cost)) for a, b in own)
        if not own:
            added = [*node.get("properties", ()), {"name": "cost", "type": "int", "value": cost}]
            yield start, end, json.dumps(node | {"properties": added})


def _json_objects(text: str) -> Iterator[tuple[int, int, list[tuple[int, int]]]]:
    """Where each `{...}` starts and ends, and those directly inside it."""
    open: list[tuple[int, list[tuple[int, int]]]] = [(0, [])]
    for token in re.finditer(rf"{_JSON_STRING}|[{{}}]", text):
        if token[0] == "{":
            open.append((token.start(), []))
        elif token[0] == "}":
            start, inner = open.pop()
            open[-1][1].append((start, token.end()))
            yield start, token.end(), inner
