"""The maps to choose from, each with a thumbnail or with what is wrong with it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from textwrap import shorten

import pygame
from pygame import Surface

from powergrid.maps.catalogue import Entry, find_map, inspect_entry, list_maps, load_map
from powergrid.maps.layout import Map
from powergrid.message import BadInput, Message
from powergrid.text import plain
from powergrid.ui.board.camera import Camera
from powergrid.ui.board.ground import painter
from powergrid.ui.board.terrain.painter import paint_terrain
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import icon_button
from powergrid.wording.language import _, say
from powergrid.wording.names import map_title

_TILE, _GAP, _ARROW = 124, 8, 26
_LONGEST_ABOUT = 300
_PICTURE = Box(0, 0, _TILE - 8, 66)


@dataclass
class Item:
    entry: Entry
    map: Map | None = None
    faults: list[Message] = field(default_factory=list)
    #: With the scale that it was painted at.
    picture: tuple[float, Surface] | None = None
    #: What a user's map says about itself, and its warnings.
    author: str = ""
    description: str = ""
    warnings: list[Message] = field(default_factory=list)

    def load(self) -> Map | None:
        """A user's map is read afresh, as it may have been edited meanwhile."""
        if self.entry.bundled:
            self.map = load_map(self.entry.name)
        else:
            report = inspect_entry(self.entry)
            self.faults = [fault.message for fault in report.faults]
            self.warnings = [warning.message for warning in report.warnings]
            self.author, self.description = report.author, report.description
            if report.map != self.map:
                self.map, self.picture = report.map, None
        return self.map


class Shelf:
    def __init__(self) -> None:
        self.items = [Item(entry) for entry in list_maps()]
        self._first = 0
        self._job: Future[None] | None = None

    def find(self, name: str) -> Item | None:
        """By its name or its path. A map from elsewhere is put on the shelf."""
        try:
            entry = find_map(name)
        except BadInput:
            return None
        known = [item for item in self.items if item.entry.path.absolute() == entry.path.absolute()]
        self.items += [] if known else [Item(entry)]
        return known[0] if known else self.items[-1]

    def reveal(self, item: Item) -> None:
        self._first = max(0, self.items.index(item) - 3)

    def update(self, scale: float, patient: bool) -> bool:
        """Have a thread load and paint the maps in view; return whether one became ready."""
        if self._job is None:
            near = self.items[max(0, self._first - 8) : self._first + 12]
            due = [i for i in near if not i.faults and (i.picture is None or i.picture[0] != scale)]
            self._job = painter().submit(_prepare, due[0], scale) if due else None
        if self._job is None or not (patient or self._job.done()):
            return False
        job, self._job = self._job, None
        job.result()
        return True

    def draw(self, canvas: Canvas, box: Box, chosen: Map, choose: Callable[[Item], object]) -> None:
        room = int((box.w + _GAP) // (_TILE + _GAP))
        if len(self.items) > room:
            room = int((box.w - 2 * _ARROW - _GAP) // (_TILE + _GAP))
        first = max(0, min(self._first, len(self.items) - room))
        if len(self.items) > room:
            for step, x, icon in (
                (-room, box.x, "caret-left"),
                (room, box.right - _ARROW, "caret-right"),
            ):
                more = first > 0 if step < 0 else first + room < len(self.items)
                turn = partial(setattr, self, "_first", max(0, first + step))
                control = Control(f"maps:{icon}", Box(x, box.cy - _ARROW / 2, _ARROW, _ARROW), turn)
                control.off = None if more else _("There are no more maps this way.")
                icon_button(canvas, control, icon)
            box = box.inset(_ARROW + _GAP, 0)
        for i, item in enumerate(self.items[first : first + room]):
            tile = Box(box.x + i * (_TILE + _GAP), box.y, _TILE, box.h)
            _draw_tile(canvas, tile, item, item.map is chosen, partial(choose, item))
            if not item.entry.bundled:
                _draw_file_name(canvas, tile, self._file_name(item))

    def _file_name(self, item: Item) -> str:
        """A copy has its original's title, so the file tells them apart; or else its folder."""
        path = item.entry.path.absolute()
        twins = [i for i in self.items if not i.entry.bundled and i.entry.path.name == path.name]
        return path.name if len(twins) == 1 else f"{path.parent.name}/{path.name}"


def _draw_file_name(canvas: Canvas, tile: Box, name: str) -> None:
    strip = _PICTURE.moved(tile.x + 4, tile.y + 4).cut_bottom(17)[0]
    canvas.fill(strip, theme.PANEL)
    canvas.text(name, strip.center, theme.SMALL, theme.TEXT, CENTER, strip.w - 6)


def _about(item: Item, title: str) -> list[str]:
    lines = [title]
    if item.author:
        lines.append(_("By {author}").format(author=plain(item.author)))
    if item.description:
        lines.append(shorten(item.description, _LONGEST_ABOUT, placeholder="…"))
    if not item.entry.bundled:
        lines.append(plain(str(item.entry.path.absolute()), None))
    return lines + [say(message) for message in (item.faults or item.warnings)[:3]]


def _draw_tile(
    canvas: Canvas, box: Box, item: Item, chosen: bool, choose: Callable[[], object]
) -> None:
    title = map_title(item.map.board.title) if item.map else item.entry.path.stem
    control = Control(f"map:{item.entry.name}", box, choose, partial(_about, item, title))
    look = canvas.add(control)
    edge = theme.PAPER if chosen else theme.MUTED if look.hover else theme.LINE
    canvas.plate(box, theme.PAPER if chosen else theme.WELL, theme.CARD_RADIUS, edge)
    frame = _PICTURE.moved(box.x + 4, box.y + 4)
    if item.faults:
        canvas.sprite("warning", frame.center, 34, theme.ALERT)
    elif item.picture and item.picture[0] == canvas.scale:
        canvas.blit(item.picture[1], canvas.px(frame).topleft)
    at = box.cx, (frame.bottom + box.bottom) / 2
    canvas.text(title, at, theme.BODY_BOLD, theme.INK if chosen else theme.TEXT, CENTER, box.w - 8)


def _prepare(item: Item, scale: float) -> None:
    map_ = item.map or item.load()
    if map_ is None:
        return
    lens = Camera(map_.layout).lens(_PICTURE)
    size = round(_PICTURE.w * scale), round(_PICTURE.h * scale)
    picture = paint_terrain(map_, map_.board.regions, size, lens.origin, lens.k * scale, scale / 4)
    for site in map_.layout.sites.values():
        x, y = lens.to_screen(site.at)
        pygame.draw.aacircle(picture, theme.PAPER, (x * scale, y * scale), scale)
    item.picture = scale, picture
