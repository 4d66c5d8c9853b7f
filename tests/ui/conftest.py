from functools import partial
from random import Random

import pytest

from powergrid.bots import decide, worker


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A game set up in the window gets the same regions and the same deal in every run."""
    monkeypatch.setattr("powergrid.ui.screens.setup.plan.Random", partial(Random, 1))
    monkeypatch.setattr("powergrid.ui.new_game.secrets.randbits", lambda _bits: 5)


class InstantWorker:
    """Has its answer by the next frame, however busy the machine is."""

    def __init__(self, _command):
        self.request = None

    def send(self, line):
        self.request = worker.unpack(line)

    def receive(self):
        number, level, table, seed = self.request
        return worker.pack((number, decide(level, table, seed)))

    def close(self):
        pass


@pytest.fixture(autouse=True)
def same_pace(monkeypatch):
    """The same events meet the same positions in every run. A real window has a real worker."""
    monkeypatch.setattr("powergrid.bots.thinker.Child", InstantWorker)
