import json
from pathlib import Path

import pytest

from powergrid.message import BadInput
from powergrid.notation.rules import read_house_rules, write_house_rules
from powergrid.user.presets import delete_preset, load_presets, save_preset
from tests.history.games import written

SAMPLE = Path(__file__).parent / "samples" / "house-rules.json"
IN_SAMPLE = {
    "Club night": {"discount": True, "house_prices": [8, 14, 20], "start_money": 60},
    "Kurz & bündig": {"end_cities": 10, "obsolete": False, "refill_coal_2p": [4, 5, 4]},
}
GOOD = {"name": "Rich", "rules": {"start_money": 80}}
HOUSE = read_house_rules({"plant_limit": 4})


def kept():
    return {preset.name: write_house_rules(preset.house) for preset in load_presets()[0]}


def file_with(home, *presets):
    return written(home, {"presets": presets}, "house-rules.json")


def test_without_a_file_there_are_none_and_nothing_is_written(home):
    assert load_presets() == ([], []) and not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_sample_reads_the_same_from_any_editor(home, encoding):
    text = SAMPLE.read_text("utf-8").replace("\n", "\r\n")
    written(home, text.encode(encoding), "house-rules.json")
    assert kept() == IN_SAMPLE and load_presets()[1] == []


def test_what_is_written_is_the_sample(home):
    for name, rules in IN_SAMPLE.items():
        save_preset(name, read_house_rules(rules))
    assert json.loads((home / "house-rules.json").read_bytes()) == json.loads(SAMPLE.read_bytes())


def test_a_name_is_one_preset_whatever_its_case(home):
    file_with(home, GOOD, {"name": "Other", "rules": {}})
    save_preset(" RICH ", HOUSE)
    assert kept() == {"RICH": {"plant_limit": 4}, "Other": {}}
    delete_preset("rich")
    assert kept() == {"Other": {}}


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (7, "7 is not valid"),
        ({"name": "A"}, "“rules” is missing"),
        ({"name": " ", "rules": {}}, "needs a name"),
        ({"name": "rich", "rules": {}}, "is taken"),
    ],
)
def test_a_broken_preset_costs_only_itself_and_stays_in_the_file(home, bad, cause):
    path = file_with(home, GOOD, bad)
    [fault] = load_presets()[1]
    assert "Preset 2" in str(fault) and cause in str(fault)
    save_preset("New", HOUSE)
    assert list(kept()) == ["Rich", "New"] and bad in json.loads(path.read_bytes())["presets"]


def test_a_broken_or_unknown_rule_costs_only_itself(home):
    file_with(home, {"name": "A", "rules": {"discont": True, "plant_limit": 0, "end_cities": 9}})
    unknown, wrong = map(str, load_presets()[0][0].faults)
    assert kept() == {"A": {"end_cities": 9}}
    assert "Did you mean “discount”?" in unknown and "from 1 to 6" in wrong


@pytest.mark.parametrize("content", [b"", b'{"presets": [', b"[]", b'{"presets": 3}'])
def test_a_broken_file_is_named_and_put_aside_by_the_next_save(home, content):
    written(home, content, "house-rules.json")
    assert "house-rules.json" in str(load_presets()[1][0])
    save_preset("New", HOUSE)
    assert list(kept()) == ["New"] and (home / "house-rules-broken.json").read_bytes() == content


def test_a_later_format_is_left_alone(home):
    path = written(home, {"format": "powergrid-house-rules/2"}, "house-rules.json")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="cannot read the format"):
        save_preset("New", HOUSE)
    assert path.read_bytes() == before


def test_failing_to_save_says_why(home):
    home.write_text("a file in the folder's place")
    with pytest.raises(BadInput, match="cannot be written"):
        save_preset("New", HOUSE)
