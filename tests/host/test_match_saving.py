import errno
import os
import sys
import threading
from unittest.mock import Mock

import pytest

from powergrid import files, folders
from powergrid.cli import main
from powergrid.history.record import IllegalMove, read_record
from powergrid.history.saves import list_saves
from powergrid.history.schema import Options, Player
from powergrid.host.match import Match
from powergrid.host.replay import Replay
from powergrid.maps.starter import new_map
from powergrid.rules import Bid, IllegalAction
from tests.history.games import as_json, random_game, written
from tests.history.matches import begun, go_on, saved
from tests.workers.work import LONG_ENOUGH


def on_disk(match):
    return len(read_record(match.file.path).moves)


def warnings(match):
    return " ".join(map(str, match.take_warnings()))


def test_the_game_is_saved_at_its_start_and_after_every_move():
    match = begun()
    for n in range(8):
        assert on_disk(match) == n
        go_on(match, 1)
    assert list(folders.saves().iterdir()) == [match.file.path]


def test_a_refused_move_changes_nothing():
    match = begun()
    before = match.table, match.revision
    with pytest.raises(IllegalAction):
        match.submit(Bid(5))
    assert (match.table, match.revision) == before


def test_a_resumed_game_goes_on_in_its_file_with_the_same_cards():
    path, whole = saved(30), random_game()
    match = Match.resume(read_record(path))
    go_on(match, len(whole.moves))
    match.close()
    assert [game.path for game in list_saves()] == [path]
    assert (read_record(path).result, warnings(match)) == (whole.result, "")


def test_seats_and_options_are_saved_as_they_change():
    match = begun(options=Options(hide_money=True))
    match.set_bot(1, "normal")
    match.close()
    again = Match.resume(read_record(match.file.path))
    assert (again.players, again.options) == (match.players, match.options)
    assert (again.players[1].bot, again.options.hide_money) == ("normal", True)


def test_opening_writes_nothing():
    path = saved(5)
    before = path.read_bytes()
    Match.resume(read_record(path)).close()
    assert (path.read_bytes(), len(list_saves())) == (before, 1)


def test_a_game_without_autosave_is_never_saved(home):
    match = begun(5, autosave=False)
    assert (match.table.moves, match.file.path, home.exists()) == (5, None, False)


@pytest.mark.parametrize("among_saves", [False, True])
def test_a_foreign_file_is_never_changed(tmp_path, among_saves):
    if among_saves:
        path = written(folders.saves(), as_json(bare=True, moves=as_json()["moves"][:5]))
    else:
        path = saved(5).rename(tmp_path / "mailed.json")
    before = path.read_bytes()
    match = Match.resume(read_record(path))
    go_on(match, 1)
    assert (path.read_bytes(), match.file.path.parent, on_disk(match)) == (
        before,
        folders.saves(),
        6,
    )


def test_a_save_with_an_illegal_move_goes_on_from_there_in_a_new_file():
    data = as_json(date="2026-01-01")
    data["moves"][9]["seat"] = 7
    path = written(folders.saves(), data)
    before = path.read_bytes()
    with pytest.raises(IllegalMove) as fault:
        read_record(path)
    match = Match.resume(fault.value.record)
    go_on(match, 1)
    assert (path.read_bytes(), on_disk(match)) == (before, 10)


def test_two_new_games_get_two_files():
    assert begun().file.path != begun().file.path


def test_a_game_that_another_window_is_playing_goes_on_as_a_copy():
    first = begun(5)
    second = Match.resume(read_record(first.file.path))
    go_on(second, 3)
    go_on(first, 1)
    assert (on_disk(first), on_disk(second)) == (6, 8)
    assert (warnings(first), "saved as a copy" in warnings(second)) == ("", True)


def test_a_game_that_another_window_played_on_and_closed_is_not_overwritten():
    path = saved(5)
    first, second = (Match.resume(read_record(path)) for _ in range(2))
    go_on(first, 3)
    first.close()
    go_on(second, 1)
    assert (first.file.path, on_disk(first), on_disk(second)) == (path, 8, 6)


def test_a_save_that_was_edited_during_play_is_not_overwritten():
    match = begun(2)
    path = match.file.path
    path.write_text("mine")
    go_on(match, 1)
    assert (path.read_text(), on_disk(match)) == ("mine", 3)


def test_a_save_that_was_removed_during_play_comes_back():
    match = begun(2)
    match.file.path.unlink()
    go_on(match, 1)
    assert on_disk(match) == 3


def fail_with(code):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_failing_disk_is_one_warning_and_play_goes_on(monkeypatch, code):
    match = begun(2)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_with(code))
        go_on(match, 3)
    [warning] = match.take_warnings()
    assert os.strerror(code) in str(warning)
    assert (bool(match.file.failure), match.table.moves, on_disk(match)) == (True, 5, 2)
    assert list(folders.saves().iterdir()) == [match.file.path]
    go_on(match, 1)
    assert (bool(match.file.failure), on_disk(match), "saved again" in warnings(match)) == (
        False,
        6,
        True,
    )


def test_closing_tries_a_failed_save_once_more(home):
    home.write_text("a file in the folder's place")
    match = begun(3)
    assert (match.file.path, "cannot be saved" in warnings(match)) == (None, True)
    home.unlink()
    match.close()
    assert on_disk(match) == 3


def test_a_move_returns_before_the_disk_does_but_the_next_one_waits(monkeypatch):
    match, moves, disk, write = begun(), random_game().moves, threading.Event(), files.write_safely
    monkeypatch.setattr(files, "write_safely", lambda *args: (disk.wait(LONG_ENOUGH), write(*args)))
    match.submit(moves[0].action)
    assert (match.file.busy, on_disk(match)) == (True, 0)
    second = threading.Thread(target=match.submit, args=[moves[1].action])
    second.start()
    second.join(0.05)
    assert match.table.moves == 1
    disk.set()
    second.join()
    match.close()
    assert on_disk(match) == 2


def test_playing_on_from_a_replay_is_a_new_game_with_the_same_cards():
    match = begun(60)
    replay = match.replay().at(17)
    seats = (Player("A", 0, "normal"), Player("B", 1), Player("C", 2))
    branch = Match.branch(replay, seats)
    assert (branch.table, branch.players, branch.can_redo) == (replay.timeline.table, seats, False)
    go_on(branch, 43)
    assert branch.table == match.table
    go_on(branch, 10)
    assert (on_disk(match), on_disk(branch)) == (60, 70)


def test_seeking_in_a_replay_leaves_the_game_where_it_is():
    match = begun(5)
    match.replay().timeline.seek(0)
    assert (match.table.moves, on_disk(match)) == (5, 5)


def test_a_rematch_has_the_same_deal_and_players():
    whole = random_game()
    again = Match.branch(Replay(whole).at(0))
    again.file.wait()
    assert (again.record().setup.deck, again.players) == (whole.setup.deck, whole.players)
    assert (on_disk(again), list_saves()[0].finished) == (0, False)


@pytest.mark.parametrize("error", [MemoryError(), UnicodeError("no text"), TypeError("a bug")])
def test_an_error_of_any_kind_is_a_failed_save(monkeypatch, error):
    match = begun(2)
    monkeypatch.setattr(files, "write_safely", Mock(side_effect=error))
    go_on(match, 2)
    assert (match.file.settle(), match.table.moves, on_disk(match)) == (False, 4, 2)
    assert (str(error) or "MemoryError") in warnings(match)


def test_saving_elsewhere_overwrites_nothing_and_the_saves_folder_is_still_tried(home, tmp_path):
    home.write_text("a file in the folder's place")
    match, taken = begun(2), written(tmp_path, b"mine")
    path = match.file.save_elsewhere(taken)
    home.unlink()
    go_on(match, 1)
    assert (taken.read_bytes(), len(read_record(path).moves), on_disk(match)) == (b"mine", 3, 3)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are Unicode")
def test_the_arena_saves_games_on_a_map_whose_file_name_is_not_utf_8(tmp_path):
    path = new_map(tmp_path / "a.tmx").rename(tmp_path / os.fsdecode(b"K\xf6ln.tmx"))
    games = ["--bots", "easy,easy", "--games", "1", "--jobs", "1", "--rules", "beginner"]
    assert main(["arena", *games, "--map", str(path), "--save", str(tmp_path / "out")]) == 0
    (record,) = (tmp_path / "out").iterdir()
    assert main(["replay", str(record)]) == 0
