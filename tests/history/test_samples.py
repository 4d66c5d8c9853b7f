"""Files that earlier versions wrote. Samples are added, and never regenerated or edited."""

import json
import re
import shutil
from pathlib import Path

import pytest

from powergrid import folders
from powergrid.cli import main
from powergrid.history.record import (
    Options,
    Player,
    Rewind,
    read_record,
    record_from_json,
    record_to_json,
)
from powergrid.history.saves import latest_unfinished, list_saves
from powergrid.history.timeline import Timeline
from powergrid.host.match import Match
from powergrid.maps.catalogue import list_maps
from powergrid.rules import EDITIONS, Bid, Pass
from powergrid.user.settings import Settings, load_settings
from tests.history.games import written

SAMPLES = Path(__file__).parent / "samples"
FINISHED = sorted((SAMPLES / "finished").glob("*.json"))
#: Most of these carry no board, and so play by the bundled map's rules.
BOARDS = sorted((SAMPLES / "boards").glob("*.json"))


@pytest.mark.parametrize("path", FINISHED + BOARDS, ids=lambda path: path.stem)
def test_a_finished_game_replays_to_every_checkpoint_and_its_result(path):
    record = read_record(path)
    assert record.result
    assert len(record.checkpoints) >= 3
    assert main(["replay", str(path)]) == 0


def test_every_edition_has_a_game_on_both_classic_maps():
    names = {path.stem for path in FINISHED}
    assert names >= {f"{rules}-{board}" for rules in EDITIONS for board in ("germany", "usa")}


def test_every_published_board_has_a_game():
    played = {path.stem for path in BOARDS} | {"germany", "germany-recharged", "usa", "benelux"}
    assert played == {entry.name for entry in list_maps()}


def test_all_samples_are_listed():
    shutil.copytree(SAMPLES / "finished", folders.saves())
    path = Path(shutil.copy(SAMPLES / "under-way.json", folders.saves()))
    assert [game.fault for game in list_saves()] == [None] * (len(FINISHED) + 1)
    assert latest_unfinished().path == path


def test_a_game_under_way_resumes_with_all_that_it_held():
    match = Match.resume(read_record(SAMPLES / "under-way.json"))
    assert (match.record().title, match.options) == ("Friday in Köln", Options(hide_money=True))
    assert match.players == (Player("Zoë", 4), Player("Bot", 0, "normal"), Player("Program", 2))
    assert match.unclaimed == {2: "exec:python bot.py"}
    assert match.record().rewinds == (Rewind(seat=0, start=59, end=57),)
    assert (match.table.moves, match.table.money) == (57, [53, 46, 44])
    match.set_bot(2, "normal")
    assert match.redo()
    assert (match.table.moves, match.table.market) == (59, (5, 6, 9, 19, 20, 26, 28, 34))
    match.close()


def test_a_game_resumes_with_the_limit_of_a_bid():
    match = Match.resume(read_record(SAMPLES / "bid-limit.json"), autosave=False)
    match.submit(Bid(9))
    match.submit(Pass())
    assert match.poll().action == Bid(10)


def test_the_settings_of_the_first_version_are_read(home):
    written(home, (SAMPLES / "settings.json").read_bytes(), "settings.json")
    seats = (Player("Zoë", 4), Player("Bot", 0, "normal"))
    chosen = Settings(language="de", bot_speed="fast", volume=30, map="usa", seats=seats)
    assert load_settings() == (chosen, None)


def test_the_manuals_example_is_a_record(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "saves.md").read_text("utf-8")
    example = re.search(r"```json\n(.*?)```", manual, re.DOTALL)[1]
    assert len(read_record(written(tmp_path, example.encode())).moves) == 2


@pytest.mark.parametrize("name", ["korea", "australia", "middle-east"])
def test_a_checkpoint_holds_what_the_special_rules_keep(name):
    path = SAMPLES / "boards" / f"{name}.json"
    record = read_record(path)
    played = Timeline(record.setup, record.moves).checkpoints
    assert list(played) == json.loads(path.read_bytes())["checkpoints"]


def test_a_save_keeps_every_shuffle_as_it_fell():
    data = json.loads((SAMPLES / "boards" / "middle-east.json").read_bytes())
    shuffles = data.pop("reshuffles")
    assert record_to_json(record_from_json(data))["reshuffles"] == shuffles
