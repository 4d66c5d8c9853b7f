import json

import pytest

from powergrid.cli import main
from tests.history.games import as_json, random_game, written


@pytest.fixture
def replay(tmp_path, capsys):
    def run(*records, flags=()):
        paths = [str(written(tmp_path, data, f"{n}.json")) for n, data in enumerate(records)]
        return main(["replay", *paths, *flags]), *capsys.readouterr()

    return run


def test_a_game_that_agrees_is_summed_up(replay):
    status, out, err = replay(as_json(bare=True))
    assert (status, err) == (0, "")
    assert f"0.json: ok, {len(random_game().moves)} moves" in out
    assert f"(seat {random_game().result['ranking'][0]})" in out


def test_json_is_computed_from_the_moves(replay):
    data = as_json()
    expected = {name: data.pop(name) for name in ("checkpoints", "result")}
    status, out, _ = replay(data, data | {"moves": []}, flags=["--json"])
    assert status == 0
    assert list(map(json.loads, out.splitlines())) == [
        expected,
        {"checkpoints": [], "result": None},
    ]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data["checkpoints"][2].update(money=[1, 2, 3]), "round 4 differs: “money”"),
        (lambda data: data["checkpoints"][0]["fuel"][1].update(oil=9), "“fuel[1].oil” is 9"),
        (lambda data: data["checkpoints"][0].update(after_moves=1), "“after_moves” is 1"),
        (lambda data: data["checkpoints"][0].update(fuel=None), "“fuel” is null"),
        (lambda data: data["checkpoints"].append({"round": 99}), "never reach"),
        (lambda data: data["result"]["ranking"].reverse(), "result differs: “ranking”"),
        (lambda data: data["moves"].pop(), "do not finish the game"),
    ],
)
def test_a_difference_is_named_and_exits_with_1(replay, spoil, words):
    data = as_json()
    spoil(data)
    status, out, err = replay(data)
    assert (status, "DIFFERS" in out) == (1, True)
    assert "0.json" in err
    assert words in err


def test_only_what_is_recorded_and_known_is_compared(replay):
    data = as_json()
    del data["checkpoints"][:3], data["result"]["places"]
    data["checkpoints"][0]["note"] = data["checkpoints"][0]["fuel"][0]["note"] = "x"
    assert replay(data)[0] == 0


def test_a_bad_file_exits_with_2_and_the_others_are_still_replayed(replay):
    illegal = as_json()
    illegal["moves"][0]["bid"] = 51
    status, out, err = replay(illegal, as_json(result={"money": []}), as_json(), flags=["--json"])
    assert status == 2
    assert "0.json: The rules refuse move 1. You need 1 more Elektro." in err
    assert ["error" in json.loads(line) for line in out.splitlines()] == [True, False, False]
