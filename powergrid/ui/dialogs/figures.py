"""The rulebook's pictures, made of the game's own pieces with the numbers of the rules in force."""

from collections.abc import Callable
from functools import partial

from powergrid.rules import Fuel, Rules, payout
from powergrid.rules.special.discount import Discount
from powergrid.ui.board import markers
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, LEFT, RIGHT, Canvas
from powergrid.ui.kit.widgets.page import Strip
from powergrid.ui.pieces import cards
from powergrid.ui.pieces.tokens import player_house, token
from powergrid.wording.cities import ordinary_site
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, phrase, strong
from powergrid.wording.terms import fuel_word

_CAPTION = theme.TextStyle(14, fixed=True)
_SUM = theme.TextStyle(17, "SemiBold", fixed=True)
#: A coal plant that is the same on every board.
_PLANT = 25
_MARKET = (4, 7, 10, 13, 16, 21, 25, 30, 36, 42)
_ZOOM = 1.7
_RED, _BLUE, _YELLOW = range(3)

_Draw = Callable[[Canvas, Box, Rules], None]


def figure(canvas: Canvas, rules: Rules, chapter: str) -> list[Strip]:
    """None where a rule in force would make it false."""
    site = ordinary_site(rules.source.board, rules.land)
    plain_ways = not (
        rules.land.usual.toll or any(other.toll for _name, other in rules.land.special)
    )
    drawn: dict[str, tuple[float, _Draw, object]] = {
        "overview": (156, _plant_card, True),
        "auction": (124, _plant_market, rules.shown <= len(_MARKET)),
        "fuel": (104, _fuel_track, not rules.hooks.prices),
        "building": (112, _route, plain_ways and site.open_slots(1)),
        "bureaucracy": (104, _firing, True),
        "steps": (100, _slots, site.open_slots(1)),
        "over": (124, _ranking, rules.end_cities > 3),
    }
    height, draw, holds = drawn[chapter]
    return [Strip(height, partial(_framed, canvas, draw, rules)), Strip(10)] if holds else []


def _framed(canvas: Canvas, draw: _Draw, rules: Rules, box: Box) -> None:
    canvas.plate(box, theme.PANEL, theme.PANEL_RADIUS, to=theme.PANEL_LOW)
    draw(canvas, box.inset(14, 10), rules)


def _caption(canvas: Canvas, words: str | Phrase, at: Point, width: float) -> None:
    canvas.text(words, at, _CAPTION, theme.TEXT, CENTER, width)


def _plant_card(canvas: Canvas, box: Box, rules: Rules) -> None:
    plant = rules.cards[_PLANT]
    card = Box(box.cx - 58, box.y, 116, 116)
    cards.card(canvas, plant, card)
    tray = Box(card.x, card.bottom + 4, card.w, 18)
    cards.tray(canvas, plant, (Fuel.COAL,) * (plant.burns + 1), tray, 18)
    price = _("Its usual lowest price") if rules.find(Discount) else _("Its lowest price")
    burns = phrase(_("One run burns {n} {fuel}…"), n=plant.burns, fuel=fuel_word(Fuel.COAL, rules))
    top, foot = card.y + 14, card.bottom - 18
    notes = {
        (card.x - 3, top): phrase("{what}: {n}", what=price, n=plant.number),
        (card.x + 3, foot): burns,
        (card.right - 6, top): phrase(_("The colour tells its fuel")),
        (card.right - 12, foot): phrase(_("…and powers {n} cities"), n=plant.powers),
        (card.right - 18, tray.cy): phrase(_("Its store holds {n}, for two runs"), n=plant.stores),
    }
    for at, words in notes.items():
        side, align = (1, LEFT) if at[0] > card.cx else (-1, RIGHT)
        end = card.cx + side * (card.w / 2 + 30)
        canvas.line([at, (end, at[1])], theme.BRASS, 2)
        canvas.sprite("dot", at, 9, theme.BRASS)
        room = box.w / 2 - card.w / 2 - 38
        canvas.text(words, (end + side * 8, at[1]), _SUM, theme.TEXT, align, room)


def _plant_market(canvas: Canvas, box: Box, rules: Rules) -> None:
    plants = _MARKET[: rules.shown]
    sold = min(rules.for_sale[0], len(plants))
    captions, row = box.cut_bottom(22, 4)
    width = min(row.w, 86 * len(plants))
    cells = Box.around(row.center, width, row.h).columns(len(plants), 8)
    for n, (cell, plant) in enumerate(zip(cells, plants, strict=True)):
        cards.card(canvas, rules.cards[plant], cell, dim=n >= sold)
    for group, words in (cells[:sold], _("For sale")), (cells[sold:], _("Not yet for sale")):
        if group:
            left, right = group[0].x, group[-1].right
            canvas.rule(left, captions.y + 1, right - left, 0, theme.BRASS)
            _caption(canvas, words, ((left + right) / 2, captions.cy + 3), right - left)


def _fuel_track(canvas: Canvas, box: Box, rules: Rules) -> None:
    """A stretch of the coal track with two tokens gone, of which the next four are bought."""
    track = sorted(rules.markets[0].tracks[Fuel.COAL])[3:18]
    bought = range(2, 6)
    caption, row = box.cut_bottom(22, 4)
    cells = Box.around(row.center, 36 * len(track), row.h).columns(len(track))
    for price in sorted(set(track)):
        first, last = track.index(price), len(track) - 1 - track[::-1].index(price)
        space = cells[first]._replace(w=cells[last].right - cells[first].x).inset(2, 0)
        canvas.plate(space.cut_bottom(36)[0], theme.WELL, theme.CARD_RADIUS)
        canvas.text(price, (space.cx, space.y + 9), theme.AMOUNT, theme.MONEY, CENTER)
    for n, cell in enumerate(cells):
        at = cell.cx, cell.bottom - 18
        if n < bought.start:
            canvas.sprite("dot", at, 6, theme.FAINT)
            continue
        if n in bought:
            canvas.sprite("dot", at, 31, theme.AMBER)
        token(canvas, Fuel.COAL, at, 22)
    prices = track[bought.start : bought.stop]
    text = _("The next {n} tokens cost {sum} = {total}")
    words = phrase(text, n=len(prices), sum=" + ".join(map(str, prices)), total=sum(prices))
    _caption(canvas, words, caption.center, box.w)


def _city(canvas: Canvas, at: Point, houses: tuple[int, ...], step: int, rules: Rules) -> None:
    site = ordinary_site(rules.source.board, rules.land)
    slots = markers.slots_of(site, site, step)
    box = Box.around(at, markers.capsule_width(len(slots)), markers.CAPSULE[1])
    canvas.stamp(markers.capsule, box, houses, slots, theme.RIM, False, (), margin=8, zoom=_ZOOM)


def _route(canvas: Canvas, box: Box, rules: Rules) -> None:
    house = ordinary_site(rules.source.board, rules.land).slots[0]
    first, second = links = 4, 7
    if rules.link_cap is not None and sum(links) > rules.link_cap:
        first, second = rules.link_cap // 3, rules.link_cap // 2
    y, gap = box.y + 22, 210
    xs = box.cx - gap, box.cx, box.cx + gap
    canvas.line([(xs[0], y), (xs[2], y)], theme.AMBER, 5)
    for x, cost in (box.cx - gap / 2, first), (box.cx + gap / 2, second):
        markers.draw_cost(canvas, (x, y), cost, True, _ZOOM)
    stops = ((_RED,), _("Your city")), ((_BLUE,), _("A rival’s city")), ((), _("The new city"))
    for x, (houses, words) in zip(xs, stops, strict=True):
        _city(canvas, (x, y), houses, 1, rules)
        _caption(canvas, words, (x, y + 30), gap - 10)
    text = _("Links {first} + {second}, and a house {house}: {total} in all")
    price = phrase(text, first=first, second=second, house=house, total=first + second + house)
    canvas.text(price, (box.cx, box.bottom - 10), _SUM, theme.MONEY, CENTER, box.w)


def _firing(canvas: Canvas, box: Box, rules: Rules) -> None:
    plant = rules.cards[_PLANT]
    cities = plant.powers - 1
    captions, row = box.cut_bottom(20, 4)
    fuel, card, houses, income = cells = row.columns(4)
    for at in cards.row_places(plant.burns, fuel, 32):
        token(canvas, Fuel.COAL, at, 28)
    cards.card(canvas, plant, Box.around(card.center, 76, row.h))
    for at in cards.row_places(cities, houses, 30):
        player_house(canvas, _RED, at, 28)
    canvas.sprite("coin", (income.cx - 20, income.cy), 28)
    canvas.text(payout(cities), (income.cx, income.cy), theme.BID, theme.MONEY)
    texts = (
        phrase(_("Its fuel is burnt")),
        phrase(_("It could power {n}"), n=plant.powers),
        phrase(_("You have {n} cities"), n=cities),
        phrase(_("The income for {n}"), n=cities),
    )
    for n, (cell, words) in enumerate(zip(cells, texts, strict=True)):
        if n:
            canvas.sprite("arrow", (cell.x, cell.cy), 18, theme.BRASS)
        _caption(canvas, words, (cell.cx, captions.cy), cell.w - 8)


def _slots(canvas: Canvas, box: Box, rules: Rules) -> None:
    site = ordinary_site(rules.source.board, rules.land)
    for step, cell in enumerate(box.columns(rules.last_step), 1):
        prices = site.open_slots(step)
        title = _("Step {n}").format(n=step)
        canvas.text(title, (cell.cx, cell.y + 8), _SUM, theme.BRASS, CENTER, cell.w)
        _city(canvas, (cell.cx, cell.cy), (_RED, _BLUE, _YELLOW)[: len(prices)], step, rules)
        words = phrase(_("Houses cost {prices}"), prices=strong(", ".join(map(str, prices))))
        _caption(canvas, words, (cell.cx, cell.bottom - 8), cell.w - 8)


def _ranking(canvas: Canvas, box: Box, rules: Rules) -> None:
    end = rules.end_cities
    rows = (
        (_RED, end, end - 2, _("{cities} cities end the game, but only {n} are powered")),
        (_BLUE, end - 1, end - 1, _("{cities} cities, all powered: this one wins")),
    )
    pitch = min(26, (box.w - 40) / end)
    for row, (color, cities, lit, text) in zip(box.rows(2, 12), rows, strict=True):
        for n in range(cities):
            at = row.x + 13 + n * pitch, row.y + 12
            player_house(canvas, color, at, min(24, pitch), 255 if n < lit else 60)
        if lit == cities:
            canvas.sprite("trophy", (row.x + 16 + cities * pitch, row.y + 12), 24, theme.MONEY)
        words = phrase(text, cities=cities, n=lit)
        canvas.text(words, (row.x + 2, row.bottom - 9), _CAPTION, theme.TEXT, width=row.w)
