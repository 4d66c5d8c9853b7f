from functools import partial
from random import Random

import pytest


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A game set up in the window gets the same regions and the same deal in every run."""
    monkeypatch.setattr("powergrid.ui.setup.plan.Random", partial(Random, 1))
    monkeypatch.setattr("powergrid.ui.new_game.secrets.randbits", lambda _bits: 5)
