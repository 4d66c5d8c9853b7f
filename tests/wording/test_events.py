import pytest
from msgspec.structs import fields

from powergrid.rules import Fuels, Phase, Result
from powergrid.rules import events as e
from powergrid.wording.events import describe
from powergrid.wording.phrases import Span, plain

SAMPLES = {
    str: "north",
    str | None: None,
    Fuels: Fuels(2),
    Phase: Phase.FUEL,
    e.Exit: e.Exit.LOWEST,
    tuple[int, ...]: (1, 0),
    tuple[str, ...]: ("Ulm",),
    Result: Result(*[(1, 0)] * 5),
}


def test_every_kind_of_event_has_a_line_of_its_own():
    kinds = e.Event.__subclasses__()
    events = [kind(*(SAMPLES.get(field.type, 1) for field in fields(kind))) for kind in kinds]
    assert len({describe(event, [Span("A"), Span("B")]) for event in events}) == len(kinds) > 20


@pytest.mark.parametrize(
    ("event", "line"),
    [
        (e.Sold(0, 13, 20), "A wins plant 13 for 20"),
        (e.Powered(1, (4,), Fuels(2), 3, 44), "B powers 3 cities and earns 44"),
        (e.BlackoutStruck(9, 3), "Blackout after 9 new houses: each city owned costs 3"),
        (e.OreSold(1, 5, 20), "B exports 5 and earns 20"),
        (e.TrustTookPlant(30, 12), "The Trust takes plant 30 and scraps 12"),
        (e.FuelBought(0, Fuels(2), 7, "north"), "A buys 2 coal for 7 (North)"),
    ],
)
def test_each_number_of_an_event_has_its_own_place(event, line):
    assert plain(describe(event, [Span("A"), Span("B")])) == line
