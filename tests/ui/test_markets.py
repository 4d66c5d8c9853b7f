"""Plants, fuel and income in the window, under the boards' own rules."""

from copy import copy
from pathlib import Path

import pytest
from msgspec.structs import replace

from powergrid.history.record import read_record, write_record
from powergrid.history.schema import Options
from powergrid.host.match import Match
from powergrid.maps.catalogue import load_map
from powergrid.notation.rules import read_house_rules
from powergrid.rules import Ask, Bidding, Buy, Fuels, Pass, Power, Scrap, deal, rules_for
from powergrid.rules import events as e
from powergrid.rules.sites import add_houses
from powergrid.rules.table import Notes
from powergrid.ui.table.choreography import Choreography
from powergrid.ui.table.fuel_tracks import filled, lanes
from powergrid.wording.names import default_players
from tests.ui.audit import faults, is_fresh
from tests.ui.driver import Driver, match_at
from tests.ui.moves import play_until

SAMPLES = Path(__file__).parents[1] / "rules" / "samples"


def sample_at(name, moves):
    return Driver(match_at(read_record(SAMPLES / f"{name}.json"), moves))


def match_with(seats=3, edition="classic", **rules):
    """Germany with these house rules: a board's own picture takes longer to draw."""
    players = default_players([None] * seats)
    map_ = load_map("germany")
    setup = deal(map_.board, rules_for(map_.board, seats, edition, read_house_rules(rules)), 1)
    return Match.new(map_, replace(setup, order=tuple(range(seats))), players, autosave=False)


def window(ask, plants=(), fuel=None, cities=0, table=None, seats=3, language="en", **rules):
    """Seat 0 is to act in round 3. Plants are its own, or a list by seat."""
    match = match_with(seats, **rules)
    now = match.table
    now.round, now.ask, now.waiting = 3, Ask(ask), now.order
    for seat, own in enumerate(plants if isinstance(plants, list) else [plants]):
        now.plants[seat] = own
        now.market = tuple(plant for plant in now.market if plant not in own)
    now.fuel[0] = fuel or Fuels()
    add_houses(now, 0, now.area.names[:cities])
    now.money[0] = 50
    for name, value in (table or {}).items():
        setattr(now, name, value)
    return Driver(match, language=language)


def confirm(ui):
    ui.press("enter")
    if ui.scene is not ui.game:
        ui.click("main")


def refills(ui):
    box = ui.game.display.places.fuel
    return [x.text for x in ui.app.labels() if box.holds(x.rect.center) and x.text[0] == "+"]


def test_the_fuel_of_a_scrapped_plant_is_kept_unless_it_is_given_up():
    ui = sample_at("scrap-gives-up-fuel", 44)
    ui.click("scrap:4")
    assert ui.prompt.action() == Scrap(4)
    ui.click(*["keep:less"] * 4)
    assert ui.control("keep:less").off
    ui.click("main")
    assert ui.match.view(()).entries[-1].action == Scrap(4, Fuels(coal=4))


def test_a_click_on_an_oil_plant_returns_its_oil_and_no_coal_of_a_plant_that_is_kept():
    ui = sample_at("scrap-dumps-coal", 56)
    ui.click("scrap:11", "scrap:3")
    assert ui.prompt.action() == Scrap(3, Fuels(oil=4))
    assert not ui.has("mix:coal")


def test_a_hybrid_full_of_coal_is_never_set_to_burn_the_oil_of_another_plant():
    ui = sample_at("hybrid-burns-oil", 26)
    ui.click("run:5")
    assert ui.prompt.action() == Power((5,), Fuels(coal=2))
    assert not ui.has("mix:oil")


def test_a_looser_firing_that_is_taken_back_can_be_shown():
    ui = sample_at("hybrid-burns-oil", 27)
    ui.press("ctrl+z")
    assert ui.sees("Burns 2 oil")


def test_the_refill_shown_is_that_of_step_3_once_its_card_is_drawn():
    assert refills(sample_at("refill-before-step3", 18))[1:3] == ["+4", "+3"]


def test_the_refill_shown_is_that_of_step_2_once_it_is_reached_in_building():
    ui = window("build", (13,), cities=6, table={"fuel_market": Fuels(9, 9, 9, 2)})
    assert refills(ui) == ["+4", "+2", "+1", "+1"]
    ui.press("n")
    confirm(ui)
    assert refills(ui) == ["+5", "+3", "+2", "+1"]


TWO_MARKETS = {
    "second_market": "south,north",
    "start_coal": "6",
    "second_track_coal": "1-4x2",
    "second_start_coal": "4",
    "second_track_uranium": "none",
}


def test_the_cheaper_market_is_preselected_and_the_other_is_a_click_away():
    ui = window("buy", (8,), cities=2, **TWO_MARKETS)
    assert ui.prompt.action() == Buy(Fuels(coal=3), "north")
    assert {"North · 10", "South · 21", "North: buy 3 for 10"} <= set(ui.texts())
    assert ui.sees("not sold here")
    ui.click("from:south", "fuel:fill")
    assert ui.prompt.action() == Buy(Fuels(coal=6), "south")
    ui.click("token:coal:1:2")
    confirm(ui)
    assert ui.table.stocks[1].coal == 2
    assert ui.table.money[0] == 44
    assert is_fresh(ui)


def test_a_hint_for_the_other_market_switches_to_it():
    ui = window("buy", (8,), cities=2, **TWO_MARKETS)
    ui.game.draft(Buy(Fuels(coal=1), "south"))
    assert ui.prompt.action() == Buy(Fuels(coal=1), "south")


def test_fuel_above_the_cap_cannot_be_drafted():
    ui = window("buy", (7,), price_cap="3,5,8")
    ui.click("token:oil:3")
    assert ui.prompt.fuel == Fuels(oil=3)
    assert ui.control("fuel:oil:more").off.startswith("Price cap")
    assert ui.sees("Price cap: 3")


def test_a_surcharge_is_in_the_prices_of_the_track():
    ui = window("buy", (4,), surcharge="2,2,2", tokens_uranium="0", start_uranium="0")
    box = ui.game.display.places.fuel
    shown = [x.text for x in ui.app.labels() if box.holds(x.rect.center)]
    assert [text for text in shown if text.isdigit()] == [str(n) for n in range(3, 11)]
    assert "Uranium" not in ui.texts()


@pytest.mark.parametrize(
    ("moved", "counts"), [(0, [0, 0, 3, 3]), (4, [1, 3, 3, 3]), (9, [6, 3, 3, 3])]
)
def test_a_glut_moves_tokens_down_the_track_and_piles_them_up_at_1(moved, counts):
    ui = window("buy", (3,), table={"notes": Notes((("glut", moved),))}, glut="oil")
    lane = lanes(ui.game.display.places.fuel, ui.table.rules)[1]
    held = [len([n for n in space if n is not None]) for space in filled(ui.table, lane, 18)]
    assert (held[:4], sum(held)) == (counts, 18)


def test_a_fuel_goes_by_the_name_that_the_board_gives_it():
    ui = window("buy", (4,), cities=1, alias_coal="natural_gas")
    assert ui.tip("own:4").startswith("Gas plant 4")
    ui.click("main")
    assert ui.sees("buys 2 natural gas for 2")
    assert not any("coal" in text.lower() for text in ui.texts())


def by_turns(**rules):
    return window("buy", [(8,), (4,), (10,)], cities=2, token_turns="true", **rules)


def buy_and_wait(ui, *keys):
    ui.press(*keys)
    confirm(ui)
    ui.until_asked()


def test_a_basket_is_bought_token_by_token_told_in_one_line_and_taken_back_as_one():
    ui = by_turns()
    assert ui.sees("Buy 3 fuel for 3 to 5")
    buy_and_wait(ui)
    buy_and_wait(ui, "backspace")
    buy_and_wait(ui, "backspace", "1", "1")
    assert (ui.table.ask, ui.table.fuel[0], ui.table.fuel[2]) == (Ask.BUILD, Fuels(3), Fuels(2))
    assert [text for text in ui.texts() if "Player 1 buys" in text] == [
        "Player 1 buys 3 coal for 4"
    ]
    for _ in range(3):
        ui.press("ctrl+z")
        ui.click(*["main"] * (ui.scene is not ui.game))
    assert (ui.table.moves, ui.prompt.fuel, ui.prompt.ask_again) == (0, Fuels(3), False)


@pytest.mark.parametrize(
    ("rules", "news"),
    [
        (
            {"track_coal": "1x3,9x9", "start_coal": "12"},
            "Prices have risen: the rest now costs 18.",
        ),
        ({"start_coal": "4"}, "The market has only 1 coal."),
    ],
)
def test_a_basket_that_no_longer_holds_is_asked_about_again(rules, news):
    ui = by_turns(**rules)
    for keys in (), ("backspace", "1"), ("backspace", "1"):
        buy_and_wait(ui, *keys)
    assert (ui.table.seat, ui.table.fuel[0]) == (0, Fuels(1))
    assert ui.sees(news)


def test_after_a_hint_of_one_token_the_player_is_asked_again():
    ui = by_turns()
    ui.press("backspace")
    ui.game.draft(Buy(Fuels(1)))
    ui.app.repaint()
    for keys in (), ("backspace",), ("backspace",):
        buy_and_wait(ui, *keys)
    assert (ui.table.ask, ui.table.seat, ui.table.fuel[0]) == (Ask.BUY, 0, Fuels(1))


def test_full_output_refuses_to_leave_a_city_dark_and_a_blackout_cuts_the_income():
    rules = {"full_output": "true", "blackout": "1,3"}
    ui = window("power", (8, 13), Fuels(3), 4, **rules)
    assert ui.sees("Power 3 cities, earn 32")
    assert ui.sees("blackout: 44 − 12")
    ui.click("run:13")
    assert ui.control("main").off.startswith("Full output")
    ui.press("i")
    assert ui.sees("can earn 32")


MINES = {"mine_11": "2", "mine_23": "3", "mine_demand": "2,2,4"}


def test_mines_stand_beside_the_plants_with_what_they_will_earn():
    table = {"notes": Notes((("export_market", 7),))}
    ui = window("power", (11, 13, 18, 22, 23), cities=1, table=table, **MINES)
    assert ui.tip("owned:mines:0").endswith("The ore earns 20 this round, as things stand.")
    assert ui.sees("Ore earns 4")
    assert ui.sees("You have 50 Income +42 Makes 92")
    assert (ui.has("run:22"), ui.has("owned:22"), ui.has("run:23")) == (True, True, False)


@pytest.mark.parametrize("limit", [1, 6])
def test_any_plant_limit_fits_beside_mines(limit):
    plants = tuple(sorted((11, *(50, 46, 30, 36, 39, 32, 21)[: limit + 1])))
    table = {"auction": Bidding(50, 50, (0,))}
    ui = window("scrap", plants, Fuels(3, 3), 0, table, 6, "de", plant_limit=limit, **MINES)
    assert faults(ui) == []
    assert sum(control.id.startswith("owned:") for control in ui.app.input.controls) == limit + 1


def test_a_plant_without_a_permit_says_why_and_is_skipped():
    map_ = load_map("central-europe")
    setup = deal(map_.board, rules_for(map_.board, 3, "classic"), 1)
    match = Match.new(map_, setup, default_players([None] * 3), autosave=False)
    match.table.market = (3, 4, 11, 12, 13, 14, 15, 16)
    ui = Driver(match)
    assert ui.control("plant:11").off.startswith("Permit needed")
    ui.press("n", "n", "n")
    assert ui.prompt.plant == 12


def test_a_barred_bidder_whose_pass_is_not_made_for_them_is_told_why():
    map_ = load_map("central-europe")
    setup = deal(map_.board, rules_for(map_.board, 3, "classic"), 1)
    match = Match.new(map_, setup, default_players([None] * 3), Options(hide_money=True), False)
    match.table.ask, match.table.auction = Ask.BID, Bidding(11, 11, (0, 1))
    ui = Driver(match)
    assert ui.sees("Permit needed")
    assert (ui.prompt.action(), ui.has("bid:more")) == (Pass(), False)


def test_the_card_on_show_for_step_2_says_so():
    table = {"market": (3, 4, 5, 7, 8, 9, 19), "step2_card_on_show": True}
    ui = window("auction", table=table, step2_by_card="true", withheld="garbage")
    assert ui.tip("plant:99").startswith("Step 2 begins")
    assert "not sold" in ui.tip("plant:19")


def test_the_early_offer_can_be_chosen():
    ui = window("auction", table={"market": (3, 4, 5, 6, 13, 14, 15, 16)}, early_offer="eco")
    assert ui.control("plant:13").box.y == ui.control("plant:3").box.y
    ui.click("plant:13")
    assert ui.prompt.plant == 13


def test_a_restocked_market_sells_all_and_names_what_comes_next():
    ui = window("auction", market="3,3", restock="3,2,4", rising_deal="30,35", unseen="0")
    assert [ui.control(f"plant:{plant}").act is not None for plant in (3, 4, 5)] == [True] * 3
    assert not ui.sees("Future")
    assert "Next from the pile: 6, 7, 8, 9, 10 and 11." in ui.tip("pile")


def test_the_tracker_knows_the_deck():
    ui = window("auction", held_back="18,22", without="50", card_7="eco,0,1")
    assert ui.sees("Step 2 brings 18 and 22")
    ui.press("i")
    ui.click("tab:plants")
    assert ui.texts().count("in Step 2") == 2
    assert ui.sees("31 plants are unseen: 23 in the pile, 8 removed at set-up.")
    assert not ui.has("plant:50")
    assert ui.tip("plant:7").startswith("Wind farm 7")


def test_the_trust_stands_between_the_players_with_its_plant_and_fuel():
    match = play_until(match_with(2, "recharged"), lambda table: table.ask is Ask.BUILD)
    ui, (first, second) = Driver(match), match.table.order
    tops = [ui.control(name).box.y for name in (f"player:{first}", "trust", f"player:{second}")]
    assert tops == sorted(set(tops))
    assert ui.control("trust").box.contains(ui.control(f"owned:{match.table.trust.plants[0]}").box)
    assert ui.sees("10 houses left")


@pytest.mark.parametrize(
    ("seats", "edition", "rules", "kinds"),
    [
        (2, "recharged", {}, {e.TrustTookPlant, e.TrustTookFuel, e.TrustReturnedFuel}),
        (
            3,
            "classic",
            {**TWO_MARKETS, "mine_3": "9", "mine_demand": "2,2,4", "blackout": "1,3"},
            {e.FuelBought, e.Refilled, e.OreSold, e.BlackoutStruck},
        ),
    ],
)
def test_each_new_event_is_acted_out(seats, edition, rules, kinds):
    match = play_until(match_with(seats, edition, **rules), lambda table: table.round == 5)
    ui, timeline, acted = Driver(match), match.replay().timeline, set()
    display = ui.game.display
    for n, entry in enumerate(timeline.entries):
        view = copy(ui.game.view())
        view.table = timeline.table_at(n + 1)
        dance = Choreography(display.places, display.board, view, timeline.table_at(n))
        for event in entry.events:
            flights = dance.flights(replace(entry, events=(event,)))
            if len(flights) > len(dance.flights(replace(entry, events=()))) or any(
                flight.hides == ("plant", getattr(event, "plant", 0)) for flight in flights
            ):
                acted.add(type(event))
    assert kinds <= acted


def test_a_basket_that_is_being_bought_is_saved_with_the_game(tmp_path):
    match = play_until(match_with(token_turns=True), lambda table: table.ask is Ask.BUY)
    ui, seat = Driver(match), match.table.seat
    ui.click("fuel:fill")
    basket = ui.prompt.fuel
    ui.click("main")
    write_record(tmp_path / "game.json", match.record())
    record = read_record(tmp_path / "game.json")
    ui = Driver(Match.resume(record, autosave=False))
    assert ui.table.fuel[seat] != basket
    ui.click("quiet", "main", "quiet", "main")  # the others buy nothing
    ui.until_asked()
    assert ui.table.ask is Ask.BUILD
    assert (ui.table.fuel[seat], ui.match.record().fuel_orders) == (basket, ())
    elsewhere = replace(record, fuel_orders=(replace(record.fuel_orders[0], market=7),))
    assert Match.resume(elsewhere, autosave=False).fuel_orders == {}
