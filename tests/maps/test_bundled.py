import json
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
from tests.maps.clashes import clashes
from tests.maps.drawn import needs_tiled, saved_by_tiled

NAMES = ["germany", "usa", "benelux", "germany-recharged"]
FILES = [*(f"{name}.tmx" for name in NAMES), "templates/starter.tmx"]


def test_the_bundled_maps_in_their_order():
    assert [(entry.name, entry.bundled) for entry in list_maps()] == [(n, True) for n in NAMES]


@pytest.mark.parametrize(
    ("name", "links", "total"),
    [("germany", 83, 992), ("usa", 87, 907), ("germany-recharged", 83, 998)],
)
def test_the_published_boards_have_their_links(name, links, total):
    board = load_map(name).board
    assert (len(board.links), sum(link.cost for link in board.links)) == (links, total)


@pytest.mark.parametrize("name", NAMES)
def test_six_regions_of_seven_cities_each_linked_within_itself(name):
    board = load_map(name).board
    assert [list(map(len, board.islands([region]))) for region in board.regions] == [[7]] * 6


@pytest.mark.parametrize("file", FILES)
def test_no_warning_no_clash_and_a_seat_for_everyone(file):
    report = inspect_map(folders.BUNDLED_MAPS / file)
    assert report.warnings == []
    assert clashes(report.map.layout) == []
    assert player_counts(report.map.board) == (2, 3, 4, 5, 6)


def test_a_boards_own_recharged_rule_is_a_property_of_its_map():
    germany, usa, recharged = map(load_map, ["germany", "usa", "germany-recharged"])
    assert rules_for(usa.board, 4, "recharged").find(CoalStore) == CoalStore(8)
    assert rules_for(recharged.board, 4, "recharged").find(UraniumStop) == UraniumStop(39)
    assert (germany.suggested_rules, recharged.suggested_rules) == (None, "recharged")


@needs_tiled
@pytest.mark.parametrize("form", ["tmx", "json"])
@pytest.mark.parametrize("file", FILES)
def test_saved_again_by_tiled_it_is_the_same_map(file, form, tmp_path):
    path = folders.BUNDLED_MAPS / file
    again = inspect_map(saved_by_tiled(path, tmp_path, form)).playable()
    assert replace(again, name=str(path)) == inspect_map(path).map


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
