"""The network is given what it was trained on, as the code of that time made the sample."""

import json
from pathlib import Path

import pytest

from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.evaluation.features import features
from powergrid.bots.learned.network import trained
from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline
from powergrid.rules import NO_FUEL, Ask, Fuels
from tests.bots.tables import late_game

TESTS = Path(__file__).parents[1]
CASES = json.loads((TESTS / "bots" / "samples" / "network-inputs.json").read_bytes())


def named(table):
    """A seat's own are those of the first in the queue."""
    shared, own = features(surveyed([table]))
    return {name: float(values[0]) for name, values in shared.items()} | {
        f"own.{name}": float(values[0, 0]) for name, values in own.items()
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}-{case['at']}")
def test_each_input_has_the_value_that_its_name_had_in_training(case):
    record = read_record(TESTS / "history" / "samples" / "finished" / f"{case['game']}.json")
    table = Timeline(record.setup, record.moves).table_at(case["at"])
    assert named(table) == pytest.approx(case["inputs"], abs=0.006)


def test_the_network_reads_every_input_of_the_sample():
    assert {*trained().shared, *(f"own.{name}" for name in trained().own)} == {*CASES[0]["inputs"]}


def test_the_inputs_say_what_their_names_do():
    """On a chain with links of 2, seat 0 builds first: for 15 + 4, 15 + 2 and 10 + 6."""
    first = 4, (13, 20, 26), Fuels(1, 2), 70
    game = late_game(first, (5, (25,), NO_FUEL, 9), (9, (44,), NO_FUEL, 0), ask=Ask.AUCTION)
    shared = {"players": 3, "past_step2": 1, "cities_to_end": 8, "uranium_on_sale": 3}
    shared |= {"market2_number": 22, "market2_powers": 2, "market3_powers": 0, "plants_for_sale": 3}
    own = {"money": 70, "little_money": 60, "cities": 4, "capacity": 11, "highest_plant": 26}
    own |= {"weakest_powers": 1, "best_powers": 5, "burns_coal": 3, "burns_oil": 2, "is_last": 1}
    own |= {"price_of_1": 19, "price_of_2": 36, "fuel_bill": 12, "whole_lit": 7, "money_left": 6}
    own |= {"spare_capacity": 4, "next_money": 6 + 82, "next_place": 0.5, "to_bid": 1}
    expected, found = shared | {f"own.{name}": n for name, n in own.items()}, named(game.table)
    assert {name: found[name] for name in expected} == expected
