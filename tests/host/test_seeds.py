import pytest

from powergrid.host.seeds import Seed
from powergrid.message import BadInput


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
