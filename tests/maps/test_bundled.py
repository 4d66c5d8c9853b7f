import hashlib
import json
from functools import cache
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from powergrid import folders
from powergrid.maps import inspect_map
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.maps.starter import PROJECT
from powergrid.rules import player_counts, rules_for
from powergrid.rules.special.coal_store import CoalStore
from powergrid.rules.special.uranium_stop import UraniumStop
from powergrid.wording.language import use_language
from powergrid.wording.names import map_description
from tests.maps.clashes import clashes
from tests.maps.drawn import needs_tiled, saved_by_tiled

BASE = ["germany", "usa", "benelux", "germany-recharged"]
#: Regions, cities, links, and the `digest` of the tables that each map was drawn from.
EXPANSIONS = {
    "usa-recharged": (6, 42, 86, "2ade4f47da89"),
    "italy": (6, 42, 81, "4eb8c73048ee"),
    "france": (6, 42, 93, "3402882d0d9c"),
    "brazil": (6, 42, 89, "e41beb248f0d"),
    "quebec": (6, 42, 65, "7f5a44e27818"),
    "central-europe": (6, 42, 96, "d6e740d504f0"),
    "spain-portugal": (6, 42, 97, "9a59f9ded4da"),
    "northern-europe": (6, 42, 91, "d8c2ffd07395"),
    "benelux-2006": (5, 35, 74, "6111c7e64bbf"),
    "south-africa": (5, 35, 61, "94b5f0b7a5f9"),
    "baden-wuerttemberg": (5, 35, 69, "feca18f9b28b"),
    "russia": (6, 42, 91, "b3127a9782ea"),
    "japan": (5, 35, 53, "5b683e608112"),
    "uk-ireland": (6, 40, 74, "69be197b978b"),
    "bremen": (5, 25, 53, "29f872fcc577"),
    "korea": (6, 42, 80, "86d3740a039a"),
    "china": (6, 42, 83, "3d4df67ef2fe"),
    "australia": (5, 35, 47, "7cef30ae0868"),
    "india": (6, 42, 77, "64ef31acb445"),
    "middle-east": (6, 42, 84, "9934e2c44083"),
}
NAMES = [*BASE, *EXPANSIONS]
FILES = [*(f"{name}.tmx" for name in NAMES), "templates/starter.tmx"]
NO_FIRST_GAME = {
    "spain-portugal",
    "baden-wuerttemberg",
    "japan",
    "china",
    "australia",
    "india",
    "middle-east",
}
NO_TRUST = {"korea", "australia", "india"}
SINGLE_SOURCE = {"usa-recharged", "south-africa", "bremen", "china", "india", "middle-east"}


@cache
def inspected(file):
    return inspect_map(folders.BUNDLED_MAPS / file)


def digest(board):
    cities = sorted((city.name, city.region) for city in board.cities)
    links = sorted((*sorted((link.a, link.b)), link.cost) for link in board.links)
    return hashlib.sha256(repr([cities, links]).encode()).hexdigest()[:12]


def test_the_bundled_maps_in_their_order():
    order = (folders.BUNDLED_MAPS / "order.txt").read_text(encoding="utf-8").split()
    assert [(entry.name, entry.bundled) for entry in list_maps()] == [(n, True) for n in order]
    assert (order[0], sorted(order)) == ("germany", sorted(NAMES))


@pytest.mark.parametrize("name", EXPANSIONS)
def test_an_expansion_has_its_cities_links_and_costs(name):
    board = inspected(f"{name}.tmx").map.board
    counts = len(board.regions), len(board.cities), len(board.links)
    assert (*counts, digest(board)) == EXPANSIONS[name]


@pytest.mark.parametrize("name", NAMES)
def test_the_editions_and_seats_that_a_board_offers(name):
    board, everyone = inspected(f"{name}.tmx").map.board, (2, 3, 4, 5, 6)
    assert player_counts(board, "beginner") == (() if name in NO_FIRST_GAME else everyone)
    assert player_counts(board, "recharged") == (everyone[1:] if name in NO_TRUST else everyone)


@pytest.mark.parametrize("name", NAMES)
def test_a_map_names_its_sources(name):
    properties = ElementTree.parse(folders.BUNDLED_MAPS / f"{name}.tmx").find("properties")
    stated = {entry.get("name"): entry.get("value") for entry in properties}
    assert ("boardgamers.space" in stated["credits"]) == (name in EXPANSIONS)
    assert ("GeoNames" in stated["credits"]) == (name != "bremen")
    assert (stated.get("single_source") == "true") == (name in SINGLE_SOURCE)


@pytest.mark.parametrize("language", ["de", "nl"])
def test_our_descriptions_are_translated_and_a_users_is_not(language):
    use_language(language)
    ours = [inspected(f"{name}.tmx").description for name in NAMES]
    assert [text for text in ours if map_description(text) == text] == []
    assert map_description("Coal") == "Coal"


@pytest.mark.parametrize(
    ("name", "links", "total"),
    [("germany", 83, 992), ("usa", 87, 907), ("germany-recharged", 83, 998)],
)
def test_the_published_boards_have_their_links(name, links, total):
    board = load_map(name).board
    assert (len(board.links), sum(link.cost for link in board.links)) == (links, total)


@pytest.mark.parametrize("name", BASE)
def test_six_regions_of_seven_cities_each_linked_within_itself(name):
    board = load_map(name).board
    assert [list(map(len, board.islands([region]))) for region in board.regions] == [[7]] * 6


@pytest.mark.parametrize("file", FILES)
def test_no_warning_no_clash_and_a_seat_for_everyone(file):
    report = inspected(file)
    assert (report.warnings, report.moved) == ([], {})
    assert clashes(report.map.layout) == []
    assert player_counts(report.map.board) == (2, 3, 4, 5, 6)


def test_a_boards_own_recharged_rule_is_a_property_of_its_map():
    germany, usa, recharged = map(load_map, ["germany", "usa", "germany-recharged"])
    assert rules_for(usa.board, 4, "recharged").find(CoalStore) == CoalStore(8)
    assert rules_for(recharged.board, 4, "recharged").find(UraniumStop) == UraniumStop(39)
    assert (germany.suggested_rules, recharged.suggested_rules) == (None, "recharged")


@needs_tiled
@pytest.mark.parametrize("form", ["tmx", "json"])
@pytest.mark.parametrize(
    "file", ["germany.tmx", "japan.tmx", "northern-europe.tmx", "templates/starter.tmx"]
)
def test_saved_again_by_tiled_it_is_the_same_map(file, form, tmp_path):
    path = folders.BUNDLED_MAPS / file
    again = inspect_map(saved_by_tiled(path, tmp_path, form)).playable()
    assert replace(again, name=str(path)) == inspected(file).map


def test_old_and_new_tiled_are_given_the_same_classes():
    project = json.loads((folders.BUNDLED_MAPS / PROJECT).read_text())
    new = {
        kind["name"]: {m["name"]: (m["type"], str(m["value"])) for m in kind["members"]}
        for kind in project["propertyTypes"]
        if kind["type"] == "class" and "object" in kind["useAs"]
    }
    types = ElementTree.parse(Path(folders.BUNDLED_MAPS, project["objectTypesFile"])).getroot()
    old = {
        k.get("name"): {m.get("name"): (m.get("type"), m.get("default")) for m in k} for k in types
    }
    assert old == new
    # Tiled does not save a value that equals the default, so that must not be a valid cost.
    assert new["link"]["cost"] == ("int", "-1")
