from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from powergrid.bots import decide


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A game set up in the window gets the same regions and the same deal in every run."""
    monkeypatch.setattr("powergrid.ui.setup_form.Random", partial(Random, 1))
    monkeypatch.setattr("powergrid.host.new_game.secrets.randbits", lambda _bits: 5)


class InstantWorker:
    """Has its answer by the next frame, however busy the machine is."""

    def __init__(self, _function, **_options):
        pass

    def start(self, *question):
        return SimpleNamespace(
            done=lambda: True, result=partial(decide, *question), cancel=lambda: None
        )

    def close(self):
        pass


@pytest.fixture(autouse=True)
def same_pace(monkeypatch):
    """The same events meet the same positions in every run. A real window has a real worker."""
    monkeypatch.setattr("powergrid.bots.thinker.Worker", InstantWorker)
