"""`host` and `join`, in processes of their own."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from powergrid.cli import main
from powergrid.history.record import read_record
from powergrid.net import client
from tests.net.storm import Computer, same_record, stormy_game
from tests.net.tables import HERE, NEVER

MAIN = Path(__file__).parents[2] / "main.py"
TABLE = "--no-window", "--bind", HERE, "--port", "0"
SHORT = "--set", "end_cities=7", "--set", "step2_cities=4"


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (("--seats", "guest,guest", "--set", "plant_limit=2", *SHORT), "scrap"),
        (("--seats", "guest,guest", "--rules", "recharged", "--hide-money", *SHORT), "place"),
    ],
    ids=["germany", "trust"],
)
def test_a_whole_game_leaves_the_same_record_on_every_side(tmp_path, game, move):
    host, *guests = computers = [Computer(tmp_path / name) for name in ("host", "Ann", "Bob")]
    try:
        host.run("host", *game, "--seed", 1, *TABLE)
        for guest in guests:
            guest.run("join", host.code(), "--bot", "normal", "--name", guest.home.name)
        printed = [computer.finish() for computer in computers]
    finally:
        for computer in computers:
            computer.kill()
    record = same_record(computers)
    assert f'"{move}"' in json.dumps(record["moves"])
    assert [result["ranking"] for result in printed] == [record["result"]["ranking"]] * 3
    assert [record["seats"][result["seat"]]["name"] for result in printed[1:]] == ["Ann", "Bob"]


@pytest.mark.parametrize("seed", [2, 7], ids=["germany", "korea"])
def test_no_move_is_lost_or_doubled_by_cuts_and_kills(tmp_path, seed):
    moves, _cuts, host_kills = stormy_game(tmp_path, seed, kills=3, cut_chance=0.02)
    assert moves > 40
    assert host_kills


@pytest.mark.windows
def test_the_code_is_the_first_line_and_the_host_exits_at_the_end(capsys, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", NEVER)
    words = [sys.executable, MAIN, "host", "--seats", "guest,easy", *SHORT, *TABLE]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as host:
        try:
            code = host.stdout.readline().strip()
            assert main(["join", code, "--bot", "easy"]) == 0
            assert host.wait(NEVER) == 0
            hosts = json.loads(host.stdout.read())
        finally:
            host.kill()
    mine = json.loads(capsys.readouterr().out)
    assert read_record(mine["file"]).moves == read_record(hosts["file"]).moves


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (["host", "--seats", "human,guest", *TABLE], "no seat can be “human”"),
        (["host", "--seats", "easy,easy", *TABLE], "No seat is for a guest"),
        (["host", "--seats", "guest,gust", *TABLE], "no bot called “gust”"),
        (["host", "--seats", "guest", *TABLE], "cannot seat 1"),
        (["host", "--seats", "guest,guest", *TABLE, "--bind", "kitchen"], "no IPv4 address"),
        (["host", "--seats", "guest,guest", *TABLE, "--port", "70000"], "up to 65535"),
        (["host", "--resume", "none.json", *TABLE], "no such file"),
        (["host", "--resume", "none.json", "--seed", "1", *TABLE], "has its own"),
        (["join", "ABCDE", "--bot", "easy"], "This one has 5"),
    ],
)
def test_bad_input_is_named_and_nothing_is_saved(capsys, home, words, why):
    assert main(words) == 2
    output = capsys.readouterr()
    assert (output.out, home.exists()) == ("", False)
    assert why in output.err
