"""Image layers and tile layers."""

import base64
import struct
import sys
import zlib
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from powergrid.maps import limits
from powergrid.maps.layout import Mosaic, Stamp
from powergrid.maps.tiled.nodes import Layer, flag, number, whole
from powergrid.maps.tiled.tilesets import Tilesets, placed
from powergrid.message import BadInput

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class PictureLayers:
    """Reads a map's picture layers. `BadInput` says why one cannot be drawn."""

    def __init__(self, tilesets: Tilesets) -> None:
        self._root, self._tilesets = tilesets.root, tilesets
        self._grid = number(self._root, "tilewidth"), number(self._root, "tileheight")
        self._tiles_left = limits.TILES

    def image_layer(self, node: Element, layer: Layer) -> Mosaic | None:
        image = node.find("image")
        if image is None or (not image.get("source") and image.find("data") is None):
            return None
        stamp = self._tilesets.images.stamp(image, self._tilesets.folder)
        repeats = flag(node, "repeatx"), flag(node, "repeaty")
        return replace(_mosaic(layer, [stamp], [(0, 0.0, 0.0)]), repeats=repeats)

    def tile_layer(self, node: Element, layer: Layer) -> Mosaic | None:
        used = list(self._used_cells(node))
        if used and self._root.get("orientation", "orthogonal") != "orthogonal":
            raise BadInput("tiles are drawn on orthogonal maps only.")
        order = self._root.get("renderorder", "right-down")
        across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
        used.sort(key=lambda cell: (cell[2] * down, cell[1] * across))
        stamps = {gid: stamp for gid in sorted({c[0] for c in used}) if (stamp := self._stamp(gid))}
        index = {gid: i for i, gid in enumerate(stamps)}
        width, height = self._grid
        cells = [(index[gid], x * width, y * height) for gid, x, y in used if gid in index]
        return _mosaic(layer, list(stamps.values()), cells) if cells else None

    def _stamp(self, gid: int) -> Stamp | None:
        tile = self._tilesets.tile(gid)
        if tile.stamp is None:
            return None
        size = self._grid if tile.fills_cell else tile.stamp.crop[2:]
        return placed(tile, tile.stamp, gid, (0.0, self._grid[1]), size)

    def _used_cells(self, node: Element) -> Iterator[tuple[int, int, int]]:
        data = node.find("data")
        if data is None:
            return
        chunks = [(chunk, chunk) for chunk in data.iterfind("chunk")]
        if not chunks and flag(self._root, "infinite"):
            return
        for frame, holder in chunks or [(node, data)]:
            left, top = whole(frame, "x"), whole(frame, "y")
            width, height = max(0, whole(frame, "width")), max(0, whole(frame, "height"))
            self._spend(width * height)
            for i, gid in enumerate(_gids(data, holder, width * height)):
                if gid:
                    yield gid, left + i % width, top + i // width

    def _spend(self, tiles: int) -> None:
        if tiles > self._tiles_left:
            raise BadInput("the map has over {n} tiles, the limit.", n=limits.TILES)
        self._tiles_left -= tiles


def _mosaic(layer: Layer, stamps: list[Stamp], cells: list[tuple[int, float, float]]) -> Mosaic:
    return Mosaic(
        stamps=tuple(stamps),
        cells=tuple(cells),
        at=layer.offset,
        tint=layer.tint,
        opacity=layer.opacity,
    )


def _gids(data: Element, holder: Element, count: int) -> list[int]:
    encoding, text = data.get("encoding"), (holder.text or "").strip()
    try:
        if encoding == "base64":
            packed = _unpacked(base64.b64decode(text), data.get("compression", ""), 4 * count + 1)
            gids = list(struct.unpack(f"<{count}I", packed))
        elif encoding == "csv":
            gids = [int(gid) for gid in text.split(",", count)] if text else []
        else:
            gids = [whole(tile, "gid") for tile in holder.iterfind("tile")]
    except BadInput:
        raise
    except (ValueError, zlib.error, zstd.ZstdError, struct.error):
        raise _damaged() from None
    if len(gids) != count:
        raise _damaged()
    return gids


def _unpacked(data: bytes, compression: str, most: int) -> bytes:
    if not compression:
        return data
    if compression in ("zlib", "gzip"):
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, most)
    if compression == "zstd":
        return zstd.ZstdDecompressor().decompress(data, most)
    raise _damaged()


def _damaged() -> BadInput:
    return BadInput("its tile data is damaged.")
