"""Starts a map for Tiled: the starter island or a copy of a map, with a project beside it."""

import json
import os
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.sax.saxutils import quoteattr

from powergrid import folders
from powergrid.maps import values
from powergrid.maps.catalogue import SUFFIXES
from powergrid.maps.report import in_file
from powergrid.maps.tiled.files import read_text, read_xml
from powergrid.message import BadInput, Message

PROJECT = "powergrid.tiled-project"
_KIT = (
    PROJECT,
    "powergrid-types.xml",
    *(f"templates/{name}.tx" for name in ("region", "city", "link")),
)
_STARTER = "templates/starter.tmx"
_XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'


def new_map(path: Path, source: Path | None = None) -> Path:
    """Write the map and say where. No file that exists is ever changed."""
    original = source or folders.BUNDLED_MAPS / _STARTER
    try:
        root = read_xml(original, "map")
    except BadInput as error:
        raise BadInput(in_file(original, error.messages[0])) from None
    text = read_text(original)
    is_json = text.startswith("{")
    try:
        path = _target(path, ".tmj" if is_json else ".tmx")
        move = _Move(original.parent, path.parent)
        if is_json:
            text = json.dumps(move.in_json(json.loads(text)), indent=1)
        else:
            text = _XML_HEAD + ElementTree.tostring(move.in_xml(root), encoding="unicode")
            if source is None:
                text = text.replace('"Starter"', quoteattr(values.tidy(path.stem)))
        for name in _KIT:
            if not (path.parent / name).exists():
                _create(path.parent / name, (folders.BUNDLED_MAPS / name).read_bytes())
        _create(path, f"{text}\n".encode(errors="replace"))
    except OSError as error:
        raise BadInput(
            in_file(path, Message("it cannot be written: {why}.", why=error.strerror))
        ) from None
    return path


def _target(path: Path, suffix: str) -> Path:
    if path.is_dir():
        path /= (path.resolve().name or "map") + suffix
    elif path.suffix.lower() not in SUFFIXES:
        path = path.with_name(path.name + suffix)
    if path.suffix.lower() != suffix:
        problem = Message(
            "this map's name must end in {suffix}. Tiled's Save As turns it into the other format.",
            suffix=suffix,
        )
    elif os.path.lexists(path):
        problem = Message("this file exists already. Choose another name.")
    else:
        return path
    raise BadInput(in_file(path, problem))


def _create(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb", buffering=0) as file:
        try:
            while data:
                data = data[file.write(data) :]
        except OSError:
            file.close()
            path.unlink()
            raise


class _Move:
    """Keeps a copy's images, tilesets and templates pointing at the files of the original."""

    def __init__(self, old: Path, new: Path) -> None:
        self._old, self._new = old.resolve(), new.resolve()

    def in_xml(self, root: ElementTree.Element) -> ElementTree.Element:
        for node in root.iter():
            for name in "source", "template":
                if reference := node.get(name):
                    node.set(name, self._moved(reference))
        return root

    def in_json(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self.in_json(entry) for entry in node]
        if not isinstance(node, dict):
            return node
        files = {name for name in ("source", "template", "image") if node.get(name)}
        return {n: self._moved(str(v)) if n in files else self.in_json(v) for n, v in node.items()}

    def _moved(self, reference: str) -> str:
        try:
            return Path(os.path.relpath(self._old / reference, self._new)).as_posix()
        except ValueError:  # on another drive
            return (self._old / reference).as_posix()
