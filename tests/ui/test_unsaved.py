"""No way out of a game loses moves without asking, and an unsaved game can be saved elsewhere."""

import os
import sys

import pygame
import pytest
from pygame.event import Event

from powergrid.history import autosave
from powergrid.history.record import read_record, write_record
from powergrid.history.saves import list_saves
from powergrid.maps.starter import new_map
from powergrid.ui import launch
from powergrid.ui.dialogs.unsaved import LeaveUnsaved
from powergrid.ui.kit.window import Window
from powergrid.ui.screens.menu.scene import MenuScene
from powergrid.user.settings import load_settings
from powergrid.wording.language import LANGUAGES
from tests.history.games import random_game
from tests.history.matches import begun
from tests.ui.audit import faults
from tests.ui.driver import Driver, new_match

SMALL = (1152, 640)


@pytest.fixture
def broken(home):
    """A file lies where the folder of saves should be."""
    home.mkdir()
    (home / "saves").write_text("")
    return home / "saves"


def unsaved(finished=False, **settings):
    record = random_game("usa", 2, "beginner")
    ui = Driver(begun(len(record.moves) if finished else 3, record), SMALL, **settings)
    ui.wait()
    if finished:
        ui.click("main")
    return ui


def drop_game(ui, folder):
    write_record(folder / "other.json", new_match(2).record())
    ui.drop(folder / "other.json")


def drop_map(ui, folder):
    ui.drop(new_map(folder / "isle.tmx"))
    ui.click("main")


WAYS_OUT = {
    "results, menu": (True, lambda ui, _: ui.click("menu")),
    "play again": (True, lambda ui, _: ui.click("main")),
    "rematch": (True, lambda ui, _: ui.click("rematch")),
    "play on from here": (False, lambda ui, _: ui.click("menu", "replay", "main", "main")),
    "leave": (False, lambda ui, _: ui.click("menu", "leave")),
    "dropped game": (False, drop_game),
    "dropped map": (False, drop_map),
    "quit": (False, lambda ui, _: ui.send(Event(pygame.QUIT))),
    "error": (False, lambda ui, _: (launch.recover(ui.app, KeyError()), ui.wait())),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_every_way_out_asks_and_goes_on_once_the_game_is_saved_elsewhere(way, broken, tmp_path):
    finished, leave = WAYS_OUT[way]
    ui = unsaved(finished)
    match = ui.match
    leave(ui, tmp_path)
    assert ui.sees("would be lost")
    assert ui.app.match is match
    ui.press("enter")
    ui.write(str(tmp_path / "stick"))
    ui.press("enter")
    (path,) = (tmp_path / "stick").iterdir()
    assert read_record(path).moves == match.record().moves
    assert ui.app.match is not match
    ui.app.close()


def test_going_back_keeps_the_game_and_leaving_is_a_choice(broken):
    ui = unsaved()
    match = ui.match
    ui.click("menu", "leave", "back", "main")
    assert ui.scene.match is match
    ui.click("menu", "leave", "discard")
    assert isinstance(ui.scene, MenuScene)


def test_nothing_is_asked_if_saving_works_again_by_then(broken):
    ui = unsaved()
    broken.unlink()
    ui.click("menu", "leave")
    assert isinstance(ui.scene, MenuScene)
    assert [len(read_record(game.path).moves) for game in list_saves()] == [3]


def test_the_sign_shows_until_the_game_is_saved_and_later_moves_follow_it(broken, tmp_path):
    ui = unsaved()
    ui.wait(60)
    assert ui.sees("Not saved")
    ui.press("ctrl+s")
    ui.write(str(broken / "inside"))
    ui.press("enter")
    assert ui.sees("cannot be written")
    ui.drop(tmp_path)
    ui.press("enter")
    assert not ui.has("unsaved")
    ui.match.submit(random_game("usa", 2, "beginner").moves[3].action)
    ui.send(Event(pygame.QUIT))
    (path,) = tmp_path.glob("*.json")
    assert (len(read_record(path).moves), ui.app.scenes) == (4, [])


def test_after_an_error_an_unsaved_game_is_neither_called_saved_nor_dismissed(monkeypatch):
    monkeypatch.setattr(autosave, "encode", lambda _data: 1 / 0)
    ui = unsaved()
    launch.recover(ui.app, KeyError())
    ui.press("escape")
    assert isinstance(ui.scene, LeaveUnsaved)
    assert ui.sees("division by zero")
    assert not ui.sees("is saved")
    ui.send(Event(pygame.QUIT))
    assert ui.app.scenes


def test_a_window_that_gives_up_leaves_an_unsaved_game_where_it_can(
    broken, monkeypatch, tmp_path, capsys
):
    monkeypatch.setattr(Window, "run", lambda _window: 1 / 0)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    assert launch.open_menu(lambda app: app.play(lambda: begun(5))) == 70
    (path,) = tmp_path.glob("*.json")
    assert len(read_record(path).moves) == 5
    assert str(path) in capsys.readouterr().err


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sign_and_the_dialogs_fit(language, broken):
    ui = unsaved(language=language, larger_text=True)
    ui.wait(60)
    for name in "menu", "leave", "main":
        ui.click(name)
        assert faults(ui) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' file names are Unicode")
def test_a_map_whose_file_name_is_not_utf_8_is_played_saved_and_remembered(home):
    path = new_map(home / "maps" / "a.tmx").rename(home / "maps" / os.fsdecode(b"K\xf6ln.tmx"))
    ui = Driver()
    ui.drop(path)
    ui.click("main", "menu", "leave", "continue")
    assert ui.match.record().map.name == load_settings()[0].map == "K ln"
    ui.click("menu", "leave", "new")
    assert ui.scene.form.map.name == path.stem
