import pytest

from tests.net.tables import Room


@pytest.fixture
def room(monkeypatch, home):
    with Room(monkeypatch) as room:
        yield room
