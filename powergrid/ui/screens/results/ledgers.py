"""What each player bought and built, and what each plant and city cost."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from math import ceil

from powergrid.history.statistics import CityBuilt, PlantBought
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import money, player_house, short_name
from powergrid.ui.screens.results.ending import Ending
from powergrid.ui.screens.results.standings import HOUSES, LINKS, draw_key
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase, strong

_CAP = 88
#: With more rounds of buying than this, a player's plants close up; with more plants, they wrap.
_MOST_COLUMNS = 14
_WIDEST_CARD, _WIDEST_BAR = 88, 44
#: With its price. In less room only a card's foot is drawn.
_LOWEST_CARD = 50
_ROUND = theme.TextStyle(11, "SemiBold", condensed=True, fixed=True)


class Ledger(ABC):
    """A panel with a row for each player, in the order of the ranking."""

    def __init__(self, box: Box, ending: Ending, headroom: float = 0) -> None:
        self.box, self._ending = box, ending
        self._head, body = box.inset(theme.PADDING, 6).cut_top(22, 2 + headroom)
        rows = body.cut_bottom(4)[1].rows(len(ending.result.ranking), 4)
        self._rows = dict(zip(ending.result.ranking, rows, strict=True))

    def draw(self, canvas: Canvas) -> None:
        panel(canvas, self.box)
        self._draw_head(canvas)
        for seat, row in self._rows.items():
            color, r = self._ending.color(seat), theme.CARD_RADIUS
            cap, tint = (
                row._replace(w=_CAP),
                theme.mix(theme.WELL, theme.PLAYER_COLORS[color], 0.16),
            )
            canvas.plate(row, theme.WELL, r)
            canvas.plate(cap, tint, (r, 0, 0, r))
            player_house(canvas, color, (cap.cx, cap.cy - 22), 24)
            name = short_name(canvas, self._ending.name(seat), theme.BODY_BOLD, _CAP - 8)
            canvas.text(name, (cap.cx, cap.cy + 2), theme.BODY_BOLD, align=CENTER, width=_CAP - 8)
            self._draw_row(canvas, seat, Box.around((cap.cx, cap.cy + 22), _CAP - 6, 16))

    def _room(self, seat: int) -> Box:
        return self._rows[seat].cut_left(_CAP)[1].inset(6, 5)

    @abstractmethod
    def controls(self) -> Iterator[Control]: ...

    @abstractmethod
    def _draw_head(self, canvas: Canvas) -> None: ...

    @abstractmethod
    def _draw_row(self, canvas: Canvas, seat: int, summary: Box) -> None: ...


class PlantLedger(Ledger):
    """A column for each round in which a plant was sold."""

    def __init__(self, box: Box, ending: Ending) -> None:
        rounds = sorted({bought.round for account in ending.accounts for bought in account.plants})
        self._rounds = rounds if len(rounds) <= _MOST_COLUMNS else []
        super().__init__(box, ending, 14 * bool(self._rounds))

    def controls(self) -> Iterator[Control]:
        for seat in self._rows:
            for bought, cell in self._cells(seat):
                yield Control(f"bought:{bought.plant}", cell, tip=partial(self._tip, seat, bought))

    def _cells(self, seat: int) -> list[tuple[PlantBought, Box]]:
        plants, room = self._ending.accounts[seat].plants, self._room(seat)
        if self._rounds:
            columns = dict(zip(self._rounds, room.columns(len(self._rounds), 3), strict=True))
            cells = [columns[bought.round] for bought in plants]
        else:
            most = max(len(account.plants) for account in self._ending.accounts)
            across = most if most <= _MOST_COLUMNS else max(_MOST_COLUMNS, ceil(most / 2))
            lines = room.rows(1 + (len(plants) > across), 1)
            cells = [cell for line in lines for cell in line.columns(across, 3)]
        width = min(_WIDEST_CARD, cells[0].w) if cells else 0
        fitted = (Box.around(cell.center, width, min(cell.h, width * 1.1 + 20)) for cell in cells)
        return list(zip(plants, fitted, strict=False))

    def _draw_head(self, canvas: Canvas) -> None:
        head = self._head
        end = canvas.text(
            _("Plants and their prices"), (head.x, head.cy), theme.HEADING, theme.BRASS
        )
        note, room = _("The dim ones were scrapped."), head.right - end.right - 12
        canvas.text(note, (head.right, head.cy), theme.SMALL, theme.MUTED, RIGHT, room)
        if self._rounds:
            top = self._room(self._ending.result.ranking[0])
            canvas.text(_("Round"), (head.x + _CAP / 2, top.y - 13), _ROUND, theme.MUTED, CENTER)
            for number, cell in zip(self._rounds, top.columns(len(self._rounds), 3), strict=True):
                canvas.text(number, (cell.cx, top.y - 13), _ROUND, theme.MUTED, CENTER)

    def _draw_row(self, canvas: Canvas, seat: int, summary: Box) -> None:
        table = self._ending.table
        _draw_sum(canvas, summary, self._ending.accounts[seat].spent["plants"])
        for bought, cell in self._cells(seat):
            low = cell.h < _LOWEST_CARD
            tag, face = cell.cut_bottom(13 if low else 18, 1)
            card, kept = table.rules.cards[bought.plant], bought.plant in table.plants[seat]
            (cards.card_foot if low else cards.card)(canvas, card, face)
            if not kept:
                canvas.plate(face, theme.WELL, theme.CARD_RADIUS - 1, alpha=125)
            width = canvas.measure(str(bought.price), theme.PRICE) + 14
            canvas.sprite("coin", (tag.cx - width / 2 + 6, tag.cy + 1), 12)
            canvas.text(
                bought.price, (tag.cx - width / 2 + 14, tag.cy + 1), theme.PRICE, theme.MONEY
            )

    def _tip(self, seat: int, bought: PlantBought) -> list[str | Phrase]:
        table = self._ending.table
        text = _("Bought in round {round} for {price}.")
        if bought.plant not in table.plants[seat]:
            text = _("Bought in round {round} for {price}, and scrapped later.")
        paid = phrase(text, round=bought.round, price=bought.price)
        return [*cards.card_tip(table.rules, bought.plant), paid]


class CityLedger(Ledger):
    """A bar for each city, in the order of building: its house, and on that its links."""

    def controls(self) -> Iterator[Control]:
        for seat in self._rows:
            for built, cell in self._cells(seat):
                yield Control(f"built:{seat}:{built.city}", cell, tip=partial(_city_tip, built))

    def _cells(self, seat: int) -> list[tuple[CityBuilt, Box]]:
        most, room = max(len(account.built) for account in self._ending.accounts), self._room(seat)
        cells = room._replace(w=min(room.w, most * _WIDEST_BAR)).columns(most)
        return list(zip(self._ending.accounts[seat].built, cells, strict=False))

    def _draw_head(self, canvas: Canvas) -> None:
        head = self._head
        title = _("What each city cost, round by round")
        end = canvas.text(title, (head.x, head.cy), theme.HEADING, theme.BRASS).right
        draw_key(canvas, head, {_("house"): HOUSES, _("links"): LINKS}, end - head.x)

    def _draw_row(self, canvas: Canvas, seat: int, summary: Box) -> None:
        cells, accounts = self._cells(seat), self._ending.accounts
        if not cells:
            return
        mean = round(sum(built.price for built, _cell in cells) / len(cells))
        words = phrase(_("{n} per city"), n=mean)
        canvas.text(words, summary.center, theme.BODY, theme.MONEY, CENTER, summary.w)
        dearest = max(1, *(built.price for account in accounts for built in account.built))
        for built, cell in cells:
            _draw_bar(canvas, cell.cut_bottom(15)[1], built, dearest)
        for number, group in groupby(cells, lambda each: each[0].round):
            boxes = [cell for _built, cell in group]
            x, y, width = boxes[0].x + 2, boxes[0].bottom - 12, sum(box.w for box in boxes) - 4
            canvas.rule(x, y, width, 0, theme.RIM)
            if width >= 10:
                canvas.text(number, (x + width / 2, y + 8), _ROUND, theme.MUTED, CENTER)


def _draw_sum(canvas: Canvas, box: Box, amount: int) -> None:
    money(canvas, amount, (box.cx + (canvas.measure(str(amount), theme.AMOUNT) + 17) / 2, box.cy))


def _draw_bar(canvas: Canvas, box: Box, built: CityBuilt, dearest: int) -> None:
    unit, bar = (box.h - 15) / dearest, box.inset(min(2, box.w / 8), 0)
    whole = bar.cut_bottom(built.price * unit)[0]
    canvas.fill(whole, LINKS)
    canvas.fill(bar.cut_bottom(built.house * unit)[0], HOUSES)
    style = theme.figure(14 if box.w > 24 else 11)
    if canvas.measure(str(built.price), style) < box.w:
        canvas.text(built.price, (box.cx, whole.y - 8), style, align=CENTER)


def _city_tip(built: CityBuilt) -> list[str | Phrase]:
    text = _("Round {round}: links {links} + house {house} = {n}")
    sum_ = phrase(text, round=built.round, links=built.links, house=built.house, n=built.price)
    return [(strong(built.city),), sum_]
