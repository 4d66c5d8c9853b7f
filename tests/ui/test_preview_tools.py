"""The preview says what is special, measures the balance, and hands the map on."""

import threading
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from powergrid.host.tuning import Change, Tuning
from powergrid.maps import inspect_map
from powergrid.ui.kit.paint.canvas import Canvas
from powergrid.ui.screens.preview import balance, printing, tools
from powergrid.ui.setup_form import SetupForm
from tests.maps.drawn import small
from tests.ui import audit
from tests.ui.test_preview import preview, settle, without_cost


@pytest.fixture
def drawn():
    return small()


@pytest.fixture
def ui(drawn, tmp_path, jobs, monkeypatch):
    monkeypatch.setattr(balance, "GAMES", 6)
    return preview(drawn.save(tmp_path))


def test_it_says_that_there_is_no_uranium_before_step_3():
    ui = preview(Path(__file__).with_name("special-unannounced.tmx"))
    assert ui.sees("The market starts with 0 uranium.")
    assert ui.sees("No uranium is refilled before Step 3")


def test_the_balance_is_measured_with_a_bar_and_goes_when_the_board_changes(
    ui, jobs, drawn, tmp_path
):
    ui.click("measure")
    jobs.advance(ui, 0.5)
    assert ui.sees("50% The bots are playing…")
    jobs.finish(ui)
    starts = ui.scene.balance.result.regions
    assert all(ui.sees(f"{start.region} {start.share:.0%}") for start in starts)
    assert ui.sees("Fair is 25%.") and not audit.faults(ui)
    drawn.give(drawn["A1", "A2"], cost=19)
    drawn.save(tmp_path)
    settle(ui)
    assert ui.sees("Measure the balance")


def test_another_number_of_players_stops_the_measuring(ui, jobs):
    ui.click("measure", "players:3")
    assert jobs.open is None


def test_tuning_shows_a_copy_and_says_what_changed(ui, jobs, tmp_path, home, monkeypatch):
    def cheaper(board, *_args, **_options):
        first = board.links[1]
        links = tuple(link._replace(cost=1) if link == first else link for link in board.links)
        return Tuning(replace(board, links=links), [Change(first, 1, "A")], None, None)

    monkeypatch.setattr(tools, "tune", cheaper)
    original = (tmp_path / "map.tmx").read_bytes()
    ui.click("measure")
    jobs.finish(ui)
    ui.click("tune")
    jobs.finish(ui)
    assert ui.sees("A2 – A3: 1 instead of 2, to help A")
    ui.press("escape")
    assert ui.scene.report.path == home / "maps" / "map-tuned" / "map-tuned.tmx"
    assert ui.scene.report.path.with_name("powergrid.tiled-project").is_file()
    assert ui.scene.report.map.board.links[1].cost == 1
    assert (tmp_path / "map.tmx").read_bytes() == original


def test_the_picture_is_a4_at_300_dpi_and_replaces_none(ui, jobs, home):
    (home / "exports").mkdir(parents=True)
    (home / "exports" / "map.png").write_text("mine")
    ui.click("picture")
    jobs.finish(ui)
    path = home / "exports" / "map-2.png"
    assert pygame.image.load(path).size == (3508, 2480)
    assert b"pHYs" + (11811).to_bytes(4) * 2 + b"\x01" in path.read_bytes()
    assert (home / "exports" / "map.png").read_text() == "mine"


def test_the_page_names_every_city_and_rule(drawn, tmp_path):
    drawn.give(drawn.root, house_prices="8,14,20")
    map_ = drawn.load(tmp_path)
    canvas = Canvas(pygame.Surface((1075, 760), depth=32), 1)
    printing.draw_page(canvas, printing.Printout(map_, "Zoë", "Towns by hand"))
    texts = [label.text for label in canvas.labels()]
    assert {*dict(map_.board.cities), "By Zoë", "Towns by hand"} <= set(texts)
    assert "8/14/20" in " ".join(texts)


def test_a_bundled_map_is_edited_as_a_copy(home, started, monkeypatch):
    monkeypatch.setattr("powergrid.user.programs.find_tiled", lambda: Path("tiled"))
    ui = preview("germany")
    ui.click("tiled", "main")
    copy = home / "maps" / "germany-2" / "germany-2.tmx"
    assert started[0][-1] == ui.scene.report.path == copy
    assert inspect_map(copy).map


def test_a_map_with_faults_can_be_edited_but_not_handed_on(drawn, tmp_path):
    ui = preview(without_cost(drawn, ("A1", "A2")).save(tmp_path))
    assert [bool(ui.control(name).off) for name in ("tiled", "share", "picture")] == [0, 1, 1]


def test_the_trial_is_dealt_beside_the_window(ui, monkeypatch):
    threads = []
    monkeypatch.setattr(SetupForm, "prepare", lambda _: threads.append(threading.current_thread()))
    ui.click("main")
    assert ui.match and threads and threading.main_thread() not in threads
