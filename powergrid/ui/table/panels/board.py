"""The board in a game: houses, prices, routes and the tooltips of cities."""

from collections.abc import Container
from dataclasses import replace
from functools import partial

from powergrid.advice.basket import route
from powergrid.rules import Phase, Table
from powergrid.ui.board.view import BoardView, Overlay, Pointed
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, joined, phrase, strong
from powergrid.wording.refusals import explain

LEGEND = (88, 42)


class Cities:
    """The board of one position, with one set of marks."""

    def __init__(self, board: BoardView, frame: Box, view: View, marks: Marks) -> None:
        self._board, self._frame = board, frame
        self.view, self.marks = view, marks

    def is_for(self, view: View, marks: Marks, frame: Box) -> bool:
        return view is self.view and (marks, frame) == (self.marks, self._frame)

    def draw(
        self,
        canvas: Canvas,
        pointed: str | None,
        moving: Container[object],
        covered: tuple[Box, ...],
    ) -> None:
        overlay = replace(_overlay(self.view, self.marks, pointed, moving), covered=covered)
        self._board.draw(canvas, self._frame, overlay, self._control)

    def _control(self, city: str, place: Box) -> Control:
        basket, pick = self.marks.basket, self.marks.pick_city
        made = Control(f"city:{city}", place, tip=partial(_tip, self.view, self.marks, city))
        made.tip_avoids = partial(self._on_route, city)
        if pick and basket is not None:
            made.act = partial(pick, city)
            if city not in basket.prices and (refusal := basket.refusal(city)):
                made.off = explain(refusal)
        return made

    def _on_route(self, city: str) -> list[Point]:
        links = () if self.marks.basket is None else self.marks.basket.links(city)
        ends = [[self._board.city_at(self._frame, end) for end in sorted(link)] for link in links]
        return [at for a, b in ends for at in (a, b, ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2))]


def draw_legend(canvas: Canvas, box: Box, table: Table) -> None:
    slots, title = box.cut_bottom(24, 2)
    canvas.text(_("House price"), title.center, theme.SMALL, "#C3D0DA", CENTER, title.w)
    canvas.plate(slots.inset(5, 0), theme.WELL, 12, theme.RIM)
    prices = table.rules.house_prices[: table.rules.last_step]
    for i, (cell, price) in enumerate(
        zip(slots.inset(10, 0).columns(len(prices)), prices, strict=True)
    ):
        color = theme.MONEY if i < table.step else "#7D8F9D"
        canvas.text(price, cell.center, theme.figure(14), color, CENTER, cell.w)
    tip = _("A city's first, second and third house. It holds as many as the number of the Step.")
    canvas.add(Control("legend", box, tip=tip, focusable=False))


def _overlay(view: View, marks: Marks, pointed: str | None, moving: Container[object]) -> Overlay:
    table, basket = view.table, marks.basket
    colors = [player.color for player in view.players]
    houses = {
        city: tuple(colors[seat] for seat in seats if ("house", seat, city) not in moving)
        for city, seats in zip(table.area.names, table.houses, strict=True)
        if seats
    }
    in_play = frozenset(table.area.regions)
    mark = Pointed(pointed) if pointed else None
    if basket is None:
        viewer = None if view.acting is None else colors[view.acting]
        return Overlay(in_play, table.step, houses, viewer, pointed=mark)
    spare = None if marks.purse is None else marks.purse - basket.total
    prices = {
        city: (price, None if spare is None else price <= spare)
        for city, price in (basket.prices.items() if view.helps else ())
    }
    if pointed and pointed in prices:
        mark = Pointed(pointed, prices[pointed], basket.links(pointed))
    shown, drafted = prices if marks.priced else {}, frozenset(basket.cities)
    return Overlay(
        in_play, table.step, houses, colors[basket.seat], drafted, shown, basket.links(), mark
    )


def _tip(view: View, marks: Marks, city: str) -> list[str | Phrase]:
    table, basket = view.table, marks.basket
    lines: list[str | Phrase] = [(strong(city),)]
    if owners := table.houses[table.area.index[city]]:
        lines.append(joined(", ", [(view.who[seat],) for seat in owners]))
    if basket is None or not view.helps or not (city in basket.prices or city in basket.cities):
        return lines
    leg = basket.leg_to(city)
    if leg.source is None:
        lines.append(phrase(_("As a first city it costs {n}."), n=leg.house))
    else:
        text = _("Links {links} from {source} + house {house} = {n}")
        lines.append(
            phrase(
                text, links=leg.links, source=leg.source, house=leg.house, n=leg.links + leg.house
            )
        )
        if via := route(table.area, leg.source, city)[1:-1]:
            lines.append(_("By way of {cities}").format(cities=", ".join(via)))
    if basket.prices.get(city, leg.links + leg.house) != leg.links + leg.house:
        lines.append(phrase(_("It shortens other links, so it adds {n}."), n=basket.prices[city]))
    if marks.pick_city and table.phase is not Phase.BUILDING and city not in basket.cities:
        lines.append(_("Click to pencil it into your budget."))
    return lines
