"""The longest frame on the way into a game. Run with `-s` to see the figures."""

import gc
import sys
import time

import pygame
import pytest
from pygame.event import Event

from powergrid.ui.dialogs.briefing import Briefing
from powergrid.ui.kit.background import Waiting
from powergrid.ui.screens.game.scene import GameScene
from powergrid.ui.screens.setup.scene import prepare
from tests.maps.drawn import random_board
from tests.ui.driver import Driver

FRAME = 1 / 60


def window():
    """As it is a moment after the menu has appeared."""
    ui = Driver(None, (1920, 1080), animations=True, muted=False, bot_speed="normal")
    ui.app.patient = False
    prepare(ui.app.settings)
    sys.setswitchinterval(0.001)
    gc.freeze()
    return ui


def longest_frame(ui, step):
    """A click or a dropped file, and the frames until a second after any waiting."""
    if isinstance(step, str):
        kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
        events = [Event(kind, pos=ui.pixel(step), button=1) for kind in kinds]
    else:
        events = [Event(pygame.DROPFILE, file=str(step))]
    ui.app.input.now += 1  # a click straight after a change of screen is ignored
    wall, work, left = [], [], 60
    while left:
        began, cpu = time.perf_counter(), time.thread_time()
        ui.app.frame(events, FRAME)
        wall.append(1000 * (time.perf_counter() - began))
        work.append(1000 * (time.thread_time() - cpu))
        time.sleep(FRAME)
        events, left = [], 60 if isinstance(ui.scene, Waiting) else left - 1
    name = getattr(step, "name", step)
    print(f"\n{name}: longest frame {max(work):.0f} ms CPU, {max(wall):.0f} ms wall", end="")


def start(*steps):
    ui = window()
    for step in steps:
        longest_frame(ui, step)
    assert isinstance(ui.app.scenes[1], GameScene)
    ui.app.close()


@pytest.mark.parametrize("map", ["germany", "usa", "benelux"])
def test_starting_on_a_bundled_map(map):
    start("new", "maps", f"map:{map}", "main")


@pytest.mark.parametrize("map", ["korea", "india", "middle-east"])
def test_starting_on_a_board_with_a_card_of_rules(map):
    ui = window()
    for step in "new", "maps":
        longest_frame(ui, step)
    ui.app.input.write(map.split("-")[0])
    ui.app.draw()
    for step in f"map:{map}", "main":
        longest_frame(ui, step)
    assert isinstance(ui.scene, Briefing)
    ui.app.close()


def test_house_rules_and_a_draft():
    start("new", "house", "plus:end_cities:0", "rule:discount", "main", "draft", "shuffle", "main")


def test_the_menu_and_the_browser_show_at_once():
    """Run it alone, so that no map has been read before."""
    began, cpu = time.perf_counter(), time.thread_time()
    ui = Driver(None, (1920, 1080))
    print(f"\nmenu: {since(began, cpu)}", end="")
    ui.app.patient = False
    prepare(ui.app.settings)
    gc.freeze()
    longest_frame(ui, "new")
    began, cpu = time.perf_counter(), time.thread_time()
    ui.click("maps")
    print(f"\nbrowser, with every thumbnail: {since(began, cpu)}", end="")
    assert all(item.picture for item in ui.scene.found)
    for step in "maps:down", "map:korea":
        longest_frame(ui, step)


def test_the_browser_with_maps_of_the_users(home):
    (home / "maps").mkdir(parents=True)
    for n in range(6):
        random_board(n, 10, 8, 6).save(home / "maps", f"mine-{n}.tmx")
    ui = window()
    for step in "new", "maps", "maps:down":
        longest_frame(ui, step)


def since(wall, cpu):
    spent = 1000 * (time.thread_time() - cpu), 1000 * (time.perf_counter() - wall)
    return "{:.0f} ms CPU, {:.0f} ms wall".format(*spent)


def test_starting_the_first_game():
    start("learn", "main")


@pytest.mark.parametrize(("columns", "rows", "regions"), [(30, 14, 10), (50, 40, 50)])
def test_setting_up_on_a_large_map(columns, rows, regions, tmp_path):
    path = random_board(0, columns, rows, regions).save(tmp_path)
    start("new", path, "players:6", "shuffle", "main")
