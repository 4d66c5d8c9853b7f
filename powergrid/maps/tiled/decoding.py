"""From the bytes of an image file to its size and its pixels."""

import io
import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import imagesize

from powergrid.message import BadInput

if TYPE_CHECKING:
    from pygame import Surface

JPEG = b"\xff\xd8"
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"
_SVG_TAG = re.compile(rb"<svg\s[^>]{0,8000}>")
_VIEW_BOX = re.compile(rb"viewBox=.\s*[-\d.]+[\s,]+[-\d.]+[\s,]+(\d{1,9})[\d.]*[\s,]+(\d{1,9})")
_NOT_DRAWN = re.compile(rb"<(text|image|use|pattern|mask|clipPath|filter)[\s>]")


def image_size(data: bytes) -> tuple[int, int]:
    """From the header, so that an oversized image is never decoded."""
    tag = svg_tag(data)
    width, height = imagesize.get(io.BytesIO(tag or data), exif_rotation=False)
    if tag and width <= 0 and (box := _VIEW_BOX.search(tag)):
        width, height = int(box[1]), int(box[2])
    if not (1 <= width < 2**32 and 1 <= height < 2**32) or (data[:1] == b"<" and not tag):
        raise BadInput("this is not a PNG, JPEG, WebP, GIF, BMP or SVG image.")
    return round(width), round(height)


def svg_tag(data: bytes) -> bytes | None:
    """The tag that opens an SVG drawing, if this is one."""
    found = _SVG_TAG.search(data, 0, 20_000) if b"<" in data[:4] else None
    return found[0] if found else None


def left_out_of(data: bytes) -> list[str]:
    """The kinds of SVG element in an image that the game cannot draw."""
    return sorted({tag.decode() for tag in _NOT_DRAWN.findall(data)}) if svg_tag(data) else []


def decode_image(data: bytes) -> "Surface":
    """At `image_size`, which the caller has found to be within the limit."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame  # slow to import, and a map without pictures can do without it

    size, damaged = image_size(data), BadInput("the image is damaged or cut off.")
    if data.startswith(JPEG) and _JPEG_END not in list(jpeg_segments(data))[-1]:
        raise damaged  # the decoder would fill the rest with grey
    try:
        if tag := svg_tag(data):
            drawing = pygame.image.load_sized_svg(io.BytesIO(data[data.index(tag) :]), size)
            return pygame.transform.smoothscale(drawing, size)
        image = pygame.image.load(io.BytesIO(data))
    except pygame.error:
        raise damaged from None
    if image.size != size:
        raise damaged
    if data.startswith(JPEG) and image.get_masks()[3]:
        # A JPEG has no alpha: these are the four inks, inverted, in the order of the bytes.
        inks = pygame.image.frombytes(pygame.image.tobytes(image, "BGRA"), size, "RGBA")
        image = pygame.Surface(size, 0, 32)
        image.blit(inks)  # over black, which adds the black ink
    return image


def jpeg_segments(data: bytes) -> Iterator[bytes]:
    """Each with its marker. The last is the picture itself, to the end of the file."""
    at = len(JPEG)
    while data[at : at + 1] == b"\xff" and data[at : at + 2] != _JPEG_SCAN:
        padded = data[at + 1 : at + 2] == b"\xff"
        end = at + (1 if padded else 2 + int.from_bytes(data[at + 2 : at + 4], "big"))
        yield data[at:end]
        at = end
    yield data[at:]
