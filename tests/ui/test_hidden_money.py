"""Nothing that the window does by itself tells the table what a player has."""

import pygame
import pytest

from powergrid.advice.purse import least_money
from powergrid.rules import Ask, Buy, Fuels, Pass
from powergrid.ui.kit.dialog import Question
from tests.ui.driver import Driver, new_match
from tests.ui.moves import bot_move, play_until
from tests.ui.positions import window_at

REMINDER = "Can you pay this? Hold K to look, or press again."
#: By decision: how it is set out, and what is clicked. Each ends by pressing the amber button.
DECISIONS = {
    "auction": ({}, ["plant:6", "bid:more", "city:Köln"]),
    "bid": ({"auction": (4, 12, (0, 1, 2))}, []),
    "scrap": ({"auction": (4, 12, (0,)), "plants": (4, 11, 12, 20)}, []),
    "buy": ({}, []),
    "build": ({}, ["cheapest:2"]),
    "power": ({}, []),
}


def shown(ui, sums, clicks):
    """The screen at first, after each click, and with the table open; then all that tips say."""
    ui.table.money[:] = sums
    ui.match.revision += 1
    ui.wait()
    tips = [ui.tip(control.id) for control in ui.app.input.controls]
    pictures = [pygame.image.tobytes(ui.app.surface, "RGB")]
    for name in [*clicks, "main", "almanac"]:
        ui.click(name)
        pictures.append(pygame.image.tobytes(ui.app.surface, "RGB"))
    return [hash(picture) for picture in pictures], tips


@pytest.mark.parametrize("ask", DECISIONS)
def test_the_screen_is_the_same_whatever_the_hidden_sums(ask):
    more, clicks = DECISIONS[ask]
    setting = {"plants": (20,), "fuel": Fuels(1), "cities": ["Essen"], "hide_money": True} | more
    rivals = {1: ((25, 44), Fuels(2), 15)}
    seen = []
    for sums in (1, 400, 0), (300, 0, 77):
        ui = window_at(ask, rivals=rivals, step=2, **setting)
        assert ui.sees("to reach 17, would power 10")
        seen.append(shown(ui, sums, clicks))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("players", "map", "edition", "ask"),
    [(2, "germany", "recharged", Ask.PLACE), (3, "india", "classic", Ask.BUY)],
)
def test_also_when_placing_the_trust_or_buying_by_turns(players, map, edition, ask):
    seen = []
    for sums in (0, 400, 0), (300, 0, 77):
        match = new_match(players, map, edition, hide_money=True)
        play_until(match, lambda table: table.ask is ask)
        match.table.round, match.table.plants[match.table.seat] = 3, (20,)
        ui = Driver(match)
        seen.append(shown(ui, sums[:players], ["fuel:once"] if ask is Ask.BUY else []))
    assert seen[0] == seen[1]


def test_a_price_beyond_what_the_table_knows_of_takes_a_look_or_a_second_press():
    for money, looks in (50, False), (50, True), (3, False):
        ui = window_at("bid", money=money, auction=(4, 9, (0, 1, 2)), hide_money=True)
        ui.wait(5)
        ui.press("k" if looks else "enter")
        assert (ui.sees(REMINDER), ui.table.moves) == (not looks, 0)
        ui.press("enter")
        assert (ui.table.moves, ui.app.toast_text) == (money > 9, None)
    ui.click("quiet")
    assert ui.match.view(()).entries[0].action == Pass()


def test_a_shortfall_goes_from_the_screen_with_the_peek():
    ui = window_at("bid", money=3, auction=(4, 9, (0, 1, 2)), hide_money=True)
    ui.send(ui.key_event("k"))
    ui.press("enter")
    assert ui.app.toast_text == "You need 7 more Elektro."
    ui.send(ui.key_event("k", pygame.KEYUP))
    assert ui.app.toast_text is None


def test_the_default_fuel_is_for_the_cities_owned_and_not_for_those_that_plenty_would_buy():
    ui = window_at("buy", plants=(15, 16), cities=2, money=500, hide_money=True)
    assert ui.prompt.action() == Buy(Fuels(coal=2))


def test_in_round_1_the_money_is_known_to_all_and_so_a_ruinous_bid_is_asked_about():
    ui = Driver(new_match(3, hide_money=True))
    ui.press("n", "5", "0", "enter")
    assert isinstance(ui.scene, Question)


def test_what_the_table_knows_of_is_never_more_than_a_player_has():
    match, known = new_match(3), []
    while (table := match.table).round < 5:
        least = least_money(table, match.view(()).entries, table.seat)
        assert table.round > 1 or least == table.money[table.seat]
        assert least <= table.money[table.seat]
        known.append(least)
        match.submit(bot_move(table))
    assert max(known[-10:]) > 0
