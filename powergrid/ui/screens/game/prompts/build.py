"""Choosing cities."""

from functools import partial

from powergrid.advice import notices
from powergrid.advice.basket import Basket
from powergrid.advice.budget import Budget, after_building
from powergrid.planning import Leg
from powergrid.rules import Action, Build
from powergrid.rules.scoring import is_last_round
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.buttons import chip
from powergrid.ui.screens.game.prompts import parts, second_network
from powergrid.ui.screens.game.prompts.next_order import draw_next_order
from powergrid.ui.screens.game.prompts.prompt import Prompt, Quiet, Turn
from powergrid.wording.cities import leg_origin, leg_sum, ordinary_site
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import phrase, strong

_SHORTCUTS = 5
_TALL_ROW, _ROW, _LEAST_ROW = 40, 24, 17
_MOST_COLUMNS = 3
#: A narrower row shows only a city and its price.
_WIDE = 250


class BuildPrompt(Prompt):
    def __init__(self, turn: Turn) -> None:
        super().__init__(turn)
        self._empty = Basket(turn.basket.table, turn.seat)

    def task(self) -> str:
        return _("Choose cities")

    def action(self) -> Action:
        return self.turn.basket.move

    def label(self) -> str:
        basket = self.turn.basket
        if not basket:
            return _("Build nothing")
        text = ngettext("Build {n} city for {price}", "Build {n} cities for {price}", len(basket))
        return text.format(n=len(basket), price=basket.total)

    def quiet(self) -> Quiet:
        off = None if self.turn.basket or self.turn.basket.seeking else _("Nothing is chosen.")
        return Quiet(_("Clear"), "backspace", act=partial(self.turn.pick, self._empty), off=off)

    def price(self) -> int:
        return self.turn.basket.total

    def budget(self) -> Budget:
        return after_building(self.turn.basket)

    def notice(self) -> notices.TurnNotice | None:
        view = self.turn.view
        return notices.on_building(self.turn.basket, view.who, None not in view.money)

    def draft(self, action: Action) -> None:
        if isinstance(action, Build):
            table, seat = self._empty.table, self.turn.seat
            self.turn.pick(Basket(table, seat, action.cities, action.new_network))

    def draw(self, canvas: Canvas, box: Box) -> None:
        basket = self.turn.basket
        if self.turn.view.helps:
            shortcuts, box = box.cut_top(24, 6)
            self._draw_shortcuts(canvas, shortcuts)
            foot, box = box.cut_bottom(36, 4)
            self._draw_outlook(canvas, foot)
        if second_network.is_offered(self.turn):
            row, box = box.cut_top(22, 4)
            second_network.draw(canvas, row, self.turn)
        count = len(basket) + 1
        if count * _ROW <= box.h + 2:
            count = max(count, int((box.h + 2) / _TALL_ROW))  # spare rows suggest more cities
            height = min(_TALL_ROW, (box.h + 2) / count)
            cells = box._replace(h=count * height - 2).rows(count, 2)
        else:
            rows = int((box.h + 1) / _LEAST_ROW)
            columns = min(_MOST_COLUMNS, max(2, -(-count // rows)))
            rows = min(rows, -(-count // columns))
            grid = box._replace(h=min(box.h, rows * _ROW))
            cells = [cell for column in grid.columns(columns, 3) for cell in column.rows(rows, 1)]
        shown = basket.legs[: len(cells) - 1]
        for number, (cell, leg) in enumerate(zip(cells, shown, strict=False), 1):
            self._draw_leg(canvas, cell, number, leg)
        self._draw_next(canvas, cells[len(shown) :], len(basket) - len(shown))

    def _draw_outlook(self, canvas: Canvas, box: Box) -> None:
        basket = self.turn.basket
        cities, power = len(basket.table.cities[basket.seat]), basket.table.fuelled(basket.seat)
        if not is_last_round(basket.after):
            box, order = box.cut_left(box.w * 0.44, 4)
            canvas.rule(box.right + 2, box.y + 2, 0, box.h - 4, theme.CREASE)
            draw_next_order(canvas, order, self.turn.view, basket)
        figures = (_("Cities"), cities, cities + len(basket)), (_("Fuel for"), power, power)
        parts.changes(canvas, box, figures)

    def _draw_shortcuts(self, canvas: Canvas, box: Box) -> None:
        title, row = box.cut_left(box.w * 0.19, 2)
        canvas.text(
            _("Cheapest"), (title.x, title.cy), theme.HEADING, theme.SOFT_INK, width=title.w
        )
        first = max(1, len(self.turn.basket) - _SHORTCUTS + 2)
        for count, cell in enumerate(row.columns(_SHORTCUTS, 3), first):
            best = self._empty.cheapest(count)
            control = Control(f"cheapest:{count}", cell, keys=(str(count),))
            if best is None:
                control.off = _("There are not so many cities left for you.")
                chip(canvas, control, str(count), theme.LIGHT)
                continue
            control.act, control.tip = partial(self.turn.pick, best), ", ".join(best.cities)
            if best.new_network:
                text = _("{cities}, with a second network from {city}")
                control.tip = text.format(cities=control.tip, city=best.new_network)
            control.off = self.turn.why_not(best.move)
            words = phrase(_("{n} for {price}"), n=count, price=str(best.total))
            chip(
                canvas,
                control,
                words,
                theme.LIGHT,
                set(best.cities) == set(self.turn.basket.cities),
            )

    def _draw_leg(self, canvas: Canvas, box: Box, number: int, leg: Leg) -> None:
        remove = partial(self.turn.pick, self.turn.basket.toggled(leg.city))
        tip = _("Take {city} out").format(city=leg.city)
        look = canvas.add(Control(f"leg:{leg.city}", box, remove, tip))
        canvas.plate(
            box,
            theme.CARD,
            min(theme.CARD_RADIUS, box.h / 4),
            theme.TAN if look.hover else theme.CREASE,
        )
        cost, y = leg.links + leg.house, box.cy
        if box.w < _WIDE:
            end = canvas.text(cost, (box.right - 5, y), theme.PRICE, theme.INK, RIGHT).x
            canvas.text(
                leg.city, (box.x + 5, y), theme.SMALL_BOLD, theme.INK, width=end - box.x - 9
            )
            return
        canvas.sprite("dot", (box.x + 17, y), min(25, box.h - 2), theme.AMBER)
        canvas.text(number, (box.x + 17, y), theme.PRICE, theme.INK, CENTER)
        canvas.sprite("x", (box.right - 13, y), 11, theme.WARNING if look.hover else theme.SOFT_INK)
        canvas.text(cost, (box.right - 27, y), theme.AMOUNT, theme.INK, RIGHT)
        way = self.turn.basket.way_to(leg.city)
        sum_ = leg_sum(leg, way)
        room = (
            canvas.text(sum_, (box.right - 58, y), theme.SMALL, theme.SOFT_INK, RIGHT).x
            - box.x
            - 42
        )
        tall = box.h >= 34
        canvas.text(leg.city, (box.x + 36, y - 7 * tall), theme.NAME, theme.INK, width=room)
        if tall:
            source = leg_origin(leg, way)
            canvas.text(source, (box.x + 36, y + 9), theme.SMALL, theme.SOFT_INK, width=room)

    def _draw_next(self, canvas: Canvas, cells: list[Box], hidden: int) -> None:
        basket, box = self.turn.basket, cells[0]
        area = basket.table.area
        started = bool(basket or basket.table.cities[basket.seat])
        prices = basket.prices if self.turn.view.helps and started and not hidden else {}
        cheapest = sorted(prices, key=prices.__getitem__)
        for cell, city in zip(cells if box.w >= _WIDE else cells[:1], cheapest, strict=False):
            self._draw_suggestion(canvas, cell, city, cell is box)
        if hidden:
            text = _("and {n} more").format(n=hidden)
        elif prices or box.w < _WIDE:
            return
        elif not basket.prices:
            text = _("No more cities are open to you")
        elif basket.seeking or not (started or ordinary_site(area.board, area.land).start):
            text = _("Pick a starting city on the map")
        else:
            text = _("Pick cities on the map") if started else _("Pick your first city on the map")
        middle = box.towards(cells[-1], 0.5 if box.w >= _WIDE else 0).center
        canvas.text(
            text, middle, theme.BODY if hidden else theme.PROSE, theme.SOFT_INK, CENTER, box.w
        )

    def _draw_suggestion(self, canvas: Canvas, box: Box, city: str, first: bool) -> None:
        basket, wide = self.turn.basket, box.w >= _WIDE
        add = Control(
            f"add:{city}", box, lambda: self.turn.pick(basket.toggled(city)), keys=("n",) * first
        )
        fill = theme.CARD if canvas.add(add).hover else None
        canvas.plate(box, fill, min(theme.CARD_RADIUS, box.h / 4), theme.CREASE)
        canvas.sprite("plus", (box.x + (17 if wide else 9), box.cy), 12, theme.SOFT_INK)
        left, right = (box.x + 36, box.right - 27) if wide else (box.x + 18, box.right - 5)
        end = canvas.text(
            basket.prices[city], (right, box.cy), theme.PRICE, theme.SOFT_INK, RIGHT
        ).x
        words = phrase(
            _("Pick on the map, or add {city}") if wide and first else "{city}", city=strong(city)
        )
        canvas.text(words, (left, box.cy), theme.SMALL, theme.SOFT_INK, width=end - left - 4)
