"""Continuing, opening, undoing and replaying games in the window."""

import json

import pygame
import pytest
from pygame.event import Event

from powergrid.history.record import write_record
from powergrid.history.saves import list_saves
from powergrid.history.statistics import accounts
from powergrid.rules import Ask
from powergrid.ui.dialogs.seats import SeatsDialog
from powergrid.ui.kit.dialog import Notice, Question
from powergrid.ui.launch import recover
from powergrid.ui.screens.menu.scene import MenuScene
from powergrid.ui.screens.results.scene import ResultsScene
from powergrid.user.settings import load_settings
from tests.ui.driver import Driver, new_match
from tests.ui.moves import bot_move, by_mouse, play_until


@pytest.fixture
def record(tmp_path):
    """The file of a game in its third round, outside the user's folder."""
    path = tmp_path / "game.json"
    write_record(path, play_until(new_match(3), lambda table: table.round == 3).record())
    return path


def edit(path, change):
    data = json.loads(path.read_text("utf-8"))
    change(data)
    path.write_text(json.dumps(data), "utf-8")
    return path.read_bytes()


def test_a_game_that_is_left_can_be_continued_in_another_window():
    ui = Driver(play_until(new_match(3, save=True), lambda table: table.round == 2))
    by_mouse(ui, bot_move(ui.table))
    left = ui.table
    ui.app.close()
    ui = Driver()
    assert ui.sees("Continue: Germany, round 2")
    ui.press("enter")
    assert (ui.table.moves, ui.table.money, ui.table.market) == (
        left.moves,
        left.money,
        left.market,
    )


def test_games_are_listed_renamed_and_deleted():
    ui = Driver(new_match(2, "usa", save=True))
    ui.click("menu", "leave", "games")
    assert all(map(ui.sees, ["USA", "Round 1", "Player 2", "Not finished"]))
    ui.click("rename:0")
    ui.write("{0} ../**Friday**")
    ui.press("enter")
    assert ui.sees("{0} ../**Friday**")
    ui.click("delete:0", "back")
    assert len(list_saves()) == 1
    ui.click("delete:0", "main")
    assert list_saves() == []
    ui.click("back")
    assert not ui.has("continue")


def test_a_dropped_record_opens_and_is_left_as_it_is(record):
    before, ui = record.read_bytes(), Driver()
    ui.drop(record)
    assert ui.table.round == 3
    by_mouse(ui, bot_move(ui.table))
    ui.app.close()
    assert record.read_bytes() == before
    assert len(list_saves()) == 1


def test_a_broken_file_gets_a_message_and_the_game_in_hand_goes_on(record):
    record.write_bytes(record.read_bytes()[:500])
    ui = Driver(match := new_match(2))
    ui.drop(record)
    assert isinstance(ui.scene, Notice)
    assert "game.json" in "".join(ui.texts())
    ui.click("main")
    assert ui.scene.match is match


def test_a_game_with_an_illegal_move_is_offered_up_to_that_move(record):
    before = edit(record, lambda data: data["moves"].insert(0, data["moves"][0]))
    ui = Driver()
    ui.drop(record)
    assert ui.sees("Open it before move 2")
    ui.click("main")
    assert ui.table.moves == 1
    assert record.read_bytes() == before


def test_a_saved_program_is_not_started_and_the_window_asks_who_plays(record, tmp_path):
    def seat_programs(data):
        for seat in data["seats"]:
            seat["bot"] = f"exec:touch {tmp_path / 'started'}"

    edit(record, seat_programs)
    ui = Driver()
    ui.drop(record)
    assert isinstance(ui.scene, SeatsDialog)
    ui.click("seat1:easy", "main")
    ui.until_asked()
    assert [player.bot for player in ui.match.players] == [None, "easy", None]
    assert not (tmp_path / "started").exists()


def test_undo_brings_back_the_draft_and_redo_the_move():
    ui = Driver(play_until(new_match(3), lambda table: table.ask is Ask.BUILD))
    ui.click("cheapest:2", "main")
    after = ui.table
    ui.press("ctrl+z")
    assert ui.sees("Build 2 cities")
    assert not any(ui.table.cities)
    ui.press("ctrl+y")
    assert ui.table == after
    assert ui.match.record().rewinds == ()


def test_going_back_past_a_drawn_card_is_a_labelled_rewind():
    ui = Driver(new_match(2))
    ui.click("plant:4", "main", "quiet", "undo")
    assert isinstance(ui.scene, Question)
    assert ui.sees("REWIND THE GAME?")
    ui.click("main")
    assert ui.table.ask is Ask.BID
    assert len(ui.match.record().rewinds) == 1


def test_a_replay_steps_scrubs_and_is_played_on(record, home):
    (home / "saves").mkdir(parents=True)
    record.rename(home / "saves" / "game.json")
    ui = Driver()
    ui.click("games", "replay:0")
    replay = ui.scene.timeline
    ui.press("right", "right", "left")
    assert replay.table.moves == 1
    ui.click("phase:+1")
    assert (replay.table.round, replay.table.ask) == (1, Ask.BUY)
    ui.click("round:+1")
    assert (replay.table.round, replay.table.ask) == (2, Ask.AUCTION)
    ui.click("scrub")
    at = replay.table.moves
    assert abs(at - replay.length / 2) <= 1
    ui.click("main", "seat2:hard", "main")
    assert ui.table.moves >= at
    assert [player.bot for player in ui.match.players] == [None, None, "hard"]
    ui.app.close()
    assert len(list_saves()) == 2


def test_the_results_give_the_reason_and_a_rematch_has_the_same_deal():
    match = play_until(new_match(3), lambda table: table.over)
    ui = Driver(match)
    ui.click("main")
    assert isinstance(ui.scene, ResultsScene)
    assert ui.sees("Cities powered:") or ui.sees("but richer")
    assert all(
        str(account.spent["fuel"]) in ui.texts() for account in accounts(match.replay().timeline)
    )
    ui.click("rematch")
    assert (ui.table.moves, ui.match.record().setup.deck) == (0, match.record().setup.deck)


def test_a_folder_that_cannot_be_written_is_a_warning_and_play_goes_on(home):
    home.write_text("a file where the folder should be")
    ui = Driver(new_match(2, save=True))
    ui.until(lambda: ui.app.toast_text)
    assert "saved" in ui.app.toast_text
    ui.click("plant:4", "main")
    assert ui.table.moves == 1
    ui.click("menu", "leave")
    assert ui.sees("would be lost")
    ui.click("back")
    ui.send(Event(pygame.QUIT))
    assert ui.sees("would be lost")
    ui.send(Event(pygame.QUIT))
    assert not ui.app.scenes


def test_an_unexpected_error_is_logged_and_the_game_can_be_continued(home, capsys):
    ui = Driver(new_match(2, save=True))
    ui.click("plant:4", "main")
    recover(ui.app, ZeroDivisionError("oops"))
    ui.wait()
    (log,) = (home / "logs").iterdir()
    assert "oops" in log.read_text()
    assert log.name in "".join(ui.texts())
    assert str(log) in capsys.readouterr().err
    ui.click("main")
    assert isinstance(ui.scene, MenuScene)
    ui.click("continue")
    assert ui.table.moves == 1


def test_settings_and_the_last_set_up_persist():
    ui = Driver()
    ui.click("settings", "larger_text", "speed:slow", "volume", "close")
    ui.click("new", "maps", "map:usa", "name0")
    ui.write("Zoë")
    ui.click("main")
    settings, fault = load_settings()
    assert (settings.larger_text, settings.bot_speed, settings.volume, fault) == (
        True,
        "slow",
        50,
        None,
    )
    assert (settings.map, settings.seats[0].name) == ("usa", "Zoë")
