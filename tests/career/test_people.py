import json
import shutil
from datetime import date
from pathlib import Path

import pytest

from powergrid import folders
from powergrid.career.people import Household, WinCount
from powergrid.cli import main
from powergrid.history.record import read_record
from powergrid.history.saves import delete_save, rename_save
from powergrid.host.match import Match
from tests.career.games import finished, person, table
from tests.history.games import as_json, random_game, written
from tests.history.matches import begun, go_on, saved

FIRST_RELEASE = Path(__file__).parents[1] / "history" / "samples" / "finished"


def test_only_people_have_a_career_and_only_from_finished_games():
    finished("Ann", "Bob", "hard")
    finished("normal", "Ann")
    finished("Cy", "Ann", result=None)
    finished("easy", "hard")
    assert table() == {"Ann": (2, 1, 2), "Bob": (1, 0, 1)}


def test_a_shared_victory_is_a_win_for_each():
    finished("Ann", "Bob", "easy", result={"ranking": [0, 1, 2], "places": [1, 1, 3]})
    assert table() == {"Ann": (1, 1, 1), "Bob": (1, 1, 1)}
    assert person("Ann").rating == person("Bob").rating > 1000


@pytest.mark.parametrize(
    "note",
    [
        {"rewinds": [{"seat": 0, "from": 9, "to": 5}]},
        {"hints": [{"seat": 0, "at": 5}]},
        {"handovers": [{"seat": 1, "at": 5, "from": "hard"}]},
        {"branched_at": 5},
    ],
    ids=lambda note: next(iter(note)),
)
def test_a_marked_game_counts_but_moves_no_rating_and_no_tour(note):
    finished("Ann", "easy", **note)
    assert table() == {"Ann": (1, 1, 0)}
    assert (person("Ann").rating, person("Ann").tour()) == (1000, {})


def test_a_seat_counts_for_whoever_began_in_it():
    seats = [{"name": "Volt", "color": 0}, {"name": "Ann", "color": 1, "bot": "easy"}]
    notes = [{"seat": 0, "at": 5, "from": "hard"}, {"seat": 1, "at": 5, "from": None}]
    finished("Volt", "Ann", seats=seats, handovers=notes)
    assert table() == {"Ann": (1, 0, 0)}


def test_a_network_game_counts_only_for_the_people_at_this_computer():
    finished("Ann", "Bob", "Cy", remote=[0, 2], save_id="one")
    assert table() == {"Bob": (1, 0, 1)}
    finished("Ann", "Bob", "Cy", remote=[1, 2], save_id="one")
    assert table() == {"Ann": (1, 1, 1), "Bob": (1, 0, 1)}


def test_a_program_is_left_out_of_the_rating_and_its_command_out_of_the_file(home):
    finished("exec:python secret.py", "Ann")
    finished("exec:python secret.py", "Bob", "normal")
    finished("Cy", "normal")
    assert table() == {"Ann": (1, 0, 0), "Bob": (1, 0, 1), "Cy": (1, 1, 1)}
    assert person("Bob").rating == person("Cy").rating
    assert "secret" not in (home / "career.json").read_text()


def test_capitals_spaces_and_encodings_make_no_other_person_but_accents_do():
    for name in "Zoë Li", "ZOË  LI", "zoe\u0308 li ", "Zoe Li":
        finished(name, "easy")
    assert table() == {"Zoë Li": (3, 3, 3), "Zoe Li": (1, 1, 1)}


def test_a_name_that_nobody_typed_is_one_person_in_all_languages():
    for name in "Spieler 1", "Speler 1", "Player 1":
        finished(name, "easy")
    assert table() == {"Player 1": (3, 3, 3)}


def test_one_name_in_two_seats_counts_once():
    finished("Ann", "ANN")
    assert table() == {"Ann": (1, 1, 1)}


def test_a_copied_retitled_or_deleted_save_counts_once():
    path = finished("Ann", "easy")
    shutil.copy(path, path.with_stem("copy"))
    assert table() == {"Ann": (1, 1, 1)}
    shutil.copy(path, path.with_stem("later copy"))
    delete_save(path)
    assert table() == {"Ann": (1, 1, 1)}
    shutil.rmtree(folders.saves())
    assert table() == {"Ann": (1, 1, 1)}


def test_a_game_finished_in_two_windows_counts_once_and_a_later_rewind_erases_nothing():
    moves = len(random_game().moves)
    match = begun(0)
    match.close()
    data = json.loads(match.file.path.read_bytes())
    almost = as_json(save_id=data["save_id"], date=data["date"], result=None)
    path = written(folders.saves(), almost | {"moves": almost["moves"][:-1]}, match.file.path.name)
    windows = [Match.resume(read_record(path)) for _ in range(2)]
    for window in windows:
        go_on(window, moves)
        window.close()
    before = table()
    assert len(list(folders.saves().iterdir())) == 2
    assert [(games, rated) for games, _wins, rated in before.values()] == [(1, 1)] * 3

    rename_save(path, "Again")
    again = Match.resume(read_record(path))
    for _ in range(4):
        again.undo()
    go_on(again, moves)
    again.close()
    assert read_record(path).rewinds
    assert table() == before


def test_a_game_under_way_counts_once_it_is_finished():
    path = saved(2)
    assert table() == {}
    finished("Ann", "easy", file=path.name)
    assert table() == {"Ann": (1, 1, 1)}


def test_a_record_that_does_not_say_who_played_counts_for_nobody():
    written(folders.saves(), as_json(bare=True, checkpoints=None))
    written(folders.saves(), as_json(bare=True), "other.json")
    assert table() == {}


def test_games_saved_by_the_first_release_count_and_are_rated():
    data = json.loads(min(FIRST_RELEASE.iterdir()).read_bytes())
    seats = [{"name": f"P{n}", "color": n, "bot": None} for n in range(data["players"])]
    written(folders.saves(), data | {"seats": seats})
    winner = data["result"]["ranking"][0]
    assert table() == {f"P{n}": (1, int(n == winner), 1) for n in range(data["players"])}


def test_the_record_is_kept_by_board():
    finished("Ann", "easy", map="usa")
    finished("Ann", "easy", "easy")
    finished("easy", "Ann")
    record = {title: WinCount.of(games) for title, games in person("Ann").by_board().items()}
    assert list(record.items()) == [("Germany", (1, 2)), ("USA", (1, 1))]


def test_the_tour_has_the_strongest_level_beaten_by_each_boards_own_rules():
    finished("Ann", "easy", "hard")
    finished("Ann", "normal")
    finished("easy", "Ann", "expert")
    finished("Ann", "normal", map="usa")
    finished("Ann", "expert", map="usa", house_rules={"end_cities": 3})
    finished("Ann", "expert", map="italy", board={"title": "My own Italy"})
    assert person("Ann").tour() == {"germany": "hard", "usa": "normal"}


def test_people_are_compared_in_the_games_that_they_shared():
    for ranking in ("easy", "Ann", "Bob"), ("Ann", "Bob"), ("Bob", "Ann"), ("Ann", "Cy"):
        finished(*ranking)
    household = Household.load()
    assert household.find("Ann").against(household.find("Bob")) == (2, 1)


def test_the_first_try_at_a_days_deal_is_the_one_that_stands():
    deal = {"map": "germany", "seed": 20260118}
    table_ = "Ann", "expert", "expert", "expert"
    finished("Ann", "easy", "easy", "easy", **deal)
    finished(*table_, **deal, result={"ranking": [1, 2, 0, 3]})
    finished(*table_, **deal)
    assert person("Ann").first_try(date(2026, 1, 18)).seat.place == 3
    assert person("Ann").first_try(date(2026, 1, 5)) is None


def test_players_prints_the_people_best_first(capsys, home):
    assert (main(["players", "--json"]), capsys.readouterr().out) == (0, "[]\n")
    assert not home.exists()
    finished("Zoë", "normal", "Bob")
    assert main(["players", "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out)
    assert [(p["name"], p["games"], p["wins"]) for p in (first, second)] == [
        ("Zoë", 1, 1),
        ("Bob", 1, 0),
    ]
    assert first["rating"] > 1000 > second["rating"]
    main(["players"])
    assert f"{first['rating']}? 1 1 Zoë" in " ".join(capsys.readouterr().out.split())
