"""The board in a game: houses, prices, routes and the tooltips of cities."""

from collections.abc import Container
from functools import partial

from powergrid.rules import Phase, Table
from powergrid.ui import theme
from powergrid.ui.advice.basket import route
from powergrid.ui.board.view import BoardView, Overlay
from powergrid.ui.controls import Control
from powergrid.ui.geometry import Box
from powergrid.ui.paint.canvas import CENTER, Canvas
from powergrid.ui.table.view import Marks, View
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, joined, phrase, strong
from powergrid.wording.refusals import explain

LEGEND = (88, 42)


def draw(
    canvas: Canvas,
    box: Box,
    board: BoardView,
    view: View,
    marks: Marks,
    pointed: str | None,
    moving: Container[object],
) -> None:
    def control(city: str, place: Box) -> Control:
        made = Control(f"city:{city}", place, tip=partial(_tip, view, marks, city))
        if marks.pick_city and marks.basket is not None:
            made.act = partial(marks.pick_city, city)
            if city not in marks.basket.prices and (refusal := marks.basket.refusal(city)):
                made.off = explain(refusal)
        return made

    board.draw(canvas, box, _overlay(view, marks, pointed, moving), control)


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
    if basket is None:
        viewer = None if view.acting is None else colors[view.acting]
        return Overlay(in_play, table.step, houses, viewer, pointed=pointed)
    spare = None if marks.purse is None else marks.purse - basket.total
    prices = {
        city: (price, None if spare is None else price <= spare)
        for city, price in (basket.prices.items() if view.helps else ())
        if marks.priced or city == pointed
    }
    routes = basket.links(pointed if view.helps else None)
    drafted = frozenset(basket.cities)
    return Overlay(
        in_play, table.step, houses, colors[basket.seat], drafted, prices, routes, pointed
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
