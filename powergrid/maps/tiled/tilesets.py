"""From a tile's number to its picture, class and properties."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from powergrid.maps import values
from powergrid.maps.layout import Point, Stamp
from powergrid.maps.tiled.files import read_xml
from powergrid.maps.tiled.images import Images
from powergrid.maps.tiled.nodes import number, whole
from powergrid.maps.tiled.references import follow
from powergrid.message import BadInput, Message

_MIRRORED, _UPSIDE_DOWN, _TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
_NUMBER = (1 << 28) - 1
_ACROSS = {"left": 0.0, "right": 1.0}
_DOWN = {"top": 0.0, "bottom": 1.0}


@dataclass(frozen=True, slots=True)
class Tile:
    #: The `<tile>` with its class and properties.
    node: Element
    #: None if its image cannot be read.
    stamp: Stamp | None = None
    offset: Point = (0.0, 0.0)
    #: The point of a tile object that its position gives, as shares of its size.
    anchor: Point | None = None
    #: Whether a layer draws it at the size of the map's grid.
    fills_cell: bool = False
    keeps_aspect: bool = False


class Tilesets:
    """The tilesets of a map or template. Each is read when first used, and warned of once."""

    def __init__(self, root: Element, folder: Path, images: Images) -> None:
        listed = ((whole(node, "firstgid", 1), node) for node in root.iterfind("tileset"))
        self._listed = sorted(listed, key=lambda entry: -entry[0])
        self.root, self.folder, self.images, self.report = root, folder, images, images.report
        self._opened: dict[int, tuple[Element, Path, dict[int, Element]]] = {}
        self._tiles: dict[int, Tile] = {}
        self._broken: set[int] = set()
        self._warned: set[Message] = set()

    def tile(self, gid: int) -> Tile:
        gid &= _NUMBER
        if gid not in self._tiles:
            self._tiles[gid] = Tile(Element("tile"))
            first, node = next((e for e in self._listed if e[0] <= gid), (0, None))
            if node is None:
                self._warn(Message("Some tiles are in no tileset, and are left out."))
            elif first not in self._broken:
                try:
                    self._read(gid, first, node)
                except BadInput as error:
                    name = values.quoted(node.get("name") or node.get("source", ""))
                    why = error.messages[0]
                    self._warn(Message("Tileset {name} is not drawn: {why}", name=name, why=why))
        return self._tiles[gid]

    def _warn(self, message: Message) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.report.warn(message)

    def _open(self, first: int, node: Element) -> tuple[Element, Path, dict[int, Element]]:
        if first not in self._opened:
            self._broken.add(first)
            folder = self.folder
            if source := node.get("source"):
                path = follow(source, folder, self.report)
                node, folder = read_xml(path, "tileset"), path.parent
            tiles = {whole(tile, "id"): tile for tile in node.iterfind("tile")}
            self._opened[first] = node, folder, tiles
            self._broken.remove(first)
        return self._opened[first]

    def _read(self, gid: int, first: int, listed: Element) -> None:
        tileset, folder, tiles = self._open(first, listed)
        node = tiles.get(gid - first, Element("tile"))
        anchor = _anchor(tileset.get("objectalignment", "unspecified"))
        self._tiles[gid] = Tile(node, anchor=anchor)  # a city keeps its place if the image is lost
        if (sheet := tileset.find("image")) is not None:
            image = self.images.stamp(sheet, folder)
            crop = _cut(tileset, image, gid - first)
        elif (own := node.find("image")) is not None:
            image = self.images.stamp(own, folder)
            width = whole(node, "width", image.crop[2])
            height = whole(node, "height", image.crop[3])
            crop = whole(node, "x"), whole(node, "y"), width, height
        else:
            raise _no_such_tile()
        left, top, width, height = crop
        if not (
            0 <= left < left + width <= image.crop[2] and 0 <= top < top + height <= image.crop[3]
        ):
            raise _no_such_tile()
        shift = tileset.find("tileoffset")
        self._tiles[gid] = Tile(
            node,
            replace(image, crop=crop, across=(width, 0.0), down=(0.0, height)),
            (0.0, 0.0) if shift is None else (number(shift, "x"), number(shift, "y")),
            anchor,
            fills_cell=tileset.get("tilerendersize") == "grid",
            keeps_aspect=tileset.get("fillmode") == "preserve-aspect-fit",
        )


def placed(tile: Tile, stamp: Stamp, gid: int, corner: Point, size: Point) -> Stamp:
    """A tile's picture in a box that has its bottom left at `corner`, flipped as `gid` says."""
    (x, y), (width, height) = corner, size
    across, down = width / stamp.crop[2], height / stamp.crop[3]
    if tile.keeps_aspect:
        across = down = min(across, down)
        x, y = x + (width - stamp.crop[2] * across) / 2, y - (height - stamp.crop[3] * down) / 2
        width, height = stamp.crop[2] * across, stamp.crop[3] * down
    if gid & _TRANSPOSED:
        width, height = height, width
    x, y = x + tile.offset[0] * across, y + tile.offset[1] * down - height
    if gid & _MIRRORED:
        x, width = x + width, -width
    if gid & _UPSIDE_DOWN:
        y, height = y + height, -height
    if gid & _TRANSPOSED:
        return replace(stamp, at=(x, y), across=(0.0, height), down=(width, 0.0))
    return replace(stamp, at=(x, y), across=(width, 0.0), down=(0.0, height))


def _anchor(alignment: str) -> Point | None:
    if alignment == "unspecified":
        return None
    across = next((share for side, share in _ACROSS.items() if side in alignment), 0.5)
    return across, next((share for side, share in _DOWN.items() if side in alignment), 0.5)


def _cut(tileset: Element, sheet: Stamp, index: int) -> tuple[int, int, int, int]:
    width, height = whole(tileset, "tilewidth"), whole(tileset, "tileheight")
    margin, spacing = whole(tileset, "margin"), whole(tileset, "spacing")
    columns = (sheet.crop[2] - margin + spacing) // max(1, width + spacing)
    row, column = divmod(index, max(1, columns))
    return margin + column * (width + spacing), margin + row * (height + spacing), width, height


def _no_such_tile() -> BadInput:
    return BadInput("the map uses a tile that it does not have.")
