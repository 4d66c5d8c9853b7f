"""Placing the Trust, and building where cities have rules of their own."""

from powergrid.rules import TRUST, Ask, Build, Place
from powergrid.rules.sites import add_houses
from powergrid.ui.dialogs.reference import Reference
from tests.ui.audit import is_fresh
from tests.ui.driver import Driver, new_match
from tests.ui.moves import by_keyboard, by_mouse

GERMAN = ["west", "northwest", "southwest"]


def building(map, cities=(), *, players=5, edition="classic", round=3, built=0, **how):
    """Seat 0 is to build, with 200 Elektro and a wind farm."""
    match = new_match(players, map, edition, **how)
    table = match.table
    table.round, table.ask, table.order = round, Ask.BUILD, tuple(range(players))
    table.waiting = table.order
    if cities:
        add_houses(table, 0, cities)
    table.money[0], table.plants[0], table.built = 200, (44,), built
    return Driver(match)


def last_move(ui):
    return ui.match.record().moves[-1].action


def test_the_trust_is_placed_by_mouse_or_keyboard_beside_its_houses():
    ui = Driver(new_match(2, "germany-recharged", "recharged", regions=GERMAN), animations=True)
    assert ui.control("main").off == "Click a marked city first."
    by_mouse(ui, Place("Kiel"))
    assert ("house", TRUST, "Kiel") in ui.game.display.motion.moving
    assert ui.tip("city:Kiel") == "Kiel The Trust Kiel is full in Step 1."
    assert ui.control("city:Essen").off == "Essen has no link to a city of the Trust."
    by_keyboard(ui, Place("Hamburg"))
    assert last_move(ui) == Place("Hamburg")
    ui.press("n", "n", "enter")
    assert last_move(ui) == Place("Cuxhaven")  # after Bremen, in the alphabet
    ui.press("f1")
    assert isinstance(ui.scene, Reference)
    assert ui.sees("Before round 1 you place the Trust’s houses")


def test_a_hint_fills_in_the_placing_and_undo_brings_the_choice_back():
    ui = Driver(new_match(2, "germany-recharged", "recharged"))
    ui.press("h")
    ui.until(lambda: ui.game.adviser.hint)
    hint = ui.game.adviser.hint.action
    assert ui.sees(f"Place in {hint.city}")
    ui.press("enter", "ctrl+z")
    assert (ui.table.moves, ui.prompt.action()) == (0, hint)


def test_a_city_says_that_the_trust_will_follow():
    ui = building("germany-recharged", players=2, edition="recharged", regions=GERMAN)
    assert ui.tip("city:Kiel").endswith("The Trust follows you into it.")


def test_japan_tells_its_starting_closed_and_small_cities():
    ui = building("japan", round=1)
    assert "10/10/20 Room in Steps 1/2/3: 2/2/3 A starting city." in ui.tip("city:Tokyo")
    assert "Houses here: 15/20 Closed until Step 2." in ui.tip("city:Saitama")
    assert ui.control("city:Kyoto").off == "Kyoto is not a starting city."
    ui.click("city:Tokyo", "city:Sapporo", "main")
    assert last_move(ui) == Build(("Tokyo", "Sapporo"), "Sapporo")


def test_a_second_network_begins_only_when_the_player_says_so():
    ui = building("japan", ["Tokyo"])
    ui.click("city:Sapporo")
    assert ui.prompt.action() == Build(("Sapporo",))
    assert "As the start of your second network it costs 10." in ui.tip("city:Osaka")
    ui.press("s")
    ui.click("menu", "hide_money", "hide_money", "main")
    assert ui.sees("Build 1 city for 10")
    assert ui.sees("your second network")
    ui.press("backspace", "s")
    assert ui.control("city:Chiba").off == "Chiba is not a starting city."
    ui.click("city:Osaka", "city:Kyoto", "main")
    assert last_move(ui) == Build(("Osaka", "Kyoto"), "Osaka")
    assert ui.tip("second:unused").endswith(": Player 2, Player 3, Player 4, Player 5")
    ui.press("ctrl+z", "enter")
    assert ui.prompt.action() == Build(("Osaka", "Kyoto"), "Osaka")


def test_bremen_is_priced_by_its_tolls():
    ui = building("bremen", ["Seehausen"])
    tip = ui.tip("city:Gröpelingen")
    assert "Toll 8," in tip
    assert "Tolls 17 from Seehausen + house 8 = 25 By way of Häfen" in tip
    ui.click("city:Gröpelingen")
    assert ui.prompt.turn.basket.entered() == {"Häfen", "Gröpelingen"}
    assert ui.sees("tolls 17 + house 8")
    assert ui.sees("House price 8 14 20")


def test_another_island_costs_its_fee_and_lights_no_link():
    regions = ["england-south", "england-north", "wales", "ireland", "northern-ireland"]
    ui = building("uk-ireland", ["Leeds"], regions=regions)
    tip = ui.tip("city:Dublin")
    assert "no permit for nuclear plants. Fee for a new island 20 + house 10 = 30" in tip
    ui.click("city:Dublin")
    assert ui.sees("Dublin a new island")
    assert ui.prompt.turn.basket.links() == ui.prompt.turn.basket.leaps() == frozenset()


def test_a_far_city_is_connected_at_the_cap_along_no_link():
    ui = building("germany", ["Flensburg"], players=3, regions=GERMAN, house={"link_cap": 20})
    assert ui.tip("city:Trier") == "Trier Flat rate for any distance 20 + house 10 = 30"
    ui.click("city:Trier")
    ui.point("city:Aachen")
    basket = ui.prompt.turn.basket
    assert [leap[:2] for leap in basket.leaps()] == [("Trier", "Flensburg")]
    assert not basket.links()
    assert is_fresh(ui)


def test_a_blackout_shows_in_the_status_the_notice_and_the_income():
    house = {"blackout": "2, 3"}
    ui = building("germany", ["Kiel"], players=3, regions=GERMAN, house=house, built=5)
    assert ui.sees("Blackout: 2 to go")
    ui.click("city:Flensburg")
    assert ui.sees("One more house this round means a blackout.")
    ui.click("city:Hamburg")
    assert ui.sees("This causes a blackout, which costs you 9.")
    assert ui.sees("Income +35")
    ui.click("main")
    assert ui.sees("Blackout!")


def test_a_dearer_toll_is_saved_by_starting_there():
    ui = building("bremen")
    ui.click("city:Pusdorf")
    assert ui.tip("city:Strom").endswith(
        "costs 8. It changes the ways to your other choices, so it adds 15."
    )
