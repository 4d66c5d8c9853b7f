"""A map with every file that it uses, rewritten to need nothing else and to name no folder."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from powergrid.files import MEGABYTE, about
from powergrid.maps import limits, values
from powergrid.maps.metadata import without_metadata
from powergrid.maps.report import Report
from powergrid.maps.tiled import project
from powergrid.maps.tiled.archive import read_file, too_large
from powergrid.maps.tiled.decoding import image_size
from powergrid.maps.tiled.files import read_text, read_xml
from powergrid.maps.tiled.reader import map_file
from powergrid.maps.tiled.references import locate
from powergrid.message import BadInput, Message

_UNSAFE = re.compile(r"[^\w .()+-]|^[. ]|^(?=(?:con|prn|aux|nul|com\d|lpt\d)\.)", re.IGNORECASE)
_LONGEST_NAME = 80
#: By the XML tag or JSON field that refers to a file: what that file must be.
_KINDS = {"image": "image", "tileset": "tileset", "source": "tileset", "template": "template"}


class Gathering:
    """Everything but the map and its project goes into one folder beside them."""

    def __init__(self, path: Path, folder: str) -> None:
        self.source = map_file(path)
        #: By their names from the map's folder.
        self.files: dict[str, bytes] = {}
        #: Why a file was left out.
        self.missing: list[Message] = []
        self._folder = folder
        self._names: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()

    def map(self, properties: Mapping[str, str]) -> bytes:
        """With these properties set. It fills `files`."""
        return self._document(self.source, "map", properties)

    def project(self) -> bytes | None:
        """Only the classes: a project also holds commands to run, and folders."""
        types = project.read_project(self.source, Report(self.source)).types.values()
        numbered = [self._in_json(entry, None, "") | {"id": i} for i, entry in enumerate(types, 1)]
        text = json.dumps({"folders": ["."], "propertyTypes": numbered}, indent=1)
        return text.encode() if numbered else None

    def _document(self, path: Path, kind: str, properties: Mapping[str, str]) -> bytes:
        root, text = read_xml(path, kind), read_text(path)
        prefix = f"{self._folder}/" if kind == "map" else ""
        if not text.startswith("{"):
            self._in_xml(root, path.parent, prefix)
            _set_in_xml(root, properties)
            return bytes(tostring(root, "UTF-8", xml_declaration=True))
        node = self._in_json(json.loads(text), path.parent, prefix)
        _set_in_json(node, properties)
        return json.dumps(node, separators=(",", ":")).encode()

    def _in_xml(self, root: Element, folder: Path, prefix: str) -> None:
        for settings in root.findall("editorsettings"):
            root.remove(settings)
        for node in root.iter():
            for attribute, tag in ("source", node.tag), ("template", "template"):
                if (source := node.get(attribute)) and tag in _KINDS:
                    node.set(attribute, prefix + self._take(source, folder, _KINDS[tag]))
            if node.get("type") == "file" and node.tag in ("property", "item"):
                node.set("value", _last_part(node.get("value", "")))

    def _in_json(self, node: Any, folder: Path | None, prefix: str) -> Any:
        """With no `folder`, as within a property's value, a field called `image` is just that."""
        if isinstance(node, list):
            return [self._in_json(entry, folder, prefix) for entry in node]
        if not isinstance(node, dict):
            return node
        copy = {}
        for name, value in node.items():
            if folder and name in _KINDS and isinstance(value, str) and value:
                copy[name] = prefix + self._take(value, folder, _KINDS[name])
            elif isinstance(value, str) and _is_path(node, name, folder is None):
                copy[name] = _last_part(value)
            elif name != "editorsettings":
                copy[name] = self._in_json(value, None if name == "properties" else folder, prefix)
        return copy

    def _take(self, source: str, folder: Path, kind: str) -> str:
        """The file's new name. Only what is of its kind is taken, whatever a map may point at."""
        try:
            path = locate(source, folder)
        except BadInput as error:
            self.missing.append(about(Path(_safe_name(source)), error.messages[0]))
            return self._new_name(source)
        key = os.path.normpath(path), kind
        if key not in self._names:
            name = self._names[key] = self._new_name(path.name)
            try:
                self.files[f"{self._folder}/{name}"] = self._content(path, kind)
            except BadInput as error:
                self.missing.append(about(Path(name), error.messages[0]))
            if sum(map(len, self.files.values())) > limits.PACK_MEGABYTES * MEGABYTE:
                raise too_large()
        return self._names[key]

    def _content(self, path: Path, kind: str) -> bytes:
        if kind != "image":
            return self._document(path, kind, {})
        image = read_file(path, limits.IMAGE_MEGABYTES)
        image_size(image)
        return without_metadata(image)

    def _new_name(self, source: str) -> str:
        if len(self._taken) >= limits.FILES:
            raise too_large()
        name, n = Path(_safe_name(source)), 1
        spare = name.name
        while values.key(spare) in self._taken:
            n += 1
            spare = f"{name.stem}-{n}{name.suffix}"
        self._taken.add(values.key(spare))
        return spare


def safe_stem(name: str) -> str:
    """A file's name that every system takes."""
    return _safe_name(f"{name}.x").removesuffix(".x") or "map"


def _safe_name(source: str) -> str:
    return _UNSAFE.sub("_", values.tidy(_last_part(source))[-_LONGEST_NAME:]) or "file"


def _last_part(path: str) -> str:
    return PureWindowsPath(path).name


def _is_path(node: dict[str, Any], name: str, in_property: bool) -> bool:
    """JSON gives the members of a class no types, so there a path is known by its looks."""
    if "type" in node:
        return name == "value" and node["type"] == "file"
    return in_property and re.match(r"(\.\.|[A-Za-z]:)?[/\\]", node[name]) is not None


def _set_in_xml(root: Element, properties: Mapping[str, str]) -> None:
    if not properties:
        return
    holder = root.find("properties")
    if holder is None:
        root.insert(0, holder := Element("properties"))
    holder[:] = [entry for entry in holder if values.key(entry.get("name", "")) not in properties]
    for name, value in properties.items():
        SubElement(holder, "property", name=name, value=value)


def _set_in_json(node: dict[str, Any], properties: Mapping[str, str]) -> None:
    listed = node.get("properties") or []
    if isinstance(listed, dict):  # before Tiled 1.2
        listed = [{"name": name, "value": value} for name, value in listed.items()]
    if properties:
        kept = [entry for entry in listed if values.key(str(entry.get("name"))) not in properties]
        added = [{"name": n, "type": "string", "value": value} for n, value in properties.items()]
        node["properties"] = kept + added
