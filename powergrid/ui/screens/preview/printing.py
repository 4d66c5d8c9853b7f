"""A map as a picture to print: the whole board, with its title, regions and special rules."""

import io
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import pygame

from powergrid.maps.layout import Map
from powergrid.maps.starter import create
from powergrid.maps.summary import special_rules
from powergrid.ui.board.view import BoardView, Overlay
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.brush import opaque
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.wording.language import _, say, use_language
from powergrid.wording.names import map_title
from powergrid.wording.regions import region_name
from powergrid.workers import report

#: A4 at 300 dots to the inch, upright.
_PAGE, _DPI = (2480, 3508), 300
#: The page's short side in design pixels, at least. A large board takes more, for smaller cities.
_SHORT_SIDE, _MOST_SHORT_SIDE = 760, 2000
_MARGIN, _LINE = 26, 18
_FINE_PRINT = theme.TextStyle(9)
_FEW_RULES, _RULE_WIDTH = 8, 230
#: The signature and the header chunk of a PNG.
_PNG_HEAD = 33


class Printout(NamedTuple):
    map: Map
    author: str = ""
    credits: str = ""


def export_picture(page: Printout, language: str, path: Path) -> Path:
    """Slow, and not for the window's process, whose caches it would fill."""
    use_language(language)
    layout = page.map.layout
    short, long = sorted(side / layout.unit for side in (layout.width, layout.height))
    needed = max(_SHORT_SIDE, short, long * _PAGE[0] / _PAGE[1])
    size = (_PAGE[1], _PAGE[0]) if layout.width > layout.height else _PAGE
    canvas = Canvas(opaque(size), _PAGE[0] / min(needed, _MOST_SHORT_SIDE))
    report(0.2)
    draw_page(canvas, page)
    report(0.7)
    png = io.BytesIO()
    pygame.image.save(canvas.surface, png, "png")
    report(0.95)
    create(path, _with_resolution(png.getvalue()))
    return path


def draw_page(canvas: Canvas, page: Printout) -> None:
    map_, author, credits = page
    canvas.fill(canvas.box, theme.WHITE)
    head, body = canvas.box.inset(_MARGIN).cut_top(26, 8)
    by = _("By {author}").format(author=author) if author else ""
    end = canvas.text(by, (head.right, head.cy), theme.BODY, theme.INK, RIGHT, head.w / 2).x
    title = map_title(map_.board.title).upper()
    canvas.text(title, (head.x, head.cy), theme.TITLE, theme.INK, width=end - head.x - 12)
    if credits:
        foot, body = body.cut_bottom(12, 4)
        canvas.text(credits, (foot.x, foot.cy), _FINE_PRINT, theme.SOFT_INK, width=foot.w)
    body = _draw_rules(canvas, body, [say(rule) for rule in special_rules(map_)])
    room, layout = _draw_legend(canvas, body, map_), map_.layout
    fit = min(room.w / layout.width, room.h / layout.height)
    frame = Box.around(room.center, layout.width * fit, layout.height * fit)
    with canvas.clipped(frame):
        everything = Overlay(frozenset(map_.board.regions), step=3)
        BoardView(map_, patient=True).draw(canvas, frame, everything)


def _draw_rules(canvas: Canvas, box: Box, rules: list[str]) -> Box:
    """In columns at the foot of the box, of which they take half at most. Returns the rest."""
    style = theme.SMALL if len(rules) <= _FEW_RULES else _FINE_PRINT
    columns, pitch = box.columns(int(box.w // _RULE_WIDTH), 12), canvas.leading(style)
    lines = [line for rule in rules for line in canvas.wrap(f"• {rule}", style, columns[0].w)]
    rows = min(-(-len(lines) // len(columns)), int(box.h / 2 / pitch))
    foot, rest = box.cut_bottom(rows * pitch)
    places = ((column.x, foot.y + (n + 0.5) * pitch) for column in columns for n in range(rows))
    for at, line in zip(places, lines, strict=False):
        canvas.text(line, at, style, theme.INK)
    return rest


def _draw_legend(canvas: Canvas, box: Box, map_: Map) -> Box:
    """At the foot of the box. Returns the room above it."""
    regions, across = map_.board.regions, int(box.w // 116)
    rows = -(-len(regions) // across)
    legend, rest = box.cut_bottom(rows * _LINE + 4, 6)
    cells = (cell for row in legend.rows(rows) for cell in row.columns(across))
    for cell, region in zip(cells, regions, strict=False):
        color = map_.layout.regions[region].color
        canvas.plate(Box(cell.x, cell.cy - 6, 12, 12), color, 3, theme.INK)
        at = cell.x + 18, cell.cy
        canvas.text(region_name(region), at, theme.SMALL, theme.INK, width=cell.w - 24)
    return rest


def _with_resolution(png: bytes) -> bytes:
    """So that it prints at the size of the page. pygame does not write this chunk."""
    per_metre = round(_DPI / 0.0254)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:_PNG_HEAD] + framed + png[_PNG_HEAD:]
