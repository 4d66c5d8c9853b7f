"""Trackpads, keyboards, screens and window systems other than a Linux desktop's."""

import pygame
import pytest
from pygame.event import Event

from powergrid.ui.kit import theme
from powergrid.ui.kit.desktop import place_window, without_arguments
from tests.ui.driver import PAUSE, Driver
from tests.ui.positions import window_at

SHIFT, CMD = pygame.KMOD_LSHIFT, pygame.KMOD_LMETA


def strike(ui, place, unshifted, typed=None, mod=0):
    """The key at a place of an American keyboard, as another layout reports it."""
    scancode = getattr(pygame, f"KSCAN_{place}")
    key = {"key": ord(unshifted), "scancode": scancode, "mod": mod, "unicode": typed or unshifted}
    ui.send(Event(pygame.KEYDOWN, key), Event(pygame.KEYUP, key), after=PAUSE)


def bidding():
    return window_at("bid", auction=(4, 9, (0, 1, 2)))


def test_a_window_with_alpha_shows_the_same_picture():
    def picture(flags):
        ui = window_at("auction")
        ui.app.resize(pygame.Surface((1280, 720), flags, 32))
        ui.press("escape")
        ui.point((640, 360))
        return pygame.image.tobytes(ui.app.surface, "RGB")

    plain, with_alpha = picture(0), picture(pygame.SRCALPHA)
    assert max(abs(a - b) for a, b in zip(plain[::7], with_alpha[::7], strict=True)) < 12


def test_fine_wheel_steps_zoom_as_far_as_whole_notches():
    def place_after(precise):
        ui = window_at("build")
        ui.point("board")
        ui.send(*[Event(pygame.MOUSEWHEEL, x=0, y=1, precise_y=precise)] * 3)
        ui.wait()
        return [control.box for control in ui.app.input.controls]

    assert place_after(0.1) == place_after(1.0)


def test_scrolling_sideways_turns_no_number():
    ui = Driver(volume=50)
    ui.click("settings")
    ui.point("volume")
    ui.send(Event(pygame.MOUSEWHEEL, x=1, y=0, precise_y=-0.01))
    assert ui.app.settings.volume == 50
    ui.wheel(-1)
    assert ui.app.settings.volume < 50


@pytest.mark.parametrize(("plain", "shifted"), ["1!", "&1", "1+"], ids=["us", "french", "swiss"])
def test_the_first_digit_adds_coal_and_with_shift_takes_it_back(plain, shifted):
    ui = window_at("buy", plants=(4,))
    before = ui.texts()
    strike(ui, "1", plain)
    assert ui.texts() != before
    strike(ui, "1", plain, shifted, SHIFT)
    assert ui.texts() == before


@pytest.mark.parametrize(("one", "six", "mod"), [("&", "-", 0), ("1", "6", SHIFT)])
def test_a_bid_is_typed_on_a_french_keyboard_with_shift_or_without(one, six, mod):
    ui = bidding()
    strike(ui, "1", "&", one, mod)
    strike(ui, "6", "-", six, mod)
    assert ui.prompt.amount == 16
    strike(ui, "MINUS", ")")
    assert ui.prompt.amount == 15


def test_the_swiss_plus_raises_a_bid():
    ui = bidding()
    strike(ui, "1", "1", "+", SHIFT)
    assert ui.prompt.amount == 11


def test_cmd_m_is_left_to_the_system():
    ui = Driver(muted=False)
    strike(ui, "M", "m", mod=CMD)
    assert not ui.app.settings.muted
    strike(ui, "M", "m", mod=pygame.KMOD_LCTRL)
    assert ui.app.settings.muted


@pytest.mark.parametrize("density", [1, 1.25, 1.5, 2])
@pytest.mark.parametrize(("points", "scale"), [((1280, 720), 1), ((1920, 1080), 1.25)])
def test_text_has_the_same_size_in_points_at_any_density(points, scale, density):
    pixels = round(points[0] * density), round(points[1] * density)
    assert theme.scale_for(pixels, False, density) / density == pytest.approx(scale)


@pytest.mark.parametrize(
    "desktop", [(1366, 768), (1280, 720), (1093, 614), (1440, 900), (1536, 864), (3840, 2160)]
)
def test_the_window_opens_between_a_title_bar_and_a_task_bar(desktop):
    (w, h), smallest, (x, y) = place_window(desktop)
    assert 0 <= x <= desktop[0] - w
    assert 32 <= y <= desktop[1] - 48 - h
    assert smallest[0] <= w
    assert smallest[1] <= h


def test_an_argument_is_not_taken_for_a_dropped_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    echoes = [Event(pygame.DROPFILE, file=name) for name in ("play", str(tmp_path / "a.tmx"))]
    real = [Event(pygame.DROPFILE, file="b.tmx"), Event(pygame.QUIT)]
    assert without_arguments(echoes + real, ["main.py", "play", "--map", "a.tmx"]) == real
