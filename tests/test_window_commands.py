"""`play`, `open` and `screenshot`."""

import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from powergrid.cli import main
from powergrid.history.record import write_record
from powergrid.history.saves import list_saves
from powergrid.ui.dialogs.edition_offer import EditionOffer
from powergrid.ui.kit.window import Window
from powergrid.user.settings import Settings, save_settings
from tests.maps.drawn import small
from tests.ui.driver import Driver, new_match
from tests.ui.moves import play_until

MAIN = Path(__file__).parents[1] / "main.py"


@pytest.fixture
def game(tmp_path):
    path = tmp_path / "game.json"
    write_record(path, play_until(new_match(3, "usa"), lambda table: table.round == 2).record())
    return str(path)


@pytest.fixture
def shown(monkeypatch):
    """The scene over the menu in each window that is opened; it closes at once."""
    scenes = []
    monkeypatch.setattr(Window, "run", lambda window: scenes.append(window.app.scenes[:2][-1]))
    return scenes


def test_play_starts_the_game_asked_for(shown):
    words = [
        "play",
        "--map",
        "USA",
        "--seats",
        "human,easy,Hard",
        "--rules",
        "recharged",
        "--seed",
        "4",
    ]
    assert main(words) == main(words) == 0
    first, second = (scene.match for scene in shown)
    assert [player.bot for player in first.players] == [None, "easy", "hard"]
    assert (first.record().map.board.title, first.table.rules.name) == ("USA", "recharged")
    assert first.record().setup == second.record().setup


def test_open_shows_the_saved_position(game, shown):
    assert main(["open", game]) == 0
    assert shown[0].match.table.round == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["play", "--seats", "human"], "cannot seat 1"),
        (["play", "--seats", "human,clever"], "clever"),
        (["play", "--map", "korea", "--seats", "human,easy", "--rules", "recharged"], "two fuel"),
        (["play", "--rules", "deluxe"], "deluxe"),
        (["play", "--map", "mars"], "mars"),
        (["open", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_opens_no_window(words, cause, shown, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err
    assert shown == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_the_window_says_so():
    unset = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"}
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    run = subprocess.run(
        [sys.executable, MAIN], env=environment, capture_output=True, text=True, timeout=60
    )
    assert run.returncode == 2
    assert "No window can be opened" in run.stderr


def test_a_screenshot_depends_on_its_arguments_alone(game, tmp_path):
    def shot(*more):
        out = tmp_path / "out.png"
        assert main(["screenshot", game, "-o", str(out), *more]) == 0
        return out.read_bytes()

    first = shot("--at", "9")
    save_settings(Settings(language="nl", larger_text=True, helps=False))
    again = [sys.executable, MAIN, "screenshot", game, "--at", "9", "-o", tmp_path / "again.png"]
    subprocess.run(again, check=True)
    assert (tmp_path / "again.png").read_bytes() == first
    assert shot("--at", "10") != first
    shot("--size", "1920x1080")
    assert pygame.image.load(tmp_path / "out.png").size == (1920, 1080)


def test_a_screenshot_refuses_a_move_that_was_not_made_and_its_own_file(game, tmp_path, capsys):
    before = Path(game).read_bytes()
    assert main(["screenshot", game, "--at", "999", "-o", str(tmp_path / "out.png")]) == 2
    assert "no move 999" in capsys.readouterr().err
    assert main(["screenshot", game, "-o", game]) == 2
    assert main(["screenshot", game, "-o", str(tmp_path)]) == 2
    assert Path(game).read_bytes() == before


def meant_for_recharged(folder):
    drawn = small()
    drawn.give(drawn.root, rules="recharged", coal_store=8, title="Two Valleys")
    return str(drawn.save(folder))


@pytest.mark.parametrize(("answer", "edition"), [("back", "classic"), ("main", "recharged")])
def test_play_offers_the_edition_that_a_map_is_meant_for(answer, edition, tmp_path, monkeypatch):
    ui = Driver()
    monkeypatch.setattr("powergrid.ui.launch.open_menu", lambda then: then(ui.app) or 0)
    assert main(["play", "--map", meant_for_recharged(tmp_path), "--set", "start_money=70"]) == 0
    ui.wait()
    assert ui.sees("Two Valleys is meant for the edition Recharged. This game is Classic.")
    assert ui.table.rules.name == "classic"
    ui.click(answer)
    ui.match.file.wait()
    assert (ui.table.rules.name, ui.table.rules.start_money) == (edition, 70)
    assert len(list_saves()) == 1


@pytest.mark.parametrize(
    ("words", "told"), [(["--rules", "classic"], False), (["--seats", "easy,easy,easy"], True)]
)
def test_play_asks_nothing_if_the_edition_is_named_or_nobody_is_there(
    words, told, tmp_path, monkeypatch
):
    ui = Driver()
    monkeypatch.setattr("powergrid.ui.launch.open_menu", lambda then: then(ui.app) or 0)
    assert main(["play", "--map", meant_for_recharged(tmp_path), *words]) == 0
    assert not isinstance(ui.scene, EditionOffer) and ui.table.rules.name == "classic"
    assert ("add --rules recharged" in (ui.app.toast_text or "")) == told
