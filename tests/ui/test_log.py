"""An auction is one line of the log, which opens."""

import pytest

from powergrid.rules import Ask, Bid, Build, Offer, Pass
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.table.panels import log
from powergrid.wording.language import LANGUAGES
from tests.ui.audit import faults
from tests.ui.driver import Driver, new_match
from tests.ui.positions import window_at


def after_bids(*moves, **settings):
    match = new_match(3)
    for move in Offer(4, 4), Bid(5), Bid(7), *moves:
        match.submit(move)
    names = [match.players[entry.seat].name for entry in match.view(()).entries]
    return Driver(match, **settings), names


def test_an_auction_under_way_is_one_line_with_the_highest_bid():
    ui, names = after_bids(Pass())
    assert ui.sees(f"{names[2]} bids 7 for plant 4")
    assert not ui.sees("bids 5")
    assert not ui.sees("drops out")
    assert ui.tip("bids:0") == "3 bids"


def test_a_click_on_a_sale_opens_its_bids_and_the_keyboard_shuts_them():
    ui, names = after_bids(Pass(), Pass())
    sale = f"{names[2]} wins plant 4 for 7"
    assert ui.sees(sale)
    assert not ui.sees("offers plant")
    ui.click("bids:0")
    told = [text for text in ui.texts() if text.startswith(tuple(f"{name} " for name in names))]
    assert told[-6:] == [
        sale,
        f"{names[0]} offers plant 4 at 4",
        f"{names[1]} bids 5",
        f"{names[2]} bids 7",
        f"{names[0]} drops out",
        f"{names[1]} drops out",
    ]
    while ui.app.input.focus != "auction:0":
        ui.press("shift+tab")
    ui.press("space")
    assert ui.sees(sale)
    assert not ui.sees("offers plant")


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_opened_auction_fits(language):
    ui, _names = after_bids(Bid(8), size=(1152, 640), language=language, larger_text=True)
    assert faults(ui) == []
    ui.click("bids:0")
    assert faults(ui) == []


def test_a_move_too_long_for_the_room_that_is_left_is_told_in_part():
    ui = window_at(Ask.BUILD, money=999)
    ui.table.market = (30, 31, 32, 33, 34, 35, 36, 37)  # so that none leaves
    ui.match.submit(Build(ui.table.area.names[:12]))
    ui.match.submit(Build(()))
    canvas = Canvas(ui.app.surface, 1)
    log.draw(canvas, Box(0, 0, 266, 80), ui.game.view(), print)
    *_heading, first, second, last = (label.text for label in canvas.labels())
    assert " builds in " in first
    assert second.endswith("…")
    assert last.endswith(" builds nothing")
