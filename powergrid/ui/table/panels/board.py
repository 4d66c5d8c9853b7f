"""The board in a game: houses, prices, routes and the tooltips of cities."""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache, partial

from powergrid.advice.basket import Basket, route
from powergrid.planning.routes import Way
from powergrid.rules import TRUST, Ask, Phase, Place, Table, check
from powergrid.rules.declaration import slashed
from powergrid.rules.phases.placing import places
from powergrid.ui.board.overlay import Overlay, Pointed, Spotlight
from powergrid.ui.board.view import BoardView
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.table.networks import position_overlay
from powergrid.ui.table.view import Marks, View
from powergrid.wording.cities import leg_price, ordinary_site, site_facts
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, joined, phrase, strong
from powergrid.wording.refusals import explain

LEGEND = (88, 42)


class Cities:
    """The board of one position, with one set of marks."""

    def __init__(self, board: BoardView, frame: Box, view: View, marks: Marks) -> None:
        self._board, self._frame = board, frame
        self.view, self.marks = view, marks
        self._overlay = lru_cache(maxsize=1)(partial(_overlay, view, marks))

    def is_for(self, view: View, marks: Marks, frame: Box) -> bool:
        return view is self.view and (marks, frame) == (self.marks, self._frame)

    def draw(
        self,
        canvas: Canvas,
        pointed: str | None,
        seat: int | None,
        moving: frozenset[object],
        covered: tuple[Box, ...],
    ) -> None:
        """The city `pointed` at shows its route, and the `seat` pointed at its network."""
        overlay = self._overlay(moving)
        overlay = replace(overlay, covered=covered, pointed=self._pointed(pointed))
        if seat is not None and (network := overlay.networks[seat]).ways:
            night = seat != self.marks.as_rival  # those prices were asked for
            overlay = replace(overlay, spotlight=Spotlight(network), night=night)
        self._board.draw(canvas, self._frame, overlay, self._control)

    def _pointed(self, city: str | None) -> Pointed | None:
        if city is None:
            return None
        basket, price = self.marks.basket, _prices(self.view, self.marks).get(city)
        if basket is None or price is None:
            return Pointed(city)
        return Pointed(city, price, basket.links(city), basket.leaps(city), basket.entered(city))

    def _control(self, city: str, place: Box) -> Control:
        basket, pick = self.marks.basket, self.marks.pick_city
        made = Control(f"city:{city}", place, tip=partial(_tip, self.view, self.marks, city))
        made.tip_avoids = partial(self._on_route, city)
        if pick and basket is not None:
            made.act = partial(pick, city)
            if city not in basket.prices and (refusal := basket.refusal(city)):
                made.off = explain(refusal)
        elif pick:
            made.act = partial(pick, city)
            if refusal := check(self.view.table, Place(city)):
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
    site = ordinary_site(table.area.board, table.area.land)
    prices = site.open_slots(table.rules.last_step) or site.slots
    for i, (cell, price) in enumerate(
        zip(slots.inset(10, 0).columns(len(prices)), prices, strict=True)
    ):
        color = theme.MONEY if i < len(site.open_slots(table.step)) else "#7D8F9D"
        canvas.text(price, cell.center, theme.figure(14), color, CENTER, cell.w)
    tip = _("A city's first, second and third house. It holds as many as the number of the Step.")
    if site.open != (1, 2, 3) or len(site.slots) < 3:
        room = slashed(len(site.open_slots(step)) for step in (1, 2, 3))
        tip = _("Room in Steps 1/2/3: {n}").format(n=room)
    if any((s.slots, s.open) != (site.slots, site.open) for s in table.area.sites):
        tip += " " + _("Some cities differ: point at them.")
    canvas.add(Control("legend", box, tip=tip, focusable=False))


def _overlay(view: View, marks: Marks, moving: Container[object]) -> Overlay:
    table, basket = view.table, marks.basket
    colors = {TRUST: TRUST} | {seat: player.color for seat, player in enumerate(view.players)}
    viewer = None if view.acting is None else colors[view.acting]
    overlay = replace(position_overlay(view, moving), viewer=viewer)
    if table.ask is Ask.PLACE and marks.pick_city:
        chosen = {marks.trust_city: (TRUST,)} if marks.trust_city else {}
        return replace(overlay, offered=frozenset(places(table)), drafted=chosen)
    if basket is None:
        return overlay
    return replace(
        overlay,
        viewer=colors[basket.seat],
        drafted={c: tuple(map(colors.__getitem__, basket.newcomers(c))) for c in basket.cities},
        prices=_prices(view, marks) if marks.priced else {},
        routes=basket.links(),
        leaps=basket.leaps(),
        tolled=basket.entered(),
    )


def _prices(view: View, marks: Marks) -> dict[str, tuple[int, bool | None]]:
    if marks.basket is None or not view.helps:
        return {}
    spare = None if marks.purse is None else marks.purse - marks.basket.total
    return {
        city: (price, None if spare is None else price <= spare)
        for city, price in marks.basket.prices.items()
    }


def _tip(view: View, marks: Marks, city: str) -> list[str | Phrase]:
    table, basket = view.table, marks.basket
    lines: list[str | Phrase] = [(strong(city),)]
    if owners := table.houses[table.area.index[city]]:
        names = [(strong(_("The Trust")) if s == TRUST else view.who[s],) for s in owners]
        lines.append(joined(", ", names))
    lines += site_facts(table, city)
    if table.rules.second_network and table.area.sites[table.area.index[city]].start:
        unused = [(view.who[seat],) for seat in table.order if seat not in table.second_networks]
        if unused:
            text = _("Yet to begin a second network: {names}")
            lines.append(phrase(text, names=joined(", ", unused)))
    if basket is not None and view.helps and (city in basket.prices or city in basket.cities):
        lines += _price_lines(basket, city)
        if marks.pick_city and table.phase is not Phase.BUILDING and city not in basket.cities:
            lines.append(_("Click to pencil it into your budget."))
    return lines


def _price_lines(basket: Basket, city: str) -> list[str | Phrase]:
    leg, way = basket.leg_to(city), basket.way_to(city)
    lines: list[str | Phrase] = [leg_price(leg, way)]
    if leg.source and (via := route(basket.table.area, leg.source, city)[1:-1]):
        lines.append(_("By way of {cities}").format(cities=", ".join(via)))
    if basket.prices.get(city, leg.links + leg.house) != leg.links + leg.house:
        text = _("It shortens other links, so it adds {n}.")
        if way is not Way.LINKS:  # as a first city, it may also make another pay its toll
            text = _("It changes the ways to your other choices, so it adds {n}.")
        lines.append(phrase(text, n=basket.prices[city]))
    if way is not Way.SECOND_NETWORK and city in basket.second_starts:
        text = _("As the start of your second network it costs {n}.")
        lines.append(phrase(text, n=basket.second_starts[city]))
    if TRUST in (basket if city in basket.cities else basket.toggled(city)).newcomers(city):
        lines.append(_("The Trust follows you into it."))
    return lines
