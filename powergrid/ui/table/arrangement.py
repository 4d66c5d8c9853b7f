"""Where the parts of the game screen go, for any window, board and number of players."""

import math
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from powergrid.maps.layout import Layout
from powergrid.maps.legibility import LANDSCAPE
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.theme import DESIGN_SIZE, GAP, MARGIN

#: A window this much larger than the design gets the roomiest panels.
_ROOMY = (256, 144)
_PLAYER_GAP = 5
_LEAST_LOG = 110
_TALLEST_DECISION = 470
_LOG_OVER_BOARD = (266, 88)
_TICKER = 26
_CLOCKS = 24
#: Across and down from a corner, as shares of the room.
_NEAR_CORNER = (0, 0), (0.1, 0), (0.2, 0), (0, 0.06), (0, 0.15)


class Arrangement(NamedTuple):
    landscape: bool
    #: The opaque strips that, with the board, tile the window.
    column: Box
    side: Box
    top: Box
    board: Box
    status: Box
    #: In turn order.
    players: tuple[Box, ...]
    log: Box
    plants: Box
    fuel: Box
    decision: Box
    #: Between the two players, where it takes part.
    trust: Box | None = None
    clocks: Box | None = None


def is_landscape(layout: Layout) -> bool:
    return layout.width >= LANDSCAPE * layout.height


@lru_cache(maxsize=16)
def arrange(window: Box, landscape: bool, players: int, trust: bool = False) -> Arrangement:
    players += trust
    room = min(1, (window.w - DESIGN_SIZE[0]) / _ROOMY[0])
    column, rest = window.cut_right(400 + 48 * max(0, room))
    plants, fuel, decision = _markets(column.inset(MARGIN))
    if landscape:
        top, rest = rest.cut_top(44)
        side, board = rest.cut_bottom(128)
        row = Box(side.x + MARGIN, side.y + 4, side.w - MARGIN, 116)
        seats = row._replace(w=min(row.w, players * 440)).columns(players, 4)
        status = Box(MARGIN, 0, top.w - MARGIN, top.h)
        log = Box(MARGIN, board.bottom - _LOG_OVER_BOARD[1] - 6, *_LOG_OVER_BOARD)
    else:
        side, board = rest.cut_left(280 + 88 * max(0, room))
        top, side = side.cut_top(126)
        status = Box(MARGIN, MARGIN, side.w - 2 * MARGIN, 116)
        seats, log = _stacked(Box(MARGIN, side.y + 4, status.w, side.h - 4 - MARGIN), players)
    middle = seats.pop(1) if trust else None
    return Arrangement(
        landscape,
        column,
        side,
        top,
        board,
        status,
        tuple(seats),
        log,
        plants,
        fuel,
        decision,
        middle,
    )


def with_clocks(arrangement: Arrangement) -> Arrangement:
    """They lie next to the players, in room taken from a wide board or else from the log."""
    if arrangement.landscape:
        clocks, board = arrangement.board.cut_bottom(_CLOCKS)
        return arrangement._replace(board=board, clocks=clocks)
    clocks, log = arrangement.log.moved(0, -3).cut_top(_CLOCKS, 3)
    return arrangement._replace(log=log._replace(h=log.h + 3), clocks=clocks)


def with_ticker(arrangement: Arrangement) -> Arrangement:
    """For a board with no corner to spare: the log is one line under it."""
    ticker, board = arrangement.board.cut_bottom(_TICKER)
    return arrangement._replace(board=board, log=ticker)


@lru_cache(maxsize=64)
def free_corner(
    frame: Box, size: Point, wish: Point, taken: tuple[Box, ...], may_turn: bool = False
) -> Box | None:
    """A clear place in or near a corner; (1, 0) wishes for the top right one."""
    corners = sorted(((x, y) for x in (0, 1) for y in (0, 1)), key=lambda c: math.dist(c, wish))
    sizes = (size, (size[1], size[0])) if may_turn else (size,)
    for (x, y), (w, h), (dx, dy) in product(corners, sizes, _NEAR_CORNER):
        inner = Box(frame.x + 6, frame.y + 6, frame.w - 12 - w, frame.h - 12 - h)
        across, down = abs(x - dx), abs(y - dy)
        if dy < 0.1 or h > w:  # only what is upright may slide far down an edge
            place = Box(round(inner.x + inner.w * across), round(inner.y + inner.h * down), w, h)
            if not any(map(place.overlaps, taken)):
                return place
    return None


def _markets(column: Box) -> tuple[Box, Box, Box]:
    spare = column.h - (DESIGN_SIZE[1] - 2 * MARGIN)
    room = max(0, min(spare / _ROOMY[1], 1.8))
    plants, rest = column.cut_top(round(192 + 26 * room), GAP)
    fuel, rest = rest.cut_top(round(154 + 28 * min(1.2, room)), MARGIN)
    return plants, fuel, rest.cut_bottom(min(rest.h, _TALLEST_DECISION))[0]


def _stacked(box: Box, players: int) -> tuple[list[Box], Box]:
    """Player panels show whole cards where there is room, and the log takes what is left."""
    tall = 186 if players == 2 else 106
    height = tall if players * (tall + _PLAYER_GAP) + _LEAST_LOG <= box.h else 71
    seats, log = box.cut_top(players * (height + _PLAYER_GAP) - _PLAYER_GAP, GAP)
    return seats.rows(players, _PLAYER_GAP), log
