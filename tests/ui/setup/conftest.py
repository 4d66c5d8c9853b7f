import pytest
from pygame import Surface


@pytest.fixture(autouse=True)
def no_terrain(monkeypatch):
    """Painting it would take most of these tests' time."""
    monkeypatch.setattr("powergrid.ui.board.ground._paint", lambda _map, shot: Surface(shot.size))
