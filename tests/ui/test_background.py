"""Set-up goes on drawing while a large map is read."""

from threading import Event

import pytest

from powergrid.ui.kit.background import in_background
from powergrid.ui.screens.setup.scene import SetupScene
from powergrid.ui.screens.setup.shelf import Item
from tests.ui.driver import Driver
from tests.workers.work import LONG_ENOUGH


@pytest.fixture
def reading(monkeypatch):
    """A window that waits for the USA, and what lets the reading end."""
    ui, ready, load = Driver(), Event(), Item.load
    ui.click("new", "maps")
    ui.app.patient = False
    monkeypatch.setattr(Item, "load", lambda item: ready.wait(LONG_ENOUGH) and load(item))
    ui.click("map:usa")
    ui.wait()
    yield ui, ready
    ready.set()


def test_frames_go_on_until_the_map_is_read(reading):
    ui, ready = reading
    assert ui.sees("Reading the map")
    ready.set()
    ui.until(lambda: isinstance(ui.scene, SetupScene))
    assert ui.scene.form.map.name == "usa"


def test_giving_up_leaves_the_set_up_as_it_was(reading):
    ui, ready = reading
    ui.press("escape")
    ready.set()
    ui.press("escape")
    assert ui.scene.form.map.name == "germany"


def test_an_error_in_the_work_reaches_the_window():
    with pytest.raises(ZeroDivisionError):
        in_background(Driver().app, "", lambda: 1 / 0, print)
