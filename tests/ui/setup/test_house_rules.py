from pathlib import Path
from typing import Literal

import pytest

from powergrid.host.match import Match
from powergrid.message import Message
from powergrid.notation.rules import write_house_rules
from powergrid.rules.catalogue import Known, known_rules
from powergrid.rules.declaration import SpecialRule
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.user.presets import load_presets
from powergrid.user.settings import load_settings
from tests.history.games import written
from tests.ui.driver import Driver
from tests.ui.moves import play_until, tab_to
from tests.ui.setup.screens import fill, house, set_up


def test_what_is_set_is_shown_played_and_remembered():
    ui = set_up("serious", "house", "plus:plant_limit:0", "rule:discount", "minus:refill_oil:2")
    fill(ui, "value:start_money:0", "75")
    ui.click("main")
    assert ui.sees("Everyone starts with 75 Elektro.") and ui.sees("House rules (4)")
    ui.click("main")
    wanted = {"discount": True, "plant_limit": 4, "refill_oil": [3, 4, 4], "start_money": 75}
    assert write_house_rules(ui.table.rules.house) == wanted
    assert list(ui.table.money) == [75] * 4 and ui.match.options.serious
    settings, _fault = load_settings()
    again = set_up(house_rules=settings.house_rules, serious=settings.serious)
    assert house(again) == wanted and again.scene.form.serious


def test_each_declared_rule_has_a_row_also_a_new_one(monkeypatch):
    class Weather(SpecialRule, frozen=True):
        name, topic, label = "weather", "fuel", Message("Weather")
        kind: Literal["wet", "dry"] = "wet"

        def describe(self):
            return Message("It is {kind}.", kind=self.kind)

    monkeypatch.setitem(known_rules(), "weather", Known(Weather, {}))
    ui = set_up("house", "rule:weather", size=(1280, 900))
    labelled = [name for name, known in known_rules().items() if known.kind.label]
    assert len(labelled) > 25 and all(ui.has(f"about:{name}") for name in labelled)
    fill(ui, "value:weather:0", "dry")
    assert house(ui) == {"weather": "dry"} and ui.sees("It is dry.")


def test_the_usual_value_is_no_house_rule():
    ui = set_up("edition:beginner", "house")
    assert ui.scene.form.cells("end_cities")[0].text == "7"
    ui.click("plus:end_cities:0", "rule:obsolete", "rule:coal_store")
    assert house(ui) == {"end_cities": 8, "obsolete": False, "coal_store": 8}
    ui.click("minus:end_cities:0", "rule:obsolete", "reset:coal_store")
    assert house(ui) == {}


def test_the_page_is_worked_by_keyboard():
    ui = set_up()
    ui.press("h")
    tab_to(ui, "value:start_money:0")
    ui.write("+")
    ui.press("down")
    ui.write("5")
    tab_to(ui, "rule:discount")
    ui.press("space", "enter")
    assert house(ui) == {"discount": True, "start_money": 51, "step2_cities": 5}


def test_a_value_out_of_range_is_named_and_changes_nothing():
    ui = set_up("house", "plus:start_money:0", "value:start_money:0")
    for digit in "70000":
        ui.write(digit)
    assert ui.sees("Starting money: Make it a whole number from 10 to 9999.")
    ui.press("tab")
    assert house(ui) == {"start_money": 51} and "10 to 9999" in ui.app.toast_text


def test_stepping_skips_plants_that_do_not_exist():
    ui = set_up("house", "rule:last_uranium_plant", *["plus:last_uranium_plant:0"] * 2)
    assert house(ui) == {"last_uranium_plant": 42}


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("end_cities", "40", "has the 40 cities that end the game"),
        ("regions_in_play", "7", "The map has only 6 regions."),
        ("start_coal", "30", "“Fuel at the start (Coal)” is 30, but the market can start with 0"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_the_reason(field, value, reason):
    ui = set_up("house")
    fill(ui, f"value:{field}:0", value)
    assert ui.sees(reason)
    ui.click("main", "players:5")
    assert reason in ui.control("main").off and ui.control("draft").off
    assert ui.sees("These house rules cannot be played.") and ui.sees(reason)
    ui.click("house", "no-house-rules", "main")
    assert not ui.control("main").off


def test_a_rule_without_effect_is_pointed_out():
    ui = set_up(house_rules={"step2_cities": 20})
    assert ui.sees("The rule “Cities for Step 2” has no effect.")


def test_a_remembered_rule_that_is_unknown_costs_only_itself():
    ui = set_up(house_rules={"weather": "wet", "end_cities": 9})
    assert house(ui) == {"end_cities": 9} and "weather" in ui.app.toast_text


def test_a_preset_is_kept_taken_up_replaced_and_deleted():
    ui = set_up("house", "rule:discount")
    fill(ui, "preset-name", "Club {night}")
    ui.press("enter")
    ui = set_up("house", "preset:Club {night}")
    assert house(ui) == {"discount": True}
    ui.click("rule:obsolete", "keep")
    assert len(load_presets()[0][0].house) == 1
    ui.click("main")
    assert len(load_presets()[0][0].house) == 2
    ui.click("delete:Club {night}", "main")
    assert load_presets() == ([], [])


def test_what_is_wrong_with_the_presets_is_told(home):
    presets = [{"name": "Odd", "rules": {"weather": "wet", "end_cities": 9}}, {"name": "Half"}]
    written(home, {"presets": presets}, "house-rules.json")
    ui = set_up("house", "preset-faults")
    assert ui.sees("Preset 2 is left out.")
    ui.click("main", "preset:Odd")
    assert ui.sees("There is no rule “weather”.")
    ui.click("main")
    assert house(ui) == {"end_cities": 9}


def test_play_again_and_rematch_keep_the_house_rules():
    rules = {"end_cities": 2, "on_top": 15}  # the second has no row on the page
    form = set_up("serious", house_rules=rules).scene.form
    record = play_until(form.start(), lambda table: table.over).record()
    for way in ["rematch"], ["main", "last-seed", "main"]:
        ui = Driver()
        ui.app.play(lambda: Match.resume(record, autosave=False))
        ui.until(lambda ui=ui: isinstance(ui.scene, ResultsScene))
        ui.click(*way)
        assert ui.table.round == 1 and ui.match.options.serious
        assert write_house_rules(ui.table.rules.house) == rules
        assert ui.match.record().setup.deck == record.setup.deck


def test_a_maps_own_numbers_are_announced():
    ui = set_up()
    ui.drop(Path(__file__).parents[1] / "special-unannounced.tmx")
    assert ui.sees("The market starts with 0 uranium.")
    assert ui.sees("No uranium is refilled before Step 3")


def test_a_rule_calls_a_region_what_the_screen_does():
    ui = set_up("seat1:person", "draft", "differences", map="northern-europe", language="de")
    assert ui.sees("Dänemark und Norwegen") and not ui.sees("sweden")


def test_all_differences_can_be_listed():
    ui = set_up("players:6", "differences", map="australia", house_rules={"surcharge": False})
    assert ui.sees("House rule: Switched off: Surcharge") and ui.sees("Mines are auctioned")


def test_what_a_board_does_not_offer_is_refused_with_its_reason():
    ui = set_up("players:2", map="korea")
    assert "two fuel markets" in ui.control("edition:recharged").off
    ui.click("players:3", "edition:recharged")
    assert "two fuel markets" in ui.control("players:2").off
    ui.click("edition:beginner", "maps")
    ui.write("china")
    ui.press("enter")
    assert ui.scene.form.edition == "classic" and "need the later Steps" in ui.app.toast_text
    assert "need the later Steps" in ui.control("edition:beginner").off
