"""Where the spaces and tokens of the fuel markets lie in their panel, whatever the tracks."""

from functools import lru_cache
from typing import NamedTuple

from powergrid.rules import Fuel, Rules, Table
from powergrid.rules.markets import Track, fuels_in_game
from powergrid.rules.special.glut import LOWEST_PRICE, Glut
from powergrid.rules.special.mines import EXPORT_SPACES, Mine, ore_price
from powergrid.ui.kit.geometry import Box, Point

_HEAD, _PRICES, _TALLEST = 22, 14, 36
#: Above a row that begins a new scale of prices.
_APART = 4
#: The room for a row's name and for its refill: with one market, and with two side by side.
_NAMES, _REFILL = (56, 25), (35, 27)
#: The export market fills from its dear end, as a fuel's track does.
ORE_TRACK = tuple(map(ore_price, range(EXPORT_SPACES)))


class Space(NamedTuple):
    price: int
    box: Box
    #: Its places on the track, which count from the dear end; cheapest first.
    places: tuple[int, ...]


class Lane(NamedTuple):
    """One market's row for a fuel, or with None the export market's."""

    fuel: Fuel | None
    market: int
    #: With the refill at its right.
    box: Box
    #: Cheapest first.
    spaces: tuple[Space, ...]
    #: The middle of its line of prices; None where those of the row above hold.
    prices_y: float | None
    #: Round its name and its prices, where these are its own and other rows come first.
    band: Box | None


@lru_cache(maxsize=8)
def lanes(panel: Box, rules: Rules) -> tuple[Lane, ...]:
    fuels, several = fuels_in_game(rules), len(rules.markets) > 1
    rows: list[Fuel | None] = [*fuels, *[None] * (rules.find(Mine) is not None)]
    tracks = [
        [market.tracks[fuel] for market in rules.markets] if fuel is not None else [ORE_TRACK]
        for fuel in rows
    ]
    glut = rules.find(Glut)
    scales: list[list[int]] = []
    for fuel, row in zip(rows, tracks, strict=True):
        prices = {price for track in row for price in track}
        if glut and glut.fuel is fuel:
            prices.add(LOWEST_PRICE)
        shares = fuel is not None and scales and prices <= set(scales[-1])
        scales.append(scales[-1] if shares else sorted(prices))
    priced = [i == 0 or scale is not scales[i - 1] for i, scale in enumerate(scales)]
    spare = panel.h - _HEAD - sum(priced) * (_PRICES + _APART) - 2
    pitch = min(_TALLEST, spare / max(1, len(rows)))
    found, y = [], panel.y + _HEAD - _APART
    for i, (fuel, row, scale) in enumerate(zip(rows, tracks, scales, strict=True)):
        # A last row has its prices below it, where no other row can seem to be meant.
        own, below = priced[i], 0 < i == len(rows) - 1
        top = y = y + _APART * own
        y += _PRICES * (own and not below)
        prices_y = (y + pitch + 4 if below else y - 7) if own else None
        alone = own and i > 0 and (below or priced[i + 1])
        band = Box(panel.x + 3, top - 2, panel.w - 6, pitch + _PRICES + 1) if alone else None
        for market, (side, track) in enumerate(zip(sides(panel, len(row)), row, strict=True)):
            box = Box(side.x, y, side.w, pitch - 2)
            cells = box.cut_right(_REFILL[several])[1].columns(len(scale), 1 if several else 2)
            spaces = [
                Space(p, cell, _places(track, p)) for p, cell in zip(scale, cells, strict=True)
            ]
            overflows = glut and glut.fuel is fuel and not market
            kept = [s for s in spaces if s.places or (overflows and s.price == LOWEST_PRICE)]
            found.append(Lane(fuel, market, box, tuple(kept), prices_y, band))
        y += pitch
    return tuple(found)


def sides(panel: Box, markets: int) -> list[Box]:
    """Each market's part of the panel."""
    return panel.cut_left(_NAMES[markets > 1])[1].columns(markets)


def filled(table: Table, lane: Lane, count: int) -> list[list[int | None]]:
    """By space, what lies on it when the lane holds so many: token 0 is the dearest."""
    glut = table.rules.find(Glut)
    moved = glut.spaces_moved(table) if glut and glut.fuel is lane.fuel and not lane.market else 0
    held = [
        [place - moved if 0 <= place - moved < count else None for place in space.places]
        for space in lane.spaces
    ]
    if beyond := range(count - 1, max(0, sum(map(len, held)) - moved) - 1, -1):
        held[0][:0] = beyond
    return held


def spots(box: Box, count: int) -> list[Point]:
    """Where so many tokens lie in a space: in a zigzag, which overlaps least."""
    if count == 1:
        return [box.center]
    narrow = box.w < box.h
    reach = box.w * (0.12 if narrow and count == 2 else 0.17 if count == 2 else 0.29)
    rise = box.h * (0.22 if narrow or count > 3 else 0.15)
    return [
        (box.cx + reach * (2 * i / (count - 1) - 1), box.cy + (rise if i % 2 else -rise))
        for i in range(count)
    ]


def token_place(panel: Box, table: Table, fuel: Fuel | None, market: int, number: int) -> Point:
    """Of the token with so many dearer ones. Below 0 it is the supply's, beside the track."""
    lane = next(x for x in lanes(panel, table.rules) if x.fuel is fuel and x.market == market)
    for space, held in zip(lane.spaces, filled(table, lane, number + 1), strict=True):
        if number in held:
            return spots(space.box, len(held))[held.index(number)]
    return lane.box.right - 14, lane.box.cy


def _places(track: Track, price: int) -> tuple[int, ...]:
    return tuple(place for place in reversed(range(len(track))) if track[place] == price)
