"""What programs may rely on. Names and optional parameters may be added here, and nothing else."""

import inspect

import pytest

import powergrid
from tests.bots.tables import first_table

PARAMETERS = {
    "play": "bots map='germany' rules='classic' seed=0 effort=1.0",
    "arena": "bots map='germany' rules='classic' games=100 seed=0 jobs=1 effort=1.0 save=None",
    "advise": "level table seed=0 effort=1.0",
    "check": "table action",
    "payout": "cities",
    "fuel_to_run_once": "table seat",
    "city_prices": "table seat basket=()",
    "cheapest_cities": "table seat n including=() budget=inf",
    "best_firing": "table seat",
}
FIELDS = {
    "Offer": "plant bid",
    "Bid": "bid",
    "Pass": "",
    "Place": "city",
    "Scrap": "plant returned",
    "Buy": "fuel",
    "Build": "cities",
    "Power": "plants fuel",
    "Fuels": "coal oil garbage uranium",
    "Result": "ranking places powered money cities",
    "Standing": "name wins share interval think_mean_s think_max_s",
    "Standings": "games mean_rounds bots unfinished mean_powered",
}
OTHERS = "Action Ask BadInput Bot IllegalAction PLANTS Table"
TABLE = (
    "seat ask players round step order money plants fuel cities market offer fuel_market pile "
    "waiting auction gone under discount top uranium_stopped capacity minimum_bid fuel_price"
)


def test_these_are_the_public_names():
    assert sorted(powergrid.__all__) == sorted([*PARAMETERS, *FIELDS, *OTHERS.split()])
    assert not hasattr(powergrid, "Game")


@pytest.mark.parametrize("name", PARAMETERS)
def test_a_function_keeps_its_parameters(name):
    parameters = inspect.signature(getattr(powergrid, name)).parameters.values()
    spelt = [p.name if p.default is p.empty else f"{p.name}={p.default!r}" for p in parameters]
    promised = PARAMETERS[name].split()
    assert spelt[: len(promised)] == promised


@pytest.mark.parametrize("name", FIELDS)
def test_a_record_keeps_its_fields(name):
    promised = tuple(FIELDS[name].split())
    assert getattr(powergrid, name).__match_args__[: len(promised)] == promised


def test_a_table_keeps_what_the_manual_lists():
    table = first_table(powergrid.Ask.BID)
    assert [name for name in TABLE.split() if not hasattr(table, name)] == []


@pytest.mark.parametrize("effort", [0, -1, float("nan"), float("inf")])
def test_advice_at_an_impossible_effort_is_refused(effort):
    with pytest.raises(powergrid.BadInput, match="effort"):
        powergrid.advise("expert", first_table(powergrid.Ask.BID), effort=effort)


def test_a_bot_that_returns_no_move_is_told_so():
    class Forgetful:
        def choose(self, table, rng):
            pass

    with pytest.raises(powergrid.IllegalAction):
        powergrid.play([Forgetful(), "easy"])
