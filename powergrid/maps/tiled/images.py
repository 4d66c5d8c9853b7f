"""The size of an image, read from its header so that an oversized one is never decoded."""

import struct
from pathlib import Path
from xml.etree.ElementTree import Element

from powergrid.files import read_limited
from powergrid.maps import limits, values
from powergrid.maps.layout import Stamp
from powergrid.maps.report import Report, in_file
from powergrid.maps.tiled.files import follow
from powergrid.message import BadInput, Message

_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


class Images:
    """The images of one map, which share one limit."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._sizes: dict[Path, tuple[int, int]] = {}
        self._pixels = 0

    def stamp(self, image: Element, folder: Path) -> Stamp:
        """The whole of an `<image>`, at its own size."""
        source = image.get("source")
        if not source:
            raise BadInput(Message("its image is not a file of its own."))
        try:
            path = follow(source, folder, self._report)
            width, height = self._sizes.get(path) or self._measure(path)
        except BadInput as error:
            raise BadInput(in_file(Path(values.tidy(source)), error.messages[0])) from None
        return Stamp(
            source=str(path.absolute()),
            crop=(0, 0, width, height),
            at=(0.0, 0.0),
            across=(width, 0.0),
            down=(0.0, height),
            key=values.color(image.get("trans")),
        )

    def _measure(self, path: Path) -> tuple[int, int]:
        width, height = image_size(read_limited(path, limits.IMAGE_MEGABYTES))
        if self._pixels + width * height > limits.IMAGE_PIXELS:
            raise BadInput(
                Message(
                    "it is {width} by {height}, and the limit for a map is {n} million pixels.",
                    width=width,
                    height=height,
                    n=limits.IMAGE_PIXELS // 10**6,
                )
            )
        self._pixels += width * height
        self._sizes[path] = width, height
        return width, height


def image_size(data: bytes) -> tuple[int, int]:
    try:
        width, height = _declared_size(data)
    except struct.error:
        width = height = 0
    if width <= 0 or height <= 0:
        raise BadInput(Message("this is not a PNG, JPEG, WebP, GIF or BMP image."))
    return width, height


def _declared_size(data: bytes) -> tuple[int, ...]:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"GIF8"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM"):
        return tuple(
            map(abs, struct.unpack_from("<HH" if data[14:15] == b"\x0c" else "<ii", data, 18))
        )
    if data.startswith(b"\xff\xd8"):
        return _jpeg_size(data)
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _webp_size(data)
    return 0, 0


def _jpeg_size(data: bytes) -> tuple[int, ...]:
    at = 2
    while True:
        lead, marker, size = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            return 0, 0
        if marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", data, at + 5)[::-1]
        at += 1 if marker == 0xFF else 2 + size


def _webp_size(data: bytes) -> tuple[int, ...]:
    if data[12:16] == b"VP8X":
        return tuple(int.from_bytes(data[at : at + 3], "little") + 1 for at in (24, 27))
    if data[12:16] == b"VP8L":
        (bits,) = struct.unpack_from("<I", data, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
