import pytest

from powergrid.message import BadInput
from powergrid.notation.rules import read_clause, read_house_rules, value_of, write_house_rules
from powergrid.rules import Clause, Fuel, rules_for
from powergrid.rules.catalogue import differences
from powergrid.rules.special.blackout import Blackout
from powergrid.rules.special.fuel_numbers import Refill
from tests.rules.mixtures import FOR_SOME_CITIES, FOR_THE_MAP
from tests.rules.positions import chain, clauses


@pytest.mark.parametrize("text", ["3,4,5", " 3; 4; 5 ", "3/4/5", "3 4 5", "3.0, +4, 5", (3, 4, 5)])
def test_a_value_is_read_however_it_is_typed(text):
    assert read_clause("Refill_Coal", text).rule == Refill(Fuel.COAL, (3, 4, 5))


@pytest.mark.parametrize("text", ["1-2x2,9", "1–2 × 2; 9", "1 - 2 X 2 9x1", "9, 2-1*2"])
def test_a_track_is_read_however_it_is_typed(text):
    assert read_clause("track_oil", text).rule.track == (9, 2, 2, 1, 1)


def test_a_name_may_have_the_prefix_an_edition_and_a_number_of_players():
    expected = Clause("blackout", Blackout(2, 3), players=3, edition="recharged")
    assert read_clause("rule.blackout_recharged_3p", "2,3") == expected


@pytest.mark.parametrize("text", ["false", "No", "off", False, None])
def test_false_switches_a_rule_off(text):
    assert read_clause("coal_store", text).rule is read_clause("discount", text).rule is None


@pytest.mark.parametrize(
    ("name", "value", "remedy"),
    [
        ("start_money", "5", "from 10 to 9999"),
        ("start_money", "60.5", "whole number"),
        ("start_money", "", "whole number"),
        ("start_money", True, "whole number"),
        ("end_cities", "false", "whole number"),
        ("house_prices", "10,15", "3 values"),
        ("house_prices", "10,-15,20", "from 0 to 999"),
        ("house_prices", "10,15,20,25", "3 values"),
        ("blackout", "2", "then a whole number"),
        ("discount", "maybe", "true or false"),
        ("without", "3,41", "number of a plant"),
        ("spared", "wind", "eco / fusion"),
        ("track_oil", "cheap", "1-8x3"),
        ("without", "3," * 100_000, "number of a plant"),
    ],
    ids=lambda part: str(part)[:20],
)
def test_a_bad_value_is_refused_with_what_it_should_be(name, value, remedy):
    with pytest.raises(BadInput) as fault:
        read_house_rules({name: value})
    assert name in str(fault.value) and remedy in str(fault.value) and len(str(fault.value)) < 300


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("start_mony", "start_money"),
        ("rule.blakout_3p", "rule.blackout_3p"),
        ("\x1b[2Jglutt", "glut"),
    ],
)
def test_an_unknown_rule_is_refused_with_the_nearest(name, meant):
    with pytest.raises(BadInput) as fault:
        read_house_rules({name: 1})
    assert f"Did you mean “{meant}”?" in str(fault.value) and "\x1b" not in str(fault.value)


def test_every_rule_is_read_back_as_it_is_written():
    for entry in FOR_THE_MAP + FOR_SOME_CITIES:
        for name, values in entry.items():
            for clause in (read_clause(name, value) for value in values):
                assert read_clause(name, value_of(clause.rule)) == clause
    house = clauses(end_cities_classic_2p=9, discount=False)
    assert write_house_rules(house) == {"discount": False, "end_cities_classic_2p": 9}


def test_the_house_wins_over_the_board_and_the_particular_over_the_general():
    board = chain(21, end_cities_3p=9, end_cities=12, start_money_recharged=70)
    assert [rules_for(board, n).end_cities for n in (3, 4)] == [9, 12]
    assert [rules_for(board, 3, name).start_money for name in ("classic", "recharged")] == [50, 70]
    assert rules_for(board, 3, house=clauses(end_cities=5)).end_cities == 5


def test_only_what_differs_from_the_edition_is_told():
    house = clauses(start_money=50, end_cities=17, discount=True, obsolete=False, plant_limit=4)
    told = differences(rules_for(chain(21, no_sale=2), 4, "recharged", house))
    assert [(str(line.text), line.house) for line in told] == [
        ("The plant limit is 4.", True),
        ("If nothing is sold in a round, the 2 lowest plants leave.", False),
    ]
