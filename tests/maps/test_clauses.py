"""Rules as a map maker sets them."""

import pytest

from powergrid.maps import inspect_map
from powergrid.maps.stored import map_from_json, map_to_json
from powergrid.maps.summary import special_rules
from powergrid.rules import Game, deal, rules_for
from powergrid.rules.special.coal_store import CoalStore
from tools import rule_fields


def report(drawn, tmp_path, on=None, **properties):
    drawn.give(drawn[on] if on else drawn.root, **properties)
    return inspect_map(drawn.save(tmp_path))


def said(findings):
    return " ".join(str(finding.message) for finding in findings)


def test_a_city_rule_holds_for_its_city_over_its_region_over_the_map(drawn, tmp_path):
    drawn.give(drawn["A"], **{"rule.slots": "7"})
    drawn.give(drawn["A1"], **{"rule.slots": "1,2"})
    map_ = report(drawn, tmp_path, **{"rule.slots": "5,6,7"}).playable()
    area = Game.start(deal(map_.board, rules_for(map_.board, 5), 0)).table.area
    slots = {name: site.slots for name, site in zip(area.names, area.sites, strict=True)}
    assert (slots["A1"], slots["A2"], slots["B1"]) == ((1, 2), (7,), (5, 6, 7))
    assert map_from_json(map_to_json(map_)).board == map_.board


@pytest.mark.parametrize(
    ("name", "store"), [("coal_store", None), ("rule.coal_store", CoalStore(6))]
)
def test_the_coal_store_counts_under_classic_only_with_the_prefix(drawn, tmp_path, name, store):
    board = map_from_json(map_to_json(report(drawn, tmp_path, **{name: 6}).playable())).board
    assert rules_for(board, 4).find(CoalStore) == store
    assert rules_for(board, 4, "recharged").find(CoalStore) == CoalStore(6)


def test_the_starting_money_counts_and_is_announced(drawn, tmp_path):
    map_ = report(drawn, tmp_path, start_money=60, refill_uranium="0,0,1").playable()
    assert rules_for(map_.board, 3).start_money == 60
    assert "No uranium is refilled before Step 3" in " ".join(map(str, special_rules(map_)))


@pytest.mark.parametrize(
    ("on", "properties", "cause"),
    [
        (None, {"rule.blakout": "2,3"}, "Did you mean “rule.blackout”?"),
        ("A1", {"rule.slot": "5"}, "Did you mean “rule.slots”?"),
        ("A1", {"rule.toll": "much"}, "a whole number"),
        ("A1", {"rule.blackout": "2,3"}, "for the whole map"),
        (None, {"rule.mine_11": 2}, "Mines need mine_demand"),
        (None, {"rule.market": "3,4"}, "than are on show"),
    ],
)
def test_a_rule_that_is_unknown_or_impossible_is_a_fault(drawn, tmp_path, on, properties, cause):
    assert cause in said(report(drawn, tmp_path, on, **properties).faults)


@pytest.mark.parametrize(
    ("on", "properties", "cause"),
    [
        (None, {"blackout": "2,3"}, '"rule.blackout"'),
        (None, {"rules_blackout": "2,3"}, '"rule.blackout"'),
        ("A1", {"house_prices": "15,20,25"}, '"rule.slots"'),
        (None, {"discount": "see my notes"}, "true or false"),
        (None, {"coal_store": 8, "rules": "classic"}, "under Recharged only"),
        (None, {"step2_cities": 9, "end_cities": 4}, "before Step 2 begins"),
        (None, {"rule.second_start_coal": 3}, "no second market"),
    ],
)
def test_a_rule_that_would_do_nothing_draws_a_warning(drawn, tmp_path, on, properties, cause):
    found = report(drawn, tmp_path, on, **properties)
    assert found.map and cause in said(found.warnings)


@pytest.mark.parametrize("path", rule_fields.FILES, ids=lambda path: path.name)
def test_tiled_and_the_manual_know_every_rule(path):
    assert path.read_text("utf-8") == rule_fields.FILES[path](), "run tools/rule_fields.py"


def test_a_rule_for_some_games_only_is_announced_with_them(drawn, tmp_path):
    map_ = report(drawn, tmp_path, **{"rule.first_pass_recharged_3p": True}).playable()
    assert str(special_rules(map_)[-1]).startswith(
        "Under Recharged: With 3 players: The first time"
    )
