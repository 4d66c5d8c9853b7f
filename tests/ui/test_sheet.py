"""What the sheet and the panels work out for the player, and what stays in view."""

from pathlib import Path

import pygame
import pytest

from powergrid.history.record import read_record
from powergrid.rules import Ask, Bid, Buy, Fuels, Pass
from powergrid.ui.kit.dialog import Question
from tests.ui.audit import faults, is_fresh
from tests.ui.driver import Driver, match_at, new_match
from tests.ui.positions import window_at

LOST_EARLY = Path(__file__).parents[1] / "host" / "samples" / "lost-early.json"


def pixels(ui, box):
    return pygame.image.tobytes(ui.app.surface.subsurface(pygame.Rect(box)), "RGB")


def test_the_default_fuel_leaves_the_most_money_and_no_warning_counts_unplanned_cities():
    ui = Driver(match_at(read_record(LOST_EARLY), 64))
    assert ui.sees("fuel for 17")
    assert ui.sees("Powered 4 Income +54")
    ui.click("main")
    assert ui.table.moves == 65


def test_fuel_that_costs_more_than_it_earns_is_bought_only_if_the_game_may_end():
    for rival_cities, oil in (3, 0), (16, 3):
        rivals = {1: ((), None, rival_cities)}
        ui = window_at("buy", plants=(7, 33, 44), cities=10, step=2, rivals=rivals, money=12)
        assert ui.prompt.action() == Buy(Fuels(oil=oil))
        assert ui.sees("Plant 7 rests: its fuel costs more than it earns.") == (not oil)
        assert ui.sees("This may be the last round") == bool(oil)


def test_the_default_fuel_follows_the_pencil_until_it_is_touched():
    ui = window_at("buy", plants=(15, 16), cities=["Essen", "Duisburg"], money=12)
    assert ui.prompt.action() == Buy(Fuels(coal=2))
    ui.click("city:Münster", "city:Dortmund")
    assert ui.prompt.action() == Buy(Fuels(2, 2))
    ui.click("fuel:coal:more", "city:Dortmund")
    assert ui.prompt.action() == Buy(Fuels(3, 2))


def test_a_preset_that_would_buy_nothing_says_why_and_names_no_price():
    ui = window_at("buy", plants=(15,), fuel=Fuels(4))
    assert {"All can run", "Fill up"} <= set(ui.texts())
    assert ui.control("fuel:once").off == "You hold enough to run every plant once."
    assert ui.control("fuel:fill").off


@pytest.mark.parametrize(
    ("bid", "warning"),
    [
        ("50", "This leaves 0, and a first city costs 10."),
        ("39", "This leaves 11: too little for a first city and its fuel."),
        ("38", None),
    ],
)
def test_a_bid_that_leaves_too_little_for_a_first_city_is_asked_about(bid, warning):
    ui = Driver(new_match(3))
    ui.press("n", "n", *bid, "enter")
    assert ui.table.moves == (warning is None)
    assert warning is None or (isinstance(ui.scene, Question) and ui.sees(warning))


def test_a_bid_that_leaves_no_fuel_is_asked_about_once_and_dropping_out_never():
    ui = window_at("bid", 2, cities=1, money=12, auction=(4, 10, (0, 1)))
    ui.press("enter")
    assert ui.sees("This leaves 1 for fuel: you power 0, not 1.")
    ui.press("escape", "p")
    assert ui.match.view(()).entries[0].action == Pass()
    ui = window_at("bid", 2, cities=1, money=13, auction=(3, 7, (0, 1)))
    ui.click("main", "main", "main")
    assert (ui.table.seat, ui.prompt.action()) == (0, Bid(10))
    assert ui.sees("This leaves 3 for fuel")
    ui.click("main")
    assert ui.table.seat == 1


def test_a_drafted_pass_has_one_button_and_the_other_bids_on():
    ui = window_at("bid", auction=(4, 9, (0, 1, 2)))
    assert ui.sees("Seating: bids go from left to right")
    ui.press("p", "ctrl+z")
    assert ui.texts().count("Drop out") == 1
    ui.press("backspace")
    assert ui.prompt.action() == Bid(10)
    ui.game.draft(Pass())
    ui.press("p")
    assert ui.table.auction.bidders == (1, 2)


def test_a_plant_for_sale_shows_its_running_cost_and_what_it_adds():
    ui = window_at("auction", plants=(13, 15, 16))
    assert ui.sees("−6 +0")
    assert ui.tip("plant:7").startswith("Oil plant 7")
    assert "A run costs 9 at today’s prices. In place of plant 13, your" in ui.tip("plant:7")
    assert "capacity would go from 7 to 8." in ui.tip("plant:7")
    assert not window_at("auction", helps=False).sees("−6")


def test_next_round_s_order_changes_with_the_basket():
    ui = window_at("build", plants=(18,), cities=["Essen"], rivals={1: ((20,), None, ["Köln"])})
    assert ui.sees("Next round’s order: you are no. 2")
    ui.click("cheapest:1")
    assert ui.sees("Next round’s order: you are no. 1")
    assert ui.tip("next-order").startswith("Player 1: 2 Player 2: 1 Player 3: 0")


def test_every_panel_has_a_threat_once_anyone_could_end_the_game():
    position = {"plants": (20, 29, 42), "fuel": Fuels(5, 2), "cities": 16, "step": 3}
    assert not window_at("build", money=9, **position).sees("would power")
    assert not window_at("build", helps=False, **position).sees("would power")
    ui = window_at("build", **position)
    price = ui.prompt.turn.basket.cheapest(1).total
    assert ui.sees(f"can reach 17 for {price}, would power 15")
    assert f"Could end the game, with {50 - price} left." in ui.tip("player:0")
    assert sum("would power" in text for text in ui.texts()) == 3
    ui.click("cheapest:1")
    assert not ui.sees("Income")
    ui.click("main")
    assert ui.sees("has built to 17, would power 15")
    assert is_fresh(ui)


def test_the_threats_also_arrive_when_their_work_is_spread_over_frames():
    ui = window_at("build", plants=(20, 29, 42), fuel=Fuels(5, 2), cities=16, step=3)
    ui.click("cheapest:1")
    ui.app.patient = False
    ui.click("main")
    ui.until(lambda: ui.sees("has built to 17"))


def test_an_obvious_firing_is_made_once_asked_for_and_can_be_taken_back():
    rivals = {1: ((18,), None, ["Köln"]), 2: ((15, 16), Fuels(2, 2), ["Trier"])}
    ui = window_at("power", plants=(13,), cities=["Essen"], rivals=rivals)
    ui.press("a", "enter")
    ui.until_asked()
    assert (ui.table.ask, ui.table.seat, ui.table.money[1]) == (Ask.POWER, 2, 72)
    ui.press("ctrl+z")
    ui.wait(5)
    assert (ui.table.seat, ui.prompt is not None) == (1, True)


def test_neither_a_refusal_nor_a_tip_lies_over_the_sheet():
    ui = window_at("build", cities=["Essen"], money=12)
    ui.wait()
    sheet = ui.game.display.places.decision
    before, whole = pixels(ui, sheet), pixels(ui, ui.app.surface.get_rect())
    ui.click("cheapest:3")
    assert ui.app.toast_text
    assert pixels(ui, sheet) == before
    ui.point("next-order")
    ui.wait(9)
    ui.wait()
    assert ui.app.input.tip_owner().id == "next-order"
    assert pixels(ui, sheet) == before
    assert pixels(ui, ui.app.surface.get_rect()) != whole


def test_the_table_leaves_the_map_as_it_is_and_a_click_on_that_closes_it():
    ui = window_at("build", cities=["Essen"])
    ui.wait()
    board = ui.game.display.places.board
    before = pixels(ui, board)
    ui.press("i")
    assert ui.sees("THE TABLE")
    assert (pixels(ui, board), faults(ui)) == (before, [])
    ui.click(board.center)
    assert ui.scene is ui.game


def test_a_pointer_left_lying_on_a_button_brings_up_no_tip_in_the_next_decision():
    ui = Driver(new_match(3))
    ui.click("plant:3", "main", "quiet", "quiet")
    ui.wait()
    assert ui.control("quiet").off and ui.app.input.tip_owner() is None
    x, y = ui.control("quiet").box.center
    ui.point((x + 3, y))
    assert ui.app.input.tip_owner().id == "quiet"
