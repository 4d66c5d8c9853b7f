"""The card that says what is different in this game."""

from collections.abc import Callable
from functools import partial

from powergrid.rules import TRUST, Table
from powergrid.rules.catalogue import Sentence
from powergrid.ui.board import markers, signs
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.dialog import BUTTON_HEIGHT, Dialog
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.kit.widgets.buttons import button, hotkey
from powergrid.ui.kit.widgets.page import BAR, Strip, draw_page
from powergrid.ui.kit.widgets.scroll import Scroll
from powergrid.ui.pieces.tokens import piece
from powergrid.ui.shell import Screen, Shell
from powergrid.wording.cities import ordinary_site
from powergrid.wording.differences import headlines, is_abridged, serious_note, topic_name
from powergrid.wording.language import _, say
from powergrid.wording.names import map_title

_WIDTH, _TALLEST = 720, 480
_LABEL = 124
_TEXT = theme.TextStyle(16)
_KEYS_ABREAST, _KEY_HEIGHT = 3, 30


class Briefing(Dialog, Screen):
    def __init__(self, app: Shell, table: Table, serious: bool) -> None:
        super().__init__(app)
        self._table, self._serious = table, serious
        self._scroll = Scroll("card")

    def draw(self, canvas: Canvas) -> None:
        strips = self._strips(canvas)
        height = min(_TALLEST, sum(strip.height for strip in strips)) + 24
        title = _("{map}: what is different").format(map=map_title(self._table.area.board.title))
        body = self.frame(canvas, title, _WIDTH, height + BUTTON_HEIGHT + 12)
        foot, page = body.cut_bottom(BUTTON_HEIGHT, 12)
        canvas.plate(page, theme.PAPER, theme.PANEL_RADIUS, to=theme.SHADE)
        draw_page(canvas, page.inset(16, 12), strips, self._scroll)
        main, rest = foot.cut_right(170, 12)
        more, note = rest.cut_left(200, 12)
        button(
            canvas, Control("rules", more, self.app.go.rules), _("The rules (F1)"), icon="book-open"
        )
        if is_abridged(self._table.rules):
            text = _("They also list smaller changes to cards and fuel.")
            tall = len(canvas.wrap(text, theme.SMALL, note.w)) * canvas.leading(theme.SMALL)
            canvas.paragraph(text, Box.around(note.center, note.w, tall), theme.SMALL, theme.MUTED)
        self.main_button(canvas, main, _("Got it"), self.app.pop)
        hotkey(canvas, "d", self.app.pop)

    def _strips(self, canvas: Canvas) -> list[Strip]:
        rows = [(_label(line), say(line.text), line.house) for line in headlines(self._table.rules)]
        rows += [(_("Serious game"), serious_note(), True)] * self._serious
        width, strips = _WIDTH - 72 - BAR - _LABEL, []
        for i, (label, text, house) in enumerate(rows):
            height = len(canvas.wrap(text, _TEXT, width)) * canvas.leading(_TEXT) + 10
            shown = label if house or i == 0 or label != rows[i - 1][0] else ""
            strips.append(Strip(height, partial(_draw_row, canvas, shown, text, house, width)))
        keys = _map_keys(canvas, self._table)
        for first in range(0, len(keys), _KEYS_ABREAST):
            draw = partial(_draw_keys, canvas, keys[first : first + _KEYS_ABREAST], not first)
            strips.append(Strip(_KEY_HEIGHT + 4, draw))
        return strips


_Key = tuple[Callable[[Point], object], str]


def _label(line: Sentence) -> str:
    return _("House rule") if line.house else topic_name(line.topic)


def _draw_row(canvas: Canvas, label: str, text: str, house: bool, width: float, box: Box) -> None:
    _draw_label(canvas, Box(box.x, box.y + 5, _LABEL - 14, canvas.leading(_TEXT)), label, house)
    canvas.paragraph(text, Box(box.x + _LABEL, box.y + 5, width, box.h), _TEXT, theme.INK)


def _draw_label(canvas: Canvas, box: Box, label: str, house: bool = False) -> None:
    if label:
        canvas.plate(box, theme.WARNING if house else theme.INK, box.h / 2)
        canvas.text(label, box.center, theme.SMALL_BOLD, theme.PAPER, CENTER, box.w - 12)


def _draw_keys(canvas: Canvas, keys: list[_Key], first: bool, box: Box) -> None:
    label, rest = box.cut_left(_LABEL)
    _draw_label(canvas, Box(label.x, label.cy - 10, _LABEL - 14, 21), _("On the map") * first)
    for cell, (draw, text) in zip(rest.columns(_KEYS_ABREAST, 4), keys, strict=False):
        place = Box(cell.x, cell.cy - 13, 38, 26)
        canvas.plate(place, theme.RAISED, theme.CARD_RADIUS)
        draw(place.center)
        canvas.text(text, (cell.x + 44, cell.cy), theme.BODY, theme.INK, width=cell.w - 44)


def _map_keys(canvas: Canvas, table: Table) -> list[_Key]:
    """Each sign that is on the map, and what it means."""

    def sign(shown: signs.Sign, at: Point) -> None:
        canvas.stamp(signs.draw_sign, Box.around(at, shown.width, signs.SIZE), shown, zoom=1.2)

    sites, ordinary = table.area.sites, ordinary_site(table.area.board, table.area.land)
    found = dict.fromkeys(each for site in sites for each in signs.signs_of(site, ordinary))
    keys: list[_Key] = [(partial(sign, each), signs.meaning(each)) for each in found]
    if not all(table.area.room[0]):
        keys.append((lambda at: canvas.sprite("padlock", at, 15, markers.LOCK), _("Opens later")))
    if toll := max(site.toll for site in sites):
        keys.append(
            (lambda at: markers.draw_cost(canvas, at, toll, False, 1.1), _("A city’s toll"))
        )
    if table.trust:
        keys.append((lambda at: piece(canvas, TRUST, at, 20), _("The Trust")))
    return keys
