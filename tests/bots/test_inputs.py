"""The networks are given what they were trained on, as the code of that time made the sample."""

import json
from pathlib import Path

import numpy as np
import pytest

from powergrid.bots.heuristic.style import WEIGHTS
from powergrid.bots.search import network
from powergrid.bots.search.features import features
from powergrid.bots.search.inputs import INPUTS
from powergrid.bots.search.market_features import Buyers
from powergrid.history.record import read_record
from powergrid.history.timeline import Timeline

TESTS = Path(__file__).parents[1]
CASES = json.loads((TESTS / "bots" / "samples" / "network-inputs.json").read_bytes())


def named(numbers, inputs):
    things = range((len(numbers) - len(inputs.shared)) // len(inputs.own))
    names = [*inputs.shared, *(f"{n}.{name}" for n in things for name in inputs.own)]
    return dict(zip(names, numbers, strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['game']}-{case['at']}")
def test_each_input_has_the_value_that_its_name_had_in_training(case):
    record = read_record(TESTS / "history" / "samples" / "finished" / f"{case['game']}.json")
    table = Timeline(record.setup, record.moves).table_at(case["at"])
    for name, numbers in ("chances", features(table)), ("auctions", Buyers().features(table)[0]):
        assert named(numbers, INPUTS[name]) == named(case[name], INPUTS[name])


@pytest.mark.parametrize("name", INPUTS)
def test_the_sample_tells_any_two_inputs_apart(name):
    shared, own = map(len, INPUTS[name])
    rows = [case[name] for case in CASES]
    things = [row[at : at + own] for row in rows for at in range(shared, len(row), own)]
    assert len(set(zip(*(row[:shared] for row in rows), strict=True))) == shared
    assert len(set(zip(*things, strict=True))) == own


def test_weights_for_other_inputs_are_refused(tmp_path):
    arrays = dict(np.load(WEIGHTS / "chances.npz"))
    arrays["own_inputs"] = arrays["own_inputs"][::-1]
    np.savez(tmp_path / "chances.npz", **arrays)
    with pytest.raises(ValueError, match="other inputs"):
        network.load(tmp_path / "chances.npz")
