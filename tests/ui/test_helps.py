"""The arithmetic that the window does, and its warnings."""

from hypothesis import given, settings
from hypothesis import strategies as st

from powergrid.rules import FUELS, PLANTS, Bid, Build, Buy, Fuels, Pass, Power
from powergrid.rules.cards import PRINTED_CARDS as CARDS
from powergrid.ui.kit.dialog import Question
from powergrid.ui.pieces.cards import count_fuel, stored
from powergrid.wording.reasons import explain_reason
from tests.ui.positions import window_at


def last(ui):
    return ui.match.view(()).entries[-1].action


def test_the_budget_line_adds_up_the_round():
    ui = window_at("auction", cities=["Essen"])
    ui.click("plant:4")
    assert ui.sees("You have 50 Bid −4 Fuel −2 Left 44 Powered 1 Income +22")


def test_cities_pencilled_in_during_the_auction_join_the_budget_and_then_the_basket():
    ui = window_at("auction", 2, plants=(18,), cities=["Essen"], waiting=(0,))
    ui.click("city:Münster", "city:Duisburg", "plant:4")
    assert ui.sees("Bid −4 Fuel −2 2 cities −26 Left 18 Powered 3 Income +44")
    ui.click("main", "main", "main", "main")
    assert ui.sees("Build 2 cities for 26")


def test_a_city_under_the_pointer_shows_its_price_and_route():
    ui = window_at("build", cities=["Essen"])
    plain = ui.app.surface.copy()
    ui.point("city:Aachen")
    ui.wait()
    assert ui.sees("21")
    assert (
        ui.tip("city:Aachen") == "Aachen Links 11 from Essen + house 10 = 21 By way of Düsseldorf"
    )
    screen = ui.game.display
    a, b = (screen.board.city_at(screen.places.board, city) for city in ("Essen", "Düsseldorf"))
    on_the_link = ui.pixel(((a[0] + b[0]) / 2 - 6, (a[1] + b[1]) / 2))
    assert ui.app.surface.get_at(on_the_link).r > plain.get_at(on_the_link).r + 100


def test_a_basket_is_paid_in_its_cheapest_order():
    ui = window_at("build", cities=["Essen"])
    ui.click("city:Aachen", "city:Düsseldorf")
    assert ui.sees("Build 2 cities for 31")
    ui.click("main")
    assert last(ui) == Build(("Düsseldorf", "Aachen"))


def test_cheapest_cities_fills_the_basket_and_a_click_takes_one_out():
    ui = window_at("build", cities=["Essen"])
    ui.click("cheapest:2")
    assert ui.sees("Build 2 cities for 22")
    ui.click("leg:Duisburg")
    assert ui.sees("Build 1 city for 12")
    assert ui.control("cheapest:5").off == "You need 12 more Elektro."


def test_a_city_that_cannot_be_built_says_why():
    ui = window_at("build", cities=["Essen"], rivals={1: ((), None, ["Köln"])})
    ui.click("city:Köln")
    assert ui.app.toast_text == "Köln is full in Step 1."
    assert ui.control("city:Essen").off == "You already have a house in Essen."


def test_prices_can_be_seen_as_a_rival_sees_them():
    ui = window_at("build", cities=["Essen"], rivals={1: ((11, 12), None, ["Köln"])})
    ui.click("player:1")
    assert ui.sees("Prices as Player 2 sees them")
    assert "Links 7 from Köln" in ui.tip("city:Aachen")
    ui.click("rival")
    assert "Links 11 from Essen" in ui.tip("city:Aachen")


def test_fuel_is_preselected_only_for_cities_that_can_be_paid_for():
    ui = window_at("buy", plants=(15, 16), cities=["Essen", "Düsseldorf"], money=18)
    assert ui.prompt.action() == Buy(Fuels(coal=2))
    assert ui.sees("Fuel −2 1 city −10 Left 6 Powered 3 Income +44")


def test_the_fuel_presets():
    ui = window_at("buy", plants=(12, 14), fuel=Fuels(oil=1), money=80)
    ui.click("fuel:once")
    assert ui.prompt.action() == Buy(Fuels(1, 0, 2))
    ui.click("fuel:fill")
    assert ui.prompt.action() == Buy(Fuels(3, 0, 4))
    assert ui.control("fuel:oil:more").off == "Your plants have no room for more oil."
    ui.click("quiet", "token:coal:22")
    assert ui.sees("Buy 2 fuel for 2")


def test_a_needed_plant_without_fuel_is_a_warning():
    ui = window_at("buy", plants=(20, 29), fuel=Fuels(coal=3), cities=9)
    ui.click("quiet")
    assert ui.sees("Plant 29 is left without fuel: you power 5, not 9.")
    ui.click("main")
    assert isinstance(ui.scene, Question)
    ui.click("back")
    assert not ui.match.view(()).entries
    ui.click("main", "main")
    assert last(ui) == Buy()


def test_there_is_no_warning_when_a_hybrid_has_the_other_fuel_or_the_plant_is_not_needed():
    for fuel, cities in (Fuels(3, 1), 9), (Fuels(coal=3), 5):
        ui = window_at("buy", plants=(20, 29), fuel=fuel, cities=cities, money=9)
        if not ui.control("quiet").off:
            ui.click("quiet")
        ui.click("main")
        assert last(ui) == Buy()


def test_the_best_firing_is_preselected_and_can_be_changed():
    ui = window_at("power", plants=(20, 29, 42), fuel=Fuels(5, 1), cities=15)
    assert ui.sees("Power 15 cities, earn 134")
    ui.click("run:42", "mix:coal")
    assert ui.sees("6 cities stay dark that you could light, for 36 more.")
    ui.click("main", "main")
    assert last(ui) == Power((20, 29), Fuels(coal=4))


def test_starting_step_2_is_pointed_out_but_not_asked_about():
    ui = window_at("build", cities=6, waiting=(0,))
    assert not ui.sees("Step 2.")
    ui.click("cheapest:1")
    assert ui.sees("This starts Step 2.")
    ui.click("main")
    assert ui.sees("STEP 2 BEGINS")
    assert ui.sees("the second house costs 15")
    ui.press("escape", "l")
    assert ui.sees("leaves: the lowest goes for Step 2")


def test_ending_a_lost_game_is_a_warning_and_a_won_one_is_not():
    rival = {1: ((44, 50, 25), Fuels(coal=2), 16)}
    ui = window_at(
        "build",
        plants=(20, 29, 42),
        fuel=Fuels(5, 2),
        cities=16,
        step=3,
        rivals=rival,
        waiting=(0,),
    )
    ui.click("cheapest:1")
    assert ui.sees("This ends the game, and you would lose 15 to 16.")
    ui = window_at(
        "build", plants=(20, 36, 42), fuel=Fuels(8), cities=16, step=3, rivals=rival, waiting=(0,)
    )
    ui.click("cheapest:1")
    assert ui.sees("This ends the game, and you win with 17.")


def test_a_rival_who_has_yet_to_build_is_reckoned_with():
    rival = {1: ((44, 50, 25), Fuels(coal=2), 14)}
    ui = window_at("build", plants=(20, 29, 42), fuel=Fuels(5, 2), cities=16, step=3, rivals=rival)
    ui.click("cheapest:1")
    assert ui.sees("This ends the game: you power 15, Player 2 can reach 1")


def test_the_tracker_tells_seen_plants_from_those_to_come():
    ui = window_at("auction", waiting=(0,))
    ui.click("plant:4", "main", "almanac", "tab:plants")
    assert ui.sees("33 plants are unseen: 25 in the pile, 8 removed at set-up.")
    assert ui.texts().count("on show") == 8


def test_purists_get_no_help():
    ui = window_at("build", plants=(18,), cities=["Essen"], helps=False)
    ui.point("city:Aachen")
    assert not ui.has("cheapest:1")
    assert ui.tip("city:Aachen") == "Aachen"
    assert not ui.sees("Income")
    assert window_at("buy", plants=(4,), helps=False).prompt.action() == Buy()
    ui = window_at("power", plants=(18,), cities=2, helps=False)
    ui.click("main")
    assert last(ui) == Power()


def test_a_hint_is_drafted_with_its_reason_and_never_played():
    ui = window_at("build", plants=(22, 27), cities=["Essen"])
    ui.press("h")
    ui.until(lambda: ui.game.adviser.hint)
    hint = ui.game.adviser.hint
    assert set(ui.prompt.action().cities) == set(hint.action.cities) != set()
    assert ui.sees(explain_reason(hint.reason))
    assert not ui.match.view(()).entries
    ui.app.close()


def test_a_hint_to_drop_out_is_drafted_until_the_bid_is_touched():
    ui = window_at("bid", auction=(3, 45, (0, 1, 2)))
    ui.press("h")
    ui.until(lambda: ui.game.adviser.hint)
    assert ui.prompt.action() == Pass()
    ui.click("bid:more")
    assert ui.prompt.action() == Bid(47)
    ui.app.close()


def test_staying_without_a_city_is_asked_about_and_enter_goes_back():
    ui = window_at("build", plants=(18,))
    ui.press("enter")
    assert ui.sees("With no city you earn 10; one would earn 22.")
    ui.press("enter")
    assert not isinstance(ui.scene, Question)
    assert not ui.match.view(()).entries


@given(st.lists(st.sampled_from(sorted(PLANTS)), min_size=1, max_size=4, unique=True), st.randoms())
@settings(max_examples=300)
def test_all_fuel_is_shown_and_the_plants_that_run_hold_theirs(plants, rng):
    plants, fuel = tuple(sorted(plants)), Fuels()
    for _ in range(rng.randrange(30)):
        more = fuel.plus(Fuels.of(rng.choice(FUELS)))
        fuel = more if CARDS.fits(plants, more) else fuel
    held = stored(CARDS, plants, fuel)
    assert count_fuel(sum(held.values(), ())) == fuel
    assert all(len(held[plant]) >= PLANTS[plant].burns for plant in CARDS.running(plants, fuel))
