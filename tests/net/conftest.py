import pytest

from tests.net.tables import Room
from tests.ui.conftest import InstantWorker


@pytest.fixture
def room(monkeypatch, home):
    monkeypatch.setattr("powergrid.bots.thinker.Worker", InstantWorker)
    with Room(monkeypatch) as room:
        yield room
