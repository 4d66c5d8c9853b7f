"""Takes out of an image what its editor noted there, which includes the paths of files."""

import re
from collections.abc import Iterator

from powergrid.maps.tiled.decoding import JPEG, jpeg_segments, svg_tag

_PNG = b"\x89PNG\r\n\x1a\n"
_PNG_NOTES = (b"tEXt", b"iTXt", b"zTXt", b"eXIf")
#: EXIF and XMP, Photoshop's own, and comments.
_JPEG_NOTES = (b"\xff\xe1", b"\xff\xed", b"\xff\xfe")
_WEBP_NOTES = (b"EXIF", b"XMP ")
_WEBP_NOTE_FLAGS = 0b1100
_SVG_NOTES = re.compile(
    rb"<!--.*?(?:-->|\Z)|<metadata\b[^>]*/>|<metadata\b.*?(?:</metadata>|\Z)"
    rb"""|\s(?:(?:inkscape|sodipodi):[\w-]+=|(?:xlink:)?href=(?!.#|.data:))(?:"[^"]*"|'[^']*')""",
    re.DOTALL,
)


def without_metadata(image: bytes) -> bytes:
    if image.startswith(_PNG):
        return _PNG + b"".join(c for c in _png_chunks(image) if c[4:8] not in _PNG_NOTES)
    if image.startswith(JPEG):
        return JPEG + b"".join(s for s in jpeg_segments(image) if s[:2] not in _JPEG_NOTES)
    if image[8:16] == b"WEBPVP8X":
        body = bytearray().join(c for c in _webp_chunks(image) if c[:4] not in _WEBP_NOTES)
        body[8] &= ~_WEBP_NOTE_FLAGS
        return b"RIFF" + (4 + len(body)).to_bytes(4, "little") + b"WEBP" + body
    return _SVG_NOTES.sub(b"", image) if svg_tag(image) else image


def _png_chunks(image: bytes) -> Iterator[bytes]:
    at = len(_PNG)
    while at < len(image):
        start, at = at, at + 12 + int.from_bytes(image[at : at + 4], "big")
        yield image[start:at]


def _webp_chunks(image: bytes) -> Iterator[bytes]:
    at = 12
    while at < len(image):
        size = int.from_bytes(image[at + 4 : at + 8], "little")
        start, at = at, at + 8 + size + size % 2
        yield image[start:at]
