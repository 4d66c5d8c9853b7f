"""All the maps, to search and to choose from."""

from collections.abc import Callable
from functools import partial
from random import Random

import pygame
from pygame import Surface

from powergrid import folders
from powergrid.text import excerpt, plain
from powergrid.ui.board.thumbnail import THUMBNAIL
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import button, hotkey
from powergrid.ui.kit.widgets.entries import Entries
from powergrid.ui.kit.widgets.prose import abridged
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.screens.setup.shelf import Item, Shelf
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.boards import map_size, players_and_editions, single_source_note
from powergrid.wording.language import _, ngettext, say

_CARD_WIDTH, _CARD_HEIGHT = 400, THUMBNAIL.h + 8
_GAP = 6
_LONGEST_QUERY = 60
_FOOT = theme.TextStyle(13, condensed=True)


class MapBrowser(Screen):
    """Typing always searches, and the arrows move a cursor over the maps that are found."""

    first_focus = "search"

    def __init__(
        self, app: Shell, shelf: Shelf, chosen: Item | None, choose: Callable[[Item], object]
    ) -> None:
        super().__init__(app)
        shelf.refresh()
        shelf.take_prepared()
        self.shelf, self._chosen, self._choose = shelf, chosen, choose
        self.found = list(shelf.items)
        self.cursor = self.found.index(chosen) if chosen in self.found else 0
        self._query = ""
        self._field = Entries(_LONGEST_QUERY)
        self._scroll = Scroll("maps")
        self._reveal()

    def update(self, seconds: float) -> bool:
        self.app.input.focus = self.app.input.focus or self.first_focus
        top = int(self._scroll.first) * self._grid()[0]
        arrived = self.shelf.update(self.found[top:], self.app.patient)
        if arrived and self._query:
            self.found += [i for i in self.shelf.search(self._query) if i not in self.found]
        return arrived

    def key(self, name: str) -> bool:
        columns, rows = self._grid()
        page, whole = columns * rows, len(self.found)
        steps = {"left": -1, "right": 1, "up": -columns, "down": columns}
        steps |= {"pageup": -page, "pagedown": page, "home": -whole, "end": whole}
        if name in steps:
            if name != "up" or self.cursor >= columns:
                self.cursor = max(0, min(whole - 1, self.cursor + steps[name]))
            self.app.input.focus = self.first_focus
            self._reveal()
        elif name == "escape" and self._query:
            self._field.end()
            self._search("")
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, theme.GROUND)
        head, cards, foot = _places(canvas.box)
        self._draw_head(canvas, head)
        columns, rows = self._grid()
        starts = range(0, len(self.found), columns)
        for row, start in self._scroll.rows(canvas, cards, starts, cards.h / rows):
            cells = row.inset(0, _GAP / 2).columns(columns, _GAP)
            for at, item in enumerate(self.found[start : start + columns], start):
                self._draw_card(canvas, cells[at - start], item, at == self.cursor)
        if self.found:
            hotkey(canvas, "enter", partial(self._choose, self.found[self.cursor]))
        else:
            text = _("No map has “{words}”.").format(words=self._query)
            canvas.text(text, cards.center, theme.PROSE, theme.MUTED, CENTER, cards.w)
        keys, own = foot.cut_left(foot.w * 0.4)
        text = _("Type to search, move with the arrows, choose with Enter.")
        canvas.text(text, (keys.x, keys.cy), theme.SMALL, theme.MUTED, width=keys.w)
        tip = _("Your own maps go in {folder}").format(folder=folders.user_maps())
        canvas.add(Control("own-maps", own, tip=tip, focusable=False))
        text = _("To play a map that you made in Tiled, drop its file on this window.")
        canvas.text(text, (own.right, own.cy), theme.SMALL, theme.MUTED, RIGHT, own.w)

    def _draw_head(self, canvas: Canvas, box: Box) -> None:
        back, box = box.cut_right(120, 8)
        lot, box = box.cut_right(170, 8)
        search, box = box.cut_right(320, 36)
        title = _("Maps").upper()
        end = canvas.text(title, (box.x + 4, box.cy), theme.BID, width=box.w / 2).right
        count = ngettext("{n} map", "{n} maps", len(self.found)).format(n=len(self.found))
        canvas.text(count, (end + 14, box.cy + 6), theme.PROSE, theme.MUTED)
        canvas.sprite("magnifying-glass", (search.x - 18, search.cy), 20, theme.BRASS)
        hint = _("A country, a city, a rule…")
        self._field.draw(canvas, Control("search", search), self._query, self._search, hint=hint)
        off = None if self._playable() else _("There is no map to pick from.")
        tip = _("One of the maps that are listed (Ctrl+R)")
        pick = Control("random", lot, self._pick, tip, off, keys=("ctrl+r",))
        button(canvas, pick, _("At random"), icon="shuffle")
        button(canvas, Control("back", back, self.app.pop, keys=("escape",)), _("Back"))

    def _draw_card(self, canvas: Canvas, box: Box, item: Item, at_cursor: bool) -> None:
        act, tip = partial(self._choose, item), partial(about, item)
        look = canvas.add(Control(f"map:{item.entry.name}", box, act, tip, focusable=False))
        edge = theme.AMBER if at_cursor else theme.MUTED if look.hover else theme.LINE
        face = theme.RAISED if at_cursor or look.hover else theme.PANEL
        canvas.plate(box, face, theme.CARD_RADIUS, edge, 2 if at_cursor else 1, theme.PANEL_LOW)
        frame = THUMBNAIL.moved(box.x + 4, box.cy - THUMBNAIL.h / 2)
        self._draw_picture(canvas, frame, item)
        title, text = Box(frame.right + 10, frame.y, box.w - frame.w - 22, frame.h).cut_top(24)
        if item is self._chosen:
            mark, title = title.cut_right(18, 4)
            canvas.sprite("check-circle", mark.center, 18, theme.PAPER)
        canvas.text(item.title, (title.x, title.cy), theme.NAME, width=title.w)
        foot, text = text.cut_bottom(18)
        abridged(canvas, item.line, text, theme.BODY, theme.ALERT if item.faults else theme.TEXT)
        if item.overview:
            games = players_and_editions(item.overview)
            canvas.text(games, (foot.x, foot.cy), _FOOT, theme.MUTED, width=foot.w)

    def _draw_picture(self, canvas: Canvas, frame: Box, item: Item) -> None:
        canvas.fill(frame, theme.WELL)
        if item.faults:
            canvas.sprite("warning", frame.center, 34, theme.ALERT)
        elif item.picture:
            canvas.stamp(_draw_scaled, frame, item.picture)
        else:
            canvas.sprite("map-trifold", frame.center, 34, theme.LINE)
        if not item.entry.bundled:
            _strip(canvas, frame.cut_bottom(17)[0], self.shelf.file_name(item), theme.TEXT)
        if item.overview and item.overview.single_source:
            strip = (frame.cut_bottom if item.entry.bundled else frame.cut_top)(17)[0]
            _strip(canvas, strip, _("Single source"), theme.MONEY)

    def _grid(self) -> tuple[int, int]:
        """The columns, and the rows in view."""
        w, h = (side / self.app.scale for side in self.app.surface.size)
        cards = _places(Box(0, 0, w, h))[1]
        return max(1, int(cards.w // _CARD_WIDTH)), max(1, int(cards.h // (_CARD_HEIGHT + _GAP)))

    def _reveal(self) -> None:
        columns, rows = self._grid()
        row = self.cursor // columns
        self._scroll.first = max(row - rows + 1, min(self._scroll.first, row))

    def _search(self, query: str) -> None:
        self._query, self.found, self.cursor = query, self.shelf.search(query), 0
        self._reveal()

    def _playable(self) -> list[Item]:
        return [item for item in self.found if item.overview]

    def _pick(self) -> None:
        playable = self._playable()
        self._choose(Random().choice([i for i in playable if i is not self._chosen] or playable))


def about(item: Item) -> list[str]:
    """A map's tooltip."""
    lines = [item.title]
    if overview := item.overview:
        if overview.author:
            lines.append(_("By {author}").format(author=plain(overview.author)))
        lines.append(excerpt(item.line))
        lines += [map_size(overview)] * bool(overview.description)
        lines += [single_source_note()] * overview.single_source
    if not item.entry.bundled:
        lines.append(plain(str(item.entry.path.absolute()), None))
    return lines + [say(message) for message in (item.faults or item.warnings)[:3]]


def _places(window: Box) -> tuple[Box, Box, Box]:
    head, rest = window.inset(theme.MARGIN).cut_top(40, 5)
    foot, cards = rest.cut_bottom(18, 3)
    return head, cards, foot


def _draw_scaled(canvas: Canvas, box: Box, picture: Surface) -> None:
    rect = canvas.px(box)
    canvas.blit(pygame.transform.smoothscale(picture, rect.size), rect.topleft)


def _strip(canvas: Canvas, box: Box, text: str, color: str) -> None:
    canvas.plate(box, theme.WELL, alpha=215)
    while len(text) > 2 and not canvas.fits(text, theme.SMALL, box.w - 6):
        middle = len(text) // 2  # a folder's start and a file's end tell the most
        text = text[: middle - 1] + "…" + text[middle + 1 :]
    canvas.text(text, box.center, theme.SMALL, color, CENTER, box.w - 6)
