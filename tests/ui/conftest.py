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


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The commands for Tiled and the file manager, which no test runs."""
    commands = []
    monkeypatch.setattr("powergrid.user.programs._start", lambda *command: commands.append(command))
    return commands


class Jobs:
    """Stands for the workers of the map screens. A job runs when the test says so."""

    open = None

    def start(self, function, *args):
        job = SimpleNamespace(function=function, args=args, progress=None)
        job.done, job.cancel = lambda: self.open is not job, self.cancel
        self.open = job
        return job

    def cancel(self):
        self.open = None

    def advance(self, ui, share):
        self.open.progress = share
        ui.wait()

    def finish(self, ui):
        job, self.open = self.open, None
        job.result = partial(job.function, *job.args)
        ui.wait()


@pytest.fixture
def jobs(monkeypatch):
    jobs = Jobs()
    worker = partial(SimpleNamespace, start=jobs.start, close=lambda _grace: None, pid=1)
    monkeypatch.setattr("powergrid.ui.dialogs.working.Worker", lambda _function: worker())
    return jobs
