"""From the events of a move to the flights and the sound that act them out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import pygame

from powergrid.history.timeline import Entry
from powergrid.rules import FUELS, TRUST, Fuels, Table
from powergrid.rules import events as e
from powergrid.rules.phases.buying import market_number
from powergrid.rules.special.mines import exported
from powergrid.ui.board.view import BoardView
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, Canvas
from powergrid.ui.pieces import cards
from powergrid.ui.pieces import tokens as pieces
from powergrid.ui.table.arrangement import Arrangement
from powergrid.ui.table.fuel_tracks import token_place
from powergrid.ui.table.motion import Flight
from powergrid.ui.table.panels import plant_market
from powergrid.ui.table.view import View

_TRAVEL = 0.5
_COMES_BACK = e.Exit.UNDER_PILE, e.Exit.WITHHELD
_SOUNDS = {
    e.GameEnded: "end",
    e.StepBegan: "step",
    e.Sold: "sold",
    e.Offered: "bid",
    e.Raised: "bid",
    e.FuelBought: "fuel",
    e.Built: "build",
    e.TrustPlaced: "build",
    e.Powered: "income",
}


def sound_of(entry: Entry) -> str | None:
    """That of its weightiest event."""
    happened = {type(event) for event in entry.events if getattr(event, "price", 1)}
    return next((name for kind, name in _SOUNDS.items() if kind in happened), None)


@dataclass
class Choreography:
    places: Arrangement
    board: BoardView
    view: View
    before: Table

    @property
    def after(self) -> Table:
        return self.view.table

    def flights(self, entry: Entry) -> list[Flight]:
        flights, trust = list(self._cards(entry)), self.places.trust
        for event in entry.events:
            match event:
                case e.FuelBought(seat, fuel, _, name):
                    market = market_number(self.after, name) or 0
                    stock = self.before.stocks[market]
                    flights += self._taken(fuel, market, stock, self._panel(seat))
                case e.TrustTookFuel(fuel) if trust:
                    stock = self.after.fuel_market.plus(fuel)
                    flights += self._taken(fuel, 0, stock, trust, _TRAVEL)
                case e.TrustReturnedFuel(fuel) if trust:
                    flights += self._returned(fuel, trust)
                case e.OreSold(seat, _, income):
                    flights += self._exported(seat, income)
                case e.LastPayout(seat, income):
                    flights.append(Flight(partial(_income, self._panel(seat), income), 1.0))
                case e.BlackoutStruck():
                    flights.append(Flight(partial(_darkness, self.places.board), 1.6))
                case e.Built(seat, cities, _):
                    flights += self._built(seat, cities, self._panel(seat).center)
                case e.TrustPlaced(seat, city):
                    flights += self._built(TRUST, (city,), self._panel(seat).center)
                case e.TrustBuilt(cities) if trust:
                    flights += self._built(TRUST, cities, trust.center, _TRAVEL)
                case e.Powered(seat, _, _, cities, income):
                    flights += self._powered(seat, cities, income)
                case e.Refilled(fuel, name):
                    flights += self._refilled(fuel, market_number(self.after, name) or 0)
        return flights

    def _panel(self, seat: int) -> Box:
        return self.places.players[self.after.order.index(seat)]

    def _cards(self, entry: Entry) -> Iterator[Flight]:
        was, now = (plant_market.places(self.places.plants, t) for t in (self.before, self.after))
        buyers = {}
        for event in entry.events:
            if isinstance(event, e.Sold):
                buyers[event.plant] = self._panel(event.seat)
            elif isinstance(event, e.TrustTookPlant) and self.places.trust:
                buyers[event.plant] = self.places.trust
        under = [
            event.plant
            for event in entry.events
            if isinstance(event, e.PlantLeft) and event.why in _COMES_BACK
        ]
        pile = plant_market.pile_place(self.places.plants)
        for plant, box in now.items():
            if was.get(plant) != box:
                face = plant_market.looks(self.after, plant, self.view.helps)
                fly = partial(_card, face, was.get(plant, pile), box, box, False)
                yield Flight(
                    fly, 0.4, 0.2 if plant in was else 0.45, ("plant", plant), plant in was
                )
        size = next(iter(was.values()), pile)
        for plant in was | buyers:
            face = plant_market.looks(self.before, plant, self.view.helps)
            start, box = was.get(plant, pile), was.get(plant, size)
            if plant in buyers:
                goal = Box.around(buyers[plant].center, box.w * 0.7, box.h * 0.7)
                fly, delay = partial(_card, face, start, goal, box, False), 0.0
                if buyers[plant] == self.places.trust:
                    delay = 0.3
                yield Flight(fly, 0.6, delay, ("plant", plant), plant in was)
            elif plant not in now:
                goal = pile if plant in under else box.inset(8).moved(0, -24)
                yield Flight(partial(_card, face, box, goal, box, True), _TRAVEL)

    def _taken(
        self, fuel: Fuels, market: int, stock: Fuels, owner: Box, delay: float = 0
    ) -> Iterator[Flight]:
        tokens = [(kind, stock[kind] - 1 - i) for kind in FUELS for i in range(fuel[kind])]
        for i, (kind, number) in enumerate(tokens):
            start = token_place(self.places.fuel, self.before, kind, market, number)
            fly = partial(_token, kind.key, start, owner.center)
            yield Flight(fly, _TRAVEL, delay + 0.3 * i / len(tokens), waits_in_view=True)

    def _returned(self, fuel: Fuels, owner: Box) -> Iterator[Flight]:
        for kind in FUELS:
            for i in range(fuel[kind]):
                supply = token_place(self.places.fuel, self.after, kind, 0, -1)
                yield Flight(partial(_token, kind.key, owner.center, supply), _TRAVEL, 0.05 * i)

    def _refilled(self, fuel: Fuels, market: int) -> Iterator[Flight]:
        for kind in FUELS:
            place = partial(token_place, self.places.fuel, self.after, kind, market)
            for i in range(fuel[kind]):
                goal = place(self.before.stocks[market][kind] + i)
                yield Flight(partial(_token, kind.key, place(-1), goal), 0.35, 0.04 * i)

    def _exported(self, seat: int, income: int) -> Iterator[Flight]:
        """After the payout that the same move may have brought."""
        goal = token_place(self.places.fuel, self.after, None, 0, exported(self.before))
        yield Flight(partial(_token, "ore", self._panel(seat).center, goal), _TRAVEL, 0.4)
        yield Flight(partial(_income, self._panel(seat), income), 1.0, 0.9)

    def _built(
        self, owner: int, cities: tuple[str, ...], start: Point, wait: float = 0
    ) -> Iterator[Flight]:
        color = TRUST if owner == TRUST else self.view.players[owner].color
        area, frame = self.after.area, self.places.board
        for i, city in enumerate(cities):
            number = area.index[city]
            slot, slots = self.after.houses[number].index(owner), len(area.sites[number].slots)
            goal = self.board.slot_at(frame, city, slot, slots)
            delay = wait + i * min(0.15, 0.6 / len(cities))
            if frame.holds(goal):
                fly = partial(_house, color, start, goal)
                yield Flight(fly, _TRAVEL, delay, ("house", owner, city))
                yield Flight(partial(_shine, goal, pieces.paint(color)), 0.45, delay + _TRAVEL)

    def _powered(self, seat: int, cities: int, income: int) -> Iterator[Flight]:
        for i, city in enumerate(self.after.cities[seat][:cities]):
            if self.places.board.holds(at := self.board.city_at(self.places.board, city)):
                yield Flight(partial(_shine, at, "#FFF0B0"), 0.7, 0.3 * i / cities)
        yield Flight(partial(_income, self._panel(seat), income), 1.0)


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _between(start: Point, goal: Point, share: float) -> Point:
    share = _eased(share)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def _card(
    looks: plant_market.Looks,
    start: Box,
    goal: Box,
    size: Box,
    fades: bool,
    canvas: Canvas,
    share: float,
) -> None:
    picture = canvas.picture(cards.paint_card, (size.w, size.h), looks, cards.SHADOW)[0]
    box = start.towards(goal, _eased(share))
    rect = canvas.px(box.inset(-cards.SHADOW * box.w / size.w, -cards.SHADOW * box.h / size.h))
    alpha = round(255 * (1 - share**2)) if fades else 255
    if start[2:] != size[2:] or goal[2:] != size[2:]:
        picture = pygame.transform.smoothscale(picture, rect.size)
    canvas.blit(picture, rect.topleft, alpha)


def _token(key: str, start: Point, goal: Point, canvas: Canvas, share: float) -> None:
    canvas.sprite(f"token-{key}", _between(start, goal, share), 20 if 0 < share < 0.9 else 14)


def _house(color: int, start: Point, goal: Point, canvas: Canvas, share: float) -> None:
    pieces.player_house(canvas, color, _between(start, goal, share), 30 if share < 0.85 else 23)


def _shine(at: Point, color: str, canvas: Canvas, share: float) -> None:
    canvas.sprite("halo", at, 72, color, round(220 * math.sin(math.pi * share)))


def _darkness(board: Box, canvas: Canvas, share: float) -> None:
    canvas.plate(board, theme.BLACK, alpha=round(170 * math.sin(math.pi * share)))


def _income(panel: Box, income: int, canvas: Canvas, share: float) -> None:
    box = Box(panel.right - 66, panel.y + 38 - 14 * _eased(share), 58, 26)
    canvas.stamp(_income_tag, box, income, alpha=round(255 * min(1, 4 * (1 - share))))


def _income_tag(canvas: Canvas, box: Box, income: int) -> None:
    canvas.plate(box, theme.INK, box.h / 2, theme.MONEY)
    canvas.text(f"+{income}", box.center, theme.AMOUNT, theme.MONEY, CENTER)
