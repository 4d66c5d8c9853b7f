import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from powergrid import folders
from powergrid.career import ledger
from powergrid.career.ledger import career_path, remove_player, rename_player
from powergrid.career.people import Household
from powergrid.history import saves
from powergrid.message import BadInput
from tests.career.games import finished, person, table

HERE = Path(__file__).parent


def warning():
    [message] = Household.load().warnings
    return str(message)


@pytest.mark.windows
@pytest.mark.parametrize(("moment", "name"), [("writing", "Ann"), ("swapped", "Anna")])
def test_a_rating_survives_a_kill_while_it_is_written(moment, name, home):
    finished("Ann", "hard")
    rating = person("Ann").rating
    shutil.rmtree(folders.saves())  # so that nothing but the career's file has it
    command = [sys.executable, "-m", "tests.career.renamer", moment]
    with subprocess.Popen(command, cwd=HERE.parents[1], stdout=subprocess.PIPE) as writer:
        try:
            assert writer.stdout.readline().strip() == b"stopped"
        finally:
            writer.kill()
    household = Household.load()
    assert ([(p.name, p.rating) for p in household.people], household.warnings) == (
        [(name, rating)],
        [],
    )
    rename_player(name, "Annie")  # the dead writer's lock and draft are in nobody's way
    assert [path.name for path in home.iterdir() if path.is_file()] == ["career.json"]


@pytest.mark.windows
def test_windows_that_write_at_once_lose_nothing():
    for n in range(4):
        finished(f"Old {n}", "easy")
    with ThreadPoolExecutor(4) as windows:
        list(windows.map(lambda n: rename_player(f"Old {n}", f"New {n}"), range(4)))
    assert set(table()) == {f"New {n}" for n in range(4)}


def test_a_window_that_never_lets_go_does_not_hide_the_career(home, monkeypatch):
    monkeypatch.setattr(ledger, "_PATIENCE", 0)
    finished("Ann", "easy")
    with saves.lock(home / "locks" / "career.lock"):
        assert "Another window" in warning()
        assert table() == {"Ann": (1, 1, 1)}


def test_an_unchanged_career_reads_no_save_and_writes_nothing(monkeypatch):
    finished("Ann", "easy")
    finished("Ann", "easy", result=None)
    before = table()
    monkeypatch.delattr("powergrid.history.saves._listed")
    monkeypatch.delattr("powergrid.files.write_safely")
    assert table() == before


def test_an_older_game_found_later_is_rated_in_its_place():
    old = finished("Ann", "expert")
    away = old.rename(folders.home() / old.name)
    finished("easy", "Ann")
    table()
    away.rename(old)
    piecemeal = person("Ann").ratings
    career_path().unlink()
    assert person("Ann").ratings == piecemeal
    assert piecemeal[0] < piecemeal[1] > piecemeal[2]


def test_ratings_kept_on_another_scale_are_worked_out_anew():
    finished("Ann", "hard")
    rating = person("Ann").rating
    data = json.loads(career_path().read_bytes())
    data["scale"], data["games"][0]["seats"][0]["rating"] = "other", 5
    career_path().write_text(json.dumps(data))
    assert person("Ann").rating == rating


def test_a_renamed_player_keeps_everything_and_the_old_saves_stay_counted_once():
    path = finished("Player 1", "hard")
    rating = person("Player 1").rating
    rename_player("Speler 1", " Ann ")
    shutil.copy(path, path.with_stem("copy"))
    assert (table(), person("ann").rating) == ({"Ann": (1, 1, 1)}, rating)
    rename_player("Ann", "ANN")
    assert list(table()) == ["ANN"]


def test_renaming_to_a_name_in_use_joins_the_two_unless_they_have_met():
    for ranking in ("Zoe", "hard"), ("Zoë", "hard"), ("Bob", "hard"), ("Bob", "hard"):
        finished(*ranking)
    rename_player("Zoe", "Zoë")
    assert (table()["Zoë"], person("Zoë").rating) == ((2, 2, 2), person("Bob").rating)
    finished("Bob", "Zoë")
    with pytest.raises(BadInput, match="have played against each other"):
        rename_player("Bob", "zoë")
    with pytest.raises(BadInput, match="needs a name"):
        rename_player("Bob", " \t")
    assert len(table()) == 2


def test_a_removed_player_is_gone_for_good_and_rivals_keep_their_ratings():
    path = finished("Bob", "expert")
    finished("Ann", "Bob")
    rating = person("Ann").rating
    remove_player("bob")
    shutil.copy(path, path.with_stem("copy"))
    rename_player("Ann", "Anna")  # which rates every game again
    assert (list(table()), person("Anna").rating) == (["Anna"], rating)
    assert "Bob" not in career_path().read_text()
    finished("easy", "Bob")
    assert table()["Bob"] == (1, 0, 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:90], "cut off"),
        (lambda text: "", "empty"),
        (lambda text: "[]", "not valid"),
        (lambda text: text.replace('"place":1', '"place":0'), "place"),
        (lambda text: text.replace("2024-", "0001-"), "year"),
        (lambda text: text.replace('"rating":', '"rating":NaN,"x":'), "rating"),
    ],
)
def test_a_damaged_file_is_put_aside_and_the_career_made_anew(damage, cause, home):
    finished("Ann", "easy")
    table()
    broken = damage(career_path().read_text())
    career_path().write_text(broken)
    told = warning()
    assert cause in told and "career-broken.json" in told
    assert (home / "career-broken.json").read_text() == broken
    assert (table(), Household.load().warnings) == ({"Ann": (1, 1, 1)}, [])


def test_a_newer_file_is_never_changed():
    finished("Ann", "easy")
    newer = '{"format": "powergrid-career/2", "games": 7}'
    career_path().write_text(newer)
    assert "powergrid-career/2" in warning()
    assert table() == {"Ann": (1, 1, 1)}
    with pytest.raises(BadInput, match="cannot read the format"):
        remove_player("Ann")
    assert career_path().read_text() == newer


def test_a_file_that_cannot_be_opened_or_written_costs_no_game():
    finished("Ann", "easy")
    career_path().mkdir()
    assert "folder" in warning()
    assert (table(), career_path().is_dir()) == ({"Ann": (1, 1, 1)}, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_career_of_the_first_format_opens_whole(encoding, home):
    home.mkdir()
    text = (HERE / "samples" / "career.json").read_text("utf-8")
    career_path().write_text(text, encoding, newline="\r\n")
    assert table() == {"Zoë": (3, 2, 2), "Player 1": (1, 0, 1)}
    assert person("Zoë").tour() == {"germany": "hard"}
