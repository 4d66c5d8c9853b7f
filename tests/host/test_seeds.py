from random import Random

import pytest

from powergrid.host.seeds import Seed, unguessable
from powergrid.maps.catalogue import load_map
from powergrid.message import BadInput
from powergrid.rules import deal, rules_for


@pytest.mark.parametrize(
    "text",
    ["4711-1-2-5", " 4711-1-2-5\r\n", "“4711–1–2–5”", "4 711 - 1-2-5.", "４７１１-1-2-5"],
)
def test_a_seed_is_read_as_people_send_it(text):
    assert Seed.read(text) == Seed(4711, (1, 2, 5))
    assert str(Seed.read(text)) == "4711-1-2-5"


@pytest.mark.parametrize("text", ["seven", "1.5", "9" * 19, "4711--1", "{n}"])
def test_what_is_no_seed_is_refused(text):
    with pytest.raises(BadInput, match="A seed is a number"):
        Seed.read(text)


def test_a_seed_for_guests_is_long_and_keeps_a_drafts_order(monkeypatch):
    monkeypatch.setattr("powergrid.host.seeds.secrets.randbits", Random(1).getrandbits)
    board = load_map("germany").board
    rules = rules_for(board, 4)
    regions = deal(board, rules, 1).regions
    number = unguessable(rules, regions, (3, 1, 0, 2))
    assert number > 10**15
    assert Seed.read(str(number)).number == number
    assert deal(board, rules, number, regions).order == (3, 1, 0, 2)
