"""House rules through the commands, the Python API and saves."""

import json

import pytest

import powergrid
from powergrid import BadInput
from powergrid.cli import main
from powergrid.history.record import read_record, record_from_json, record_to_json

ARENA = ["arena", "--bots", "normal,normal,normal", "--games", "1", "--jobs", "1"]


def saved(tmp_path, *rules, more=()):
    settings = [word for rule in rules for word in ("--set", rule)]
    assert main([*ARENA, *settings, *more, "--save", str(tmp_path / "games")]) == 0
    path = tmp_path / "games" / "game-0001.json"
    assert main(["replay", str(path)]) == 0
    return json.loads(path.read_bytes()), read_record(path).setup.rules


def test_a_game_that_the_first_format_can_express_is_written_in_it(tmp_path):
    data, rules = saved(tmp_path, "start_money=80", "rule.discount=true", "house_prices=5,9,14")
    assert (data["format"], data["numbers"]["start_money"]) == ("powergrid-game/1", 80)
    assert (rules.start_money, rules.house_prices, len(rules.house)) == (80, (5, 9, 14), 3)


@pytest.mark.parametrize("rule", ["blackout=2,3", "start_money=30", "no_sale=2", "on_top=13,14"])
def test_any_other_game_is_written_in_the_second(tmp_path, rule):
    data, rules = saved(tmp_path, rule)
    assert (data["format"], [*data["house_rules"]]) == ("powergrid-game/2", [rules.house[0].name])


def test_recharged_for_two_is_written_in_the_second(tmp_path):
    data, _ = saved(tmp_path, more=["--bots", "easy,normal", "--rules", "recharged"])
    assert (data["format"], data["moves"][0]["do"]) == ("powergrid-game/2", "place")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("start_mony=80", "Did you mean “start_money”?"),
        ("start_money", "NAME=VALUE"),
        ("plant_limit=0", "from 1 to 6"),
        ("end_cities=22", "has the 22 cities"),
        ("regions_in_play=7", "only 6 regions"),
        ("start_uranium=13", "0 to 12"),
        ("house_prices=999,999,999", "within 60 rounds"),
        ("trust=true", "for two players"),
        ("unseen=30", None),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_reason(capsys, rule, cause):
    assert main([*ARENA, "--set", rule]) == (2 if cause else 0)
    assert (cause or "") in capsys.readouterr().err


def test_a_house_rule_that_never_matters_draws_a_warning(capsys):
    assert main([*ARENA, "--set", "step2_cities=18"]) == 0
    assert "before Step 2 begins" in capsys.readouterr().err


def test_python_takes_house_rules():
    result = powergrid.play(["normal"] * 3, house_rules={"end_cities": 4, "rule.discount": True})
    assert 4 <= max(result.cities) < 10
    with pytest.raises(BadInput, match="end_cities"):
        powergrid.arena(["normal"] * 3, games=1, house_rules={"end_city": 4})


@pytest.mark.parametrize(
    "place",
    [
        lambda data: data["numbers"],
        lambda data: data.setdefault("house_rules", {}),
        lambda data: data["board"].setdefault("overrides", [{}])[0],
    ],
)
def test_an_unknown_rule_in_a_save_is_refused_by_name(tmp_path, place):
    data, _ = saved(tmp_path, "end_cities=3")
    place(data)["coal_stor"] = 8
    with pytest.raises(BadInput, match=r"“coal_stor”\. Did you mean “coal_store”"):
        record_from_json(data)


@pytest.mark.parametrize(
    "numbers",
    [
        {"discount": True},
        {"top_plant": None, "removed_low": 1},
        {"last_step": 1, "end_cities": 9, "most_cities": 12},
        {"house_prices": [0, 5000, 7], "step2_cities": 0, "start_money": 20000, "coal_store": 0},
        {"obsolete_plants_leave": False, "last_uranium_plant": 41},
    ],
)
def test_any_numbers_of_the_first_release_open_and_are_kept(tmp_path, numbers):
    data, _ = saved(tmp_path, "end_cities=3")
    data = {
        name: data[name]
        for name in ("format", "map", "players", "regions", "order", "market", "deck")
    }
    written = record_to_json(record_from_json(data | {"moves": [], "numbers": numbers}))
    written = json.loads(
        json.dumps(record_to_json(record_from_json(json.loads(json.dumps(written)))))
    )
    assert written["format"] == "powergrid-game/1"
    assert numbers.items() <= written["numbers"].items()
