import pytest

from powergrid.maps.overview import prepared_overview
from powergrid.ui.screens.setup import shelf
from powergrid.ui.screens.setup.scene import SetupScene
from powergrid.wording.language import LANGUAGES
from tests.maps.drawn import small
from tests.ui.audit import covered, faults
from tests.ui.setup.screens import set_up


def found(ui):
    return [item.entry.name for item in ui.scene.found]


def test_it_opens_without_reading_a_map(monkeypatch):
    ui = set_up()
    monkeypatch.setattr(shelf, "read_entry", None)
    ui.click("maps")
    assert len(found(ui)) >= 24 and all(item.picture for item in ui.scene.found)


def test_a_bundled_map_that_has_changed_is_read_instead(monkeypatch):
    def but_for_usa(entry):
        return None if entry.name == "usa" else prepared_overview(entry)

    monkeypatch.setattr(shelf, "prepared_overview", but_for_usa)
    ui = set_up("maps")
    ui.until(lambda: all(item.picture for item in ui.scene.found))
    assert ui.sees("close-knit east")


def test_search_finds_titles_rules_and_cities_in_any_spelling():
    ui = set_up("maps", language="de")
    for query, first in [
        ("FRANKR", "france"),
        ("france", "france"),
        ("wurttemberg", "baden-wuerttemberg"),
        ("stromausfall", "india"),
        ("seoul", "korea"),
    ]:
        ui.write(query)
        assert found(ui)[0] == first
        ui.press("escape")
    ui.write("{atlantis}")
    assert found(ui) == [] and ui.sees("{atlantis}") and ui.control("random").off
    ui.press("enter", "down", "escape", "escape")
    assert isinstance(ui.scene, SetupScene)


def test_a_map_is_chosen_by_keyboard():
    ui = set_up()
    ui.press("m")
    names = found(ui)
    ui.press("end")
    assert ui.has(f"map:{names[-1]}") and not ui.has("map:germany")
    ui.press("home", "down", "right", "enter")
    assert ui.scene.form.map.name == names[4]


def test_a_random_pick_is_another_of_those_found():
    ui = set_up("maps")
    ui.write("germany")
    assert found(ui) == ["germany", "germany-recharged"]
    ui.press("ctrl+r")
    assert (ui.scene.form.map.name, ui.scene.form.edition) == ("germany-recharged", "recharged")


def test_players_editions_and_single_sources_are_shown():
    ui = set_up("maps")
    ui.write("korea")
    assert ui.sees("2–6 players · Classic, First game, Recharged (3–6)")
    assert not ui.sees("Single source")
    ui.press("escape")
    ui.write("bremen toll")
    assert ui.sees("Single source") and "single source" in ui.tip("map:bremen")
    ui.press("enter")
    assert ui.sees("BREMEN Single source")


def test_a_map_that_is_dropped_on_it_is_chosen(tmp_path):
    ui = set_up("maps")
    ui.drop(small().save(tmp_path, "gift.tmx"))
    assert ui.scene.form.map.name.endswith("gift.tmx")


@pytest.mark.parametrize(
    ("language", "size", "larger"),
    [("de", (1152, 640), False), *((code, (1280, 720), True) for code in LANGUAGES)],
    ids=str,
)
def test_the_browser_the_house_rules_and_their_summary_fit(language, size, larger):
    ui = set_up("players:6", "maps", size=size, language=language, larger_text=larger)
    wrong = faults(ui) + covered(ui)
    ui.press("end")
    wrong += faults(ui)
    assert not any(text.endswith(" …") and len(text) > 36 for text in ui.texts())
    ui.click("map:india", "house")
    form = ui.scene.form
    for control in ui.app.input.controls:
        if control.id.startswith("rule:"):
            form.switch(control.id.removeprefix("rule:"))
    form.set("start_money", 9999)
    form.set("house_prices", "100,200,999")
    ui.click("plus:refill_uranium:2")
    wrong += faults(ui) + covered(ui)
    ui.click("main")
    assert wrong + faults(ui) + covered(ui) == []


@pytest.mark.parametrize(
    ("map", "own"), [("germany", "Germany Recharged"), ("usa", "USA Recharged"), ("benelux", "")]
)
def test_an_edition_points_to_its_own_version_of_the_board(map, own):
    assert set_up("edition:recharged", map=map).sees(f"Its own board is “{own}") == bool(own)
