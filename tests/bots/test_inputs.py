"""The networks are given what they were trained on, as the code of that time made the sample."""

import json
from pathlib import Path

import numpy as np
import pytest

from powergrid.bots.heuristic.style import WEIGHTS
from powergrid.bots.learned import network
from powergrid.bots.learned.inputs import INPUTS
from powergrid.bots.learned.policy.plants import Buyers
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
    inputs = INPUTS["auctions"]
    assert named(Buyers().features(table)[0], inputs) == named(case["auctions"], inputs)


def test_the_sample_tells_any_two_inputs_apart():
    shared, own = map(len, INPUTS["auctions"])
    rows = [case["auctions"] for case in CASES]
    things = [row[at : at + own] for row in rows for at in range(shared, len(row), own)]
    assert len(set(zip(*(row[:shared] for row in rows), strict=True))) == shared
    assert len(set(zip(*things, strict=True))) == own


def test_weights_for_other_inputs_are_refused(tmp_path):
    arrays = dict(np.load(WEIGHTS / "chances.npz"))
    arrays["own_inputs"] = arrays["own_inputs"][::-1]
    np.savez(tmp_path / "chances.npz", **arrays)
    with pytest.raises(ValueError, match="other inputs"):
        network.load(tmp_path / "chances.npz")
