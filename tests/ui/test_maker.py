"""From a typed place to a game, a pack or Tiled, without a terminal."""

import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from powergrid.host import making, wishes
from powergrid.maps import inspect_map
from powergrid.ui.screens.preview.scene import PreviewScene
from tests.ui import audit
from tests.ui.driver import Driver

draw = cache(wishes.draw)


def retitled(text, _progress):
    """In place of a minute of games, a change that can be seen."""
    return making.Tuned(text.replace('value="Ireland"', 'value="Tuned"'), None)


@pytest.fixture
def ui(jobs, monkeypatch, no_terrain):
    monkeypatch.setattr(wishes, "draw", draw)
    monkeypatch.setattr(making, "tune_draft", retitled)
    ui = Driver()
    ui.click("maker")
    return ui


def ask(ui, jobs, place):
    ui.click("place")
    ui.write(place)
    ui.press("enter")
    jobs.finish(ui)


def kept(home):
    return sorted(path.relative_to(home).as_posix() for path in home.glob("maps/*/*.tmx"))


def test_the_board_shows_while_it_is_tuned(ui, jobs):
    ask(ui, jobs, "éire")
    jobs.advance(ui, 0.4)
    assert {"Dublin", "IRELAND", "Evening out the starts…", "40%"} <= set(ui.texts())
    jobs.finish(ui)
    assert ui.sees("TUNED") and ui.sees("The starts are evened out.")


def test_play_waits_for_the_tuning_and_sets_up_a_game_on_the_kept_map(ui, jobs, home):
    ask(ui, jobs, "éire")
    ui.press("enter")
    assert ui.sees("NEARLY READY") and not kept(home)
    jobs.finish(ui)
    ui.wait()
    ui.press("enter")
    assert kept(home) == ["maps/tuned/tuned.tmx"]
    assert ui.table.area.board.title == "Tuned"


def test_a_board_can_be_taken_untuned_and_is_kept_only_once(ui, jobs, home):
    ask(ui, jobs, "éire")
    ui.click("share", "skip")
    ui.wait()
    assert jobs.open is None
    ui.click("back", "keep")
    assert isinstance(ui.scene, PreviewScene)
    assert kept(home) == ["maps/ireland/ireland.tmx"]


def test_draws_that_are_left_leave_nothing(ui, jobs, home):
    ask(ui, jobs, "éire")
    first = ui.scene.board.map.board
    ui.click("draw")
    jobs.finish(ui)
    assert ui.scene.board.map.board != first
    ui.click("earlier")
    assert ui.scene.board.map.board == first
    ui.press("escape")
    assert not home.exists()


def test_a_slip_is_mended_with_one_click(ui, jobs):
    ask(ui, jobs, "Irelnd")
    assert ui.sees("The atlas has no “Irelnd”.") and ui.control("main").off
    ui.click("offer:0")
    assert jobs.open.args == (wishes.Wish("Ireland"),)


@pytest.mark.parametrize(("typed", "radius"), [("120", 120), (" 80 KM", 80), ("far", None)])
def test_the_radius_is_a_number(typed, radius, ui, jobs):
    ui.write("Lyon")
    ui.click("radius")
    ui.write(typed)
    ui.press("enter")
    assert (jobs.open and jobs.open.args) == (radius and (wishes.Wish("Lyon", radius),))


def test_a_place_can_be_pasted(ui, monkeypatch):
    monkeypatch.setattr("pygame.scrap.get_text", lambda: "São Paulo\r\n")
    ui.press("ctrl+v")
    assert ui.scene.wish.place == "São Paulo"


def test_a_pack_has_its_author_and_its_folder_can_be_shown(ui, jobs, home, started):
    ask(ui, jobs, "éire")
    jobs.finish(ui)
    ui.click("share")
    ui.write("Zoë")
    ui.press("tab")
    ui.write("Green & wet")
    ui.press("enter")
    pack = inspect_map(home / "exports" / "tuned.zip")
    assert (pack.author, pack.description, pack.faults) == ("Zoë", "Green & wet", [])
    ui.click("folder")
    assert home / "exports" in (started[0][-1], started[0][-1].parent)


def test_tiled_opens_the_kept_map_and_the_preview_follows_it(ui, jobs, home, started, monkeypatch):
    monkeypatch.setattr("powergrid.user.programs.find_tiled", lambda: Path("tiled"))
    ask(ui, jobs, "éire")
    jobs.finish(ui)
    ui.click("tiled")
    folder = home / "maps" / "tuned"
    assert started == [(Path("tiled"), folder / "powergrid.tiled-project", folder / "tuned.tmx")]
    assert ui.scene.report.path == folder / "tuned.tmx"


def test_without_tiled_it_says_where_to_get_it(ui, jobs, home, monkeypatch):
    monkeypatch.setattr("powergrid.user.programs.find_tiled", lambda: None)
    ask(ui, jobs, "éire")
    ui.click("tiled")
    assert ui.sees("mapeditor.org") and not kept(home)


def test_a_board_that_cannot_be_saved_stays_on_show(ui, jobs, home):
    home.write_text("a file in the folder's place")
    ask(ui, jobs, "éire")
    jobs.finish(ui)
    ui.click("keep")
    assert ui.sees("cannot be written")
    ui.press("escape")
    assert ui.sees("Dublin")


def test_any_map_can_be_opened_in_the_preview(ui):
    ui.click("maps", "map:0")
    assert ui.scene.report.path.name == "germany.tmx"


@pytest.mark.parametrize("language", ["de", "nl"])
def test_it_fits_the_smallest_window(language, ui, jobs):
    ui = Driver(size=(1152, 640), language=language, larger_text=True)
    ui.click("maker")
    assert not audit.faults(ui)
    ask(ui, jobs, "éire")
    assert not [fault for fault in audit.faults(ui) if not fault.startswith("overlap")]
    assert not audit.covered(ui)


def test_a_real_worker_draws_the_board_and_ends_when_the_screen_is_left():
    ui = Driver()
    ui.click("maker", "example:0")
    ui.until(lambda: ui.scene.board)
    process = ui.scene.making.worker._child
    ui.press("escape")
    ui.until(process.has_quit)


def test_the_window_does_not_load_the_atlas():
    code = "import sys, powergrid.ui.navigation; print('powergrid.atlas' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout.split() == ["False"]
