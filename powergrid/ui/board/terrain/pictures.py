"""A map maker's own images, tiles and text."""

import math
import threading
from pathlib import Path

import pygame
from msgspec.structs import replace

from powergrid import folders
from powergrid.maps import limits
from powergrid.maps.geometry import Bounds, turned
from powergrid.maps.layout import Caption, Mosaic, Point, Stamp
from powergrid.maps.tiled.archive import read_file
from powergrid.maps.tiled.decoding import decode_image, image_size
from powergrid.message import BadInput
from powergrid.ui.board.terrain.sheet import TerrainSheet, blit, breathe, fill, mix

#: A stamp up to this many pixels across is scaled whole, once for all its cells.
_SMALL = 400
#: A repeated image smaller than this on screen is first set side by side with itself.
_LEAST_REPEAT = 32
_LARGEST_TYPE = 240
_TEXT_PIXELS = 3_000_000
_PALE = "#F5EFE0"


class Album:
    """A map's images, decoded when first drawn. One that has gone or is damaged is left out."""

    def __init__(self) -> None:
        self._images: dict[tuple[str, str | None], pygame.Surface | None] = {}

    def piece(self, stamp: Stamp) -> pygame.Surface | None:
        if (stamp.source, stamp.key) not in self._images:
            self._images[stamp.source, stamp.key] = _decode(Path(stamp.source), stamp.key)
        image = self._images[stamp.source, stamp.key]
        return (
            image.subsurface(stamp.crop)
            if image and image.get_rect().contains(stamp.crop)
            else None
        )


def _decode(path: Path, key: str | None) -> pygame.Surface | None:
    try:
        data = read_file(path, limits.IMAGE_MEGABYTES)
        if (
            math.prod(image_size(data)) > limits.IMAGE_PIXELS
        ):  # it may have changed since it was checked
            return None
        raw = decode_image(data)
    except BadInput:
        return None
    image = pygame.Surface(raw.size, pygame.SRCALPHA)
    blit(image, raw, (0, 0), pixels=40_000)
    if key:
        pygame.transform.threshold(image, image, key, set_color=(0, 0, 0, 0), inverse_set=True)
    return image


def paint_mosaic(canvas: TerrainSheet, mosaic: Mosaic, album: Album) -> None:
    wash = pygame.Color(mosaic.tint or "white")
    wash.a = round(255 * mosaic.opacity)
    pieces = [album.piece(stamp) for stamp in mosaic.stamps]
    if any(mosaic.repeats) and pieces[0]:
        mosaic, pieces[0] = _repeated(canvas, mosaic, pieces[0])
    boxes = [_box(stamp.at, stamp.across, stamp.down) for stamp in mosaic.stamps]
    ready: dict[tuple[int, tuple[int, int]], pygame.Surface] = {}
    view = canvas.view
    for count, (i, x, y) in enumerate(mosaic.cells):
        if count % 150 == 0:
            breathe()
        x, y, box, piece, stamp = (
            x + mosaic.at[0],
            y + mosaic.at[1],
            boxes[i],
            pieces[i],
            mosaic.stamps[i],
        )
        box = Bounds(box.left + x, box.top + y, box.right + x, box.bottom + y)
        if piece is None or not box.meets(view):
            continue
        # Each edge is rounded by itself, so that neighbouring tiles meet exactly.
        left, top, right, bottom = map(round, canvas.to_pixels(box[:2]) + canvas.to_pixels(box[2:]))
        size = right - left, bottom - top
        if max(size) > _SMALL or not _is_upright(stamp.across):
            _paint(
                canvas, piece, (stamp.at[0] + x, stamp.at[1] + y), stamp.across, stamp.down, wash
            )
        elif min(size) > 0:
            if (i, size) not in ready:
                ready[i, size] = _upright(piece, stamp.across, stamp.down, size, wash)
            canvas.surface.blit(ready[i, size], (left, top))


def _repeated(
    canvas: TerrainSheet, mosaic: Mosaic, piece: pygame.Surface
) -> tuple[Mosaic, pygame.Surface]:
    """With a cell for each repeat that is in view."""
    starts, steps = [[0.0], [0.0]], list(piece.size)
    for axis in (axis for axis in (0, 1) if mosaic.repeats[axis]):
        times = math.ceil(_LEAST_REPEAT / (steps[axis] * canvas.zoom))
        piece, steps[axis] = _side_by_side(piece, axis, times), steps[axis] * times
        first, last = ((canvas.view[i] - mosaic.at[axis]) / steps[axis] for i in (axis, axis + 2))
        starts[axis] = [i * steps[axis] for i in range(math.floor(first), math.ceil(last))]
    stamp = replace(mosaic.stamps[0], across=(steps[0], 0), down=(0, steps[1]))
    cells = tuple((0, x, y) for y in starts[1] for x in starts[0])
    return replace(mosaic, stamps=(stamp,), cells=cells), piece


def _side_by_side(piece: pygame.Surface, axis: int, times: int) -> pygame.Surface:
    """Where a copy comes to less than a pixel, fewer of them look the same."""
    if times == 1:
        return piece
    size, times = list(piece.size), min(times, 2 * _LEAST_REPEAT)
    size[axis] = min(size[axis], _LEAST_REPEAT)
    one, step = pygame.transform.smoothscale(piece, size), size[axis]
    size[axis] *= times
    row = pygame.Surface(size, pygame.SRCALPHA)
    row.fblits([(one, (0, i * step) if axis else (i * step, 0)) for i in range(times)])
    return row


def _paint(
    canvas: TerrainSheet,
    image: pygame.Surface,
    at: Point,
    across: Point,
    down: Point,
    wash: pygame.Color,
) -> None:
    """An image with these edges on the map. Only the part in view is scaled."""
    u, v = pygame.Vector2(across) / image.width, pygame.Vector2(down) / image.height
    if (
        not 1e-4
        < min(u.length(), v.length()) * canvas.zoom
        <= max(u.length(), v.length()) * canvas.zoom
        < _SMALL
    ):
        return
    offsets = [pygame.Vector2(corner) - at for corner in canvas.view.corners]
    seen = Bounds.around((o.dot(u) / u.dot(u), o.dot(v) / v.dot(v)) for o in offsets).grown(1)
    left, top = max(0, math.floor(seen.left)), max(0, math.floor(seen.top))
    right, bottom = (
        min(image.width, math.ceil(seen.right)),
        min(image.height, math.ceil(seen.bottom)),
    )
    if left >= right or top >= bottom:
        return
    piece = image.subsurface(left, top, right - left, bottom - top)
    corner = canvas.to_pixels((at[0] + u.x * left + v.x * top, at[1] + u.y * left + v.y * top))
    u, v = u * piece.width * canvas.zoom, v * piece.height * canvas.zoom
    box = _box(corner, (u.x, u.y), (v.x, v.y))
    if _is_upright(across):
        left, top, right, bottom = map(round, box)
        if left < right and top < bottom:
            blit(
                canvas.surface,
                _upright(piece, across, down, (right - left, bottom - top), wash),
                (left, top),
            )
        return
    size = max(1, round(u.length())), max(1, round(v.length()))
    piece = _upright(piece, (1, 0), (0, u.cross(v)), size, wash)
    piece = pygame.transform.rotozoom(piece, -math.degrees(math.atan2(u.y, u.x)), 1)
    blit(canvas.surface, piece, piece.get_rect(center=box.centre).topleft)


def _box(at: Point, across: Point, down: Point) -> Bounds:
    shares = ((0, 0), (0, 1), (1, 0), (1, 1))
    return Bounds.around(
        (at[0] + across[0] * a + down[0] * d, at[1] + across[1] * a + down[1] * d)
        for a, d in shares
    )


def _is_upright(across: Point) -> bool:
    return min(map(abs, across)) < 1e-6


def _upright(
    image: pygame.Surface, across: Point, down: Point, size: tuple[int, int], wash: pygame.Color
) -> pygame.Surface:
    """Scaled, flipped and turned by right angles so that its edges run these ways."""
    if abs(across[1]) > abs(across[0]):
        image = pygame.transform.rotate(pygame.transform.smoothscale(image, size[::-1]), 90)
        flips = down[0] < 0, across[1] > 0
    else:
        image = pygame.transform.smoothscale(image, size)
        flips = across[0] < 0, down[1] < 0
    if any(flips):
        image = pygame.transform.flip(image, *flips)
    if wash != pygame.Color("white"):
        fill(image, wash, pygame.BLEND_RGBA_MULT)
    return image


class _Typesetter:
    """One font for all sizes, as opening fonts in two threads at once is not safe."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._font: pygame.font.Font | None = None

    def render(self, caption: Caption, size: int, color: pygame.Color) -> pygame.Surface:
        with self._lock:
            font = self._at(size)
            font.bold, font.italic = caption.bold, caption.italic
            font.align = (pygame.FONT_LEFT, pygame.FONT_CENTER, pygame.FONT_RIGHT)[
                round(2 * caption.align[0])
            ]
            width = (
                max(2 * size, round(caption.box[0] * size / caption.size)) if caption.wrap else 0
            )
            longest = max(font.size(line)[0] for line in caption.text.split("\n")) + size // 4
            return font.render(caption.text, True, color, None, min(width or longest, longest))

    def _at(self, size: int) -> pygame.font.Font:
        if self._font:
            try:
                self._font.point_size = size
            except pygame.error:  # pygame has been shut down since
                self._font = None
        if self._font is None:
            pygame.font.init()
            self._font = pygame.font.Font(folders.ASSETS / "fonts" / "Inter-Medium.ttf", size)
        return self._font


_typesetter = _Typesetter()


def paint_caption(canvas: TerrainSheet, caption: Caption, on_dark: bool) -> None:
    """Tiled's default is black, which is made pale unless the map has a picture of its own."""
    lines = caption.text.split("\n")
    letters = len(lines) * max(map(len, lines))
    pixels = caption.size * canvas.zoom
    if pixels < 2 or not caption.text.strip():
        return
    color = pygame.Color(caption.color)
    if on_dark and max(color[:3]) < 0x50:
        color = mix(color, _PALE, 0.75)
    size = max(4, round(min(2 * pixels, _LARGEST_TYPE, math.sqrt(_TEXT_PIXELS / letters))))
    try:
        image = _typesetter.render(caption, size, color)
    except pygame.error:  # nothing in it has any width
        return
    if not (image.width and image.height):
        return
    width, height = (side * caption.size / size for side in image.size)
    inset = (
        (caption.box[0] - width) * caption.align[0],
        (caption.box[1] - height) * caption.align[1],
    )
    (x, y), across, down = (turned(v, caption.rotation) for v in (inset, (width, 0), (0, height)))
    wash = pygame.Color(255, 255, 255, round(255 * caption.opacity))
    _paint(canvas, image, (caption.at[0] + x, caption.at[1] + y), across, down, wash)
    breathe()
