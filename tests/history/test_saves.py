import json
import os
from datetime import UTC, datetime
from unittest.mock import Mock

import pytest

from powergrid import files, folders
from powergrid.history import saves
from powergrid.history.record import read_record
from powergrid.history.saves import delete_save, latest_unfinished, list_saves, rename_save
from powergrid.history.timeline import Timeline
from powergrid.message import BadInput, Message
from tests.history.games import as_json, random_game, written
from tests.history.matches import begun, saved


def test_without_a_folder_there_are_no_games():
    assert (list_saves(), latest_unfinished()) == ([], None)


def test_a_listed_game_tells_its_map_players_round_and_date():
    before, path, record = datetime.now(UTC), saved(45), random_game()
    [game] = list_saves()
    assert (game.path, game.map, game.players) == (path, record.map.board.title, record.players)
    assert game.round == Timeline(record.setup, record.moves[:45]).table.round
    assert before <= game.date <= datetime.now(UTC)
    assert (game.fault, game.finished) == (None, False)


def test_continue_takes_the_latest_game_that_is_neither_over_nor_broken():
    def dated(day, **changes):
        return written(
            folders.saves(), as_json(date=f"2020-01-0{day}", **changes), f"{9 - day}.json"
        )

    paths = [dated(1, result=None), dated(2, result=None), dated(3), dated(4, players=9)]
    assert [game.path for game in list_saves()] == paths[::-1]
    assert list_saves()[1].winners == (random_game().result["ranking"][0],)
    assert latest_unfinished().path == paths[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"format": "powergrid-game/1", "mov', "cut off"),
        (b'{"format": "powergrid-game/7"}', "newer format"),
        (b'{"name": "package"}', "not a Power Grid game"),
        (b'{"a":' * 99999, "nested"),
    ],
    ids=range(4),
)
def test_a_broken_game_is_listed_with_the_reason(content, words):
    written(folders.saves(), content)
    assert words in str(list_saves()[0].fault)


def test_a_save_from_an_editor_is_listed_as_the_clean_one():
    path = saved(45)
    clean = list_saves()
    path.write_bytes(path.read_text("utf-8").encode("utf-16"))
    assert list_saves() == clean


def test_a_record_without_checkpoints_is_replayed_to_be_listed():
    written(folders.saves(), as_json(bare=True, checkpoints=[], result=None))
    [game] = list_saves()
    assert (game.round, game.finished) == (len(random_game().checkpoints) + 1, True)


def test_other_files_are_not_listed():
    for name in "notes.txt", ".game.json.1.tmp", "._game.json":
        written(folders.saves(), b"", name)
    (folders.saves() / "folder.json").mkdir()
    assert list_saves() == []


def test_renaming_changes_the_title_alone():
    path = saved(5)
    before = json.loads(path.read_bytes())
    rename_save(path, "../Friday {night}")
    assert json.loads(path.read_bytes()) == before | {"title": "../Friday {night}"}
    assert list_saves()[0].title == read_record(path).title == "../Friday {night}"


def test_a_broken_file_is_not_renamed():
    path = written(folders.saves(), b'{"format": "powergrid-game/7"}')
    with pytest.raises(BadInput, match="newer format"):
        rename_save(path, "x")


def test_a_deleted_game_can_be_fetched_back(home):
    path = saved(5)
    content = path.read_bytes()
    delete_save(path)
    assert list_saves() == []
    assert (home / "deleted" / path.name).read_bytes() == content


@pytest.mark.parametrize("change", [delete_save, lambda path: rename_save(path, "x")])
def test_a_game_in_play_or_a_foreign_file_is_left_alone(tmp_path, change):
    match = begun(3)
    with pytest.raises(BadInput, match="open in another window"):
        change(match.file.path)
    match.close()
    with pytest.raises(BadInput, match="not one of the saved games"):
        change(written(tmp_path, as_json()))


@pytest.mark.parametrize("file_too", [False, True])
def test_a_game_dated_in_the_future_does_not_capture_continue(file_too):
    future = written(folders.saves(), as_json(date="2999-01-01", result=None))
    os.utime(future, (2**33,) * 2 if file_too else (2**30,) * 2)
    path = saved(5)
    assert latest_unfinished().path == list_saves()[0].path == path
    assert list_saves()[1].date <= datetime.now(UTC)


def test_however_many_saves_there_are_each_is_read_once(monkeypatch):
    folders.saves().mkdir(parents=True)
    for n in range(4100):
        (folders.saves() / f"{n}.json").touch()
    monkeypatch.setattr(saves, "_glance", read := Mock(side_effect=BadInput(Message("x"))))
    assert len(list_saves()) == len(list_saves()) == read.call_count == 4100


def test_continue_does_not_read_files_that_are_older_than_its_game(monkeypatch):
    for day in range(1, 5):
        path = written(folders.saves(), as_json(result=None, date=f"2020-01-0{day}"), f"{day}.json")
        os.utime(path, (datetime(2020, 1, day, tzinfo=UTC).timestamp(),) * 2)
    # With the clock set back, only the times just given to the files are believed.
    monkeypatch.setattr(saves, "time", Mock(time=datetime(2020, 2, 1).timestamp))
    monkeypatch.setattr(files, "read_limited", read := Mock(wraps=files.read_limited))
    assert (latest_unfinished().path.name, read.call_count) == ("4.json", 1)
