"""Starts a map for Tiled: the starter island, a copy or a blank one, with a project beside it."""

import html
import json
import os
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

from powergrid import folders
from powergrid.files import about, naming, spare_name, writing
from powergrid.maps import values
from powergrid.maps.catalogue import SUFFIXES
from powergrid.maps.gathering import Gathering, safe_stem
from powergrid.maps.tiled import project
from powergrid.maps.tiled.archive import is_pack
from powergrid.maps.tiled.files import is_json, read_text, read_xml, suffix_for
from powergrid.maps.tiled.reader import suffix_of
from powergrid.message import BadInput, Message

PROJECT = project.OURS
_KIT = (
    PROJECT,
    "powergrid-types.xml",
    *(f"templates/{name}.tx" for name in ("region", "city", "link")),
)
_STARTER = "templates/starter.tmx"
XML_HEAD = '<?xml version="1.0" encoding="UTF-8"?>\n'
#: Bottom first, each with the colour in which Tiled shows it.
_LAYERS = {
    "land": "#5c6b73",
    "regions": "#c9a662",
    "rivers": "#82bee1",
    "water": "#5fa9c9",
    "marks": "#c9a662",
    "links": "#f5efe0",
    "cities": "#ffb52e",
}
_BLANK_SIZE = 1800, 2160
#: Tiled will not fit a map of very many tiles into its view.
TILE = 24
_XML_FILE = re.compile(r"""(\s(?:source|template)\s*=\s*(["']))(?!\2)(.+?)\2""")
_JSON_FILE = re.compile(r'("(?:source|template|image)"\s*:\s*)("(?:[^"\\]|\\.)+")')


def new_map(path: Path, source: Path | None = None) -> Path:
    """Write the map and say where. No file that exists is ever changed."""
    original = source or folders.BUNDLED_MAPS / _STARTER
    if is_pack(original):
        return unpack(original, path)
    with naming(original):
        root = read_xml(original, "map")
    text = read_text(original)
    path = target(path, suffix_for(text))
    if is_json(text):
        text = json.dumps(json.loads(text), indent=1)
    else:
        text = XML_HEAD + ElementTree.tostring(root, encoding="unicode")
        if source is None:
            text = text.replace('"Starter"', quoteattr(values.tidy(path.stem)))
    with writing(path):
        text = relocated(text, original.parent.resolve(), path.parent.resolve())
    if source:
        bring_classes(source, path)
    return write_map(path, f"{text}\n")


def unpack(pack: Path, path: Path) -> Path:
    """Write a pack's map as one to edit, with its other files in a folder beside it."""
    with naming(pack):
        suffix = suffix_of(pack)
    path = target(path, suffix)
    with writing(path):
        folder = spare_name(path.with_name(f"{safe_stem(path.stem).replace('.', '-')}-files"))
    with naming(pack):
        gathering = Gathering(pack, folder.name)
        text = gathering.map({}).decode()
    for name, content in gathering.files.items():
        create(path.parent / name, content)
    bring_classes(pack, path)
    return write_map(path, f"{text}\n")


def bring_classes(source: Path, path: Path) -> None:
    """A copy in another folder needs the defaults of the original's project, if not ours."""
    classes = Gathering(source, "").project()
    ours = Gathering(folders.BUNDLED_MAPS / _STARTER, "").project()
    beside = path.with_suffix(project.SUFFIX)
    at_hand = not is_pack(source) and source.parent.resolve() == path.parent.resolve()
    if classes not in (None, ours) and not at_hand and not os.path.lexists(beside):
        create(beside, classes or b"")


def new_blank_map(path: Path) -> Path:
    path = target(path)
    return write_map(path, map_text(blank_map(values.tidy(path.stem), *_BLANK_SIZE)))


def blank_map(title: str, width: int, height: int) -> ElementTree.Element:
    """The layers, with nothing in them. The size is in pixels, and a whole number of tiles."""
    root = ElementTree.fromstring(
        '<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down"'
        f' width="{width // TILE}" height="{height // TILE}"'
        f' tilewidth="{TILE}" tileheight="{TILE}" infinite="0"'
        f' backgroundcolor="#123a54" nextlayerid="{len(_LAYERS) + 1}" nextobjectid="1"/>'
    )
    properties = ElementTree.SubElement(root, "properties")
    ElementTree.SubElement(properties, "property", name="title", value=title)
    for number, (name, color) in enumerate(_LAYERS.items(), 1):
        ElementTree.SubElement(root, "objectgroup", color=color, id=str(number), name=name)
    return root


def map_text(root: ElementTree.Element) -> str:
    """Laid out as Tiled saves it."""
    ElementTree.indent(root, " ")
    return XML_HEAD + ElementTree.tostring(root, "unicode").replace(" />", "/>") + "\n"


def write_map(path: Path, text: str) -> Path:
    """Write a new map with the project beside it, and say where."""
    path = target(path, suffix_for(text))
    write_project(path.parent)
    create(path, text.encode(errors="replace"))
    return path


def write_project(folder: Path) -> None:
    """Those of the Tiled project's files that the folder lacks."""
    for name in _KIT:
        if not os.path.lexists(folder / name):
            create(folder / name, (folders.BUNDLED_MAPS / name).read_bytes())


def target(path: Path, suffix: str = ".tmx") -> Path:
    """The file that a new map would be written to; `BadInput` if there is one already."""
    with writing(path):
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
    raise BadInput(about(path, problem))


def create(path: Path, data: bytes) -> None:
    """Write a file that is not there yet, whole or not at all."""
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb", buffering=0) as file:
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                file.close()
                path.unlink()
                raise


def relocated(text: str, old: Path, new: Path) -> str:
    """So that a copy in another folder finds the original's images, tilesets and templates."""

    def moved(reference: str) -> str:
        try:
            return Path(os.path.relpath(old / reference, new)).as_posix()
        except ValueError:  # on another drive
            return (old / reference).as_posix()

    if is_json(text):
        return _JSON_FILE.sub(lambda m: m[1] + json.dumps(moved(json.loads(m[2]))), text)
    quotes = {'"': "&quot;", "'": "&apos;"}
    return _XML_FILE.sub(lambda m: m[1] + escape(moved(html.unescape(m[3])), quotes) + m[2], text)
