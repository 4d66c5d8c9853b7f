"""A frame copies and redraws as little as it can, and leaves for later what it has no time for."""

import copy
from random import Random

import pygame
import pytest
from pygame.event import Event

from powergrid.rules import Ask
from powergrid.ui.kit.paint.regions import Regions
from tests.ui.driver import Driver, new_match
from tests.ui.moves import play_until


def differences(ui):
    """Where the window differs from the same frame drawn with no picture kept."""
    twin = copy.copy(ui.app)
    twin.surface, twin._regions, twin._dirty = ui.app.surface.copy(), Regions(), True
    twin.surface.fill("magenta")
    twin.draw()
    if twin.surface.get_buffer().raw == ui.app.surface.get_buffer().raw:
        return []
    same = pygame.mask.from_threshold(twin.surface, 0, (1, 1, 1), ui.app.surface)
    same.invert()
    return same.get_bounding_rects()


def hurried(ui, events, seconds):
    """Frames that have too little time, until they have caught up. Returns how many it took."""
    ui.app.frame(events, seconds)
    for frames in range(200):
        was_behind = ui.app.behind
        ui.app.frame([], 0)
        if not (was_behind or ui.app.behind):
            return frames
    raise AssertionError("it never catches up")


def any_input(ui, rng):
    boxes = [c.box for c in ui.app.input.controls if c.box.w]
    cities = [c.box for c in ui.app.input.controls if c.id.startswith(("city:", "player:"))]
    pos = ui.pixel(rng.choice(cities if cities and rng.random() < 0.5 else boxes).center)
    point, roll = Event(pygame.MOUSEMOTION, pos=pos), rng.random()
    if roll < 0.15:
        return [point, Event(pygame.MOUSEWHEEL, y=rng.choice([-2, 2]))]
    if roll < 0.55:
        key = "escape" if ui.scene.overlay else rng.choice(["enter", "enter", "n", "tab", "i"])
        # What lies under a dialog stays as it was, with whatever was pointed at.
        return [Event(pygame.WINDOWLEAVE), ui.key_event(key), ui.key_event(key, pygame.KEYUP)]
    return [point]


@pytest.mark.parametrize(("map", "seed"), [("germany", 1), ("usa", 2)])
def test_after_any_input_the_window_shows_what_would_be_drawn_from_nothing(map, seed):
    rng, match = Random(seed), new_match([None, None, "normal"], map)
    ui = Driver(play_until(match, lambda t: t.round > 2 and t.ask is Ask.BUILD), animations=True)
    ui.app.patient, moves, waits = False, match.table.moves, 0
    for step in range(60):
        if step == 45:
            ui.app.resize(pygame.Surface((1333, 700), depth=32))
        waits += hurried(ui, any_input(ui, rng), rng.choice([0.05, 0.2, 0.6]))
        assert not differences(ui), step
    assert match.table.moves > moves
    assert waits > 60


def test_the_ceremony_shows_what_would_be_drawn_from_nothing():
    ui = Driver(None, animations=True)
    ui.app.results(play_until(new_match(3), lambda t: t.over).replay(), ceremony=True)
    ui.app.patient = False
    for _ in range(12):
        hurried(ui, [], 1)
        assert not differences(ui)
    assert ui.scene.crowned


def test_a_board_that_waits_for_its_turn_never_shows_the_view_from_before_a_zoom():
    ui = Driver(new_match(3), animations=True)
    ui.app.patient = ui.game.display.board.patient = False
    middle = pygame.Rect(0, 0, 100, 100).move_to(center=ui.pixel("board"))
    before = pygame.image.tobytes(ui.app.surface.subsurface(middle), "RGB")
    ui.point("board")
    ui.wheel(3)
    board, shown = ui.game.display.board, []
    while not (board.at_rest and board.camera.now == board.camera.goal) or ui.app.behind:
        ui.app.frame([], 0.05)
        shown.append(pygame.image.tobytes(ui.app.surface.subsurface(middle), "RGB"))
    assert len(shown) > 10
    assert shown.count(before) == 0
