import sys
from concurrent.futures import Executor, Future
from functools import lru_cache, partial
from itertools import count
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from powergrid.bots import decide
from powergrid.maps.layout import Mosaic
from powergrid.ui.board import ground
from powergrid.ui.board.terrain.painter import paint_terrain
from powergrid.ui.kit.paint.brush import Brush, opaque
from powergrid.ui.kit.paint.cache import Store

#: No test that looks at pixels may find these.
BLANK_STAMPS = Store(megabytes=100)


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


class InstantThread(Executor):
    """Has done its work by the time that it is handed over."""

    def __init__(self, *_options):
        pass

    def submit(self, work, *args):
        job = Future()
        job.set_result(work(*args))
        return job


@pytest.fixture(autouse=True)
def same_pace(monkeypatch):
    """The same events meet the same positions in every run. A real window has a real worker."""
    monkeypatch.setattr("powergrid.bots.thinker.Worker", InstantWorker)
    monkeypatch.setattr("powergrid.history.autosave.ThreadPoolExecutor", InstantThread)
    monkeypatch.setattr(ground.painter(), "submit", InstantThread().submit)
    clock = count(step=0.001).__next__  # so that the same work waits for the next frame
    for name, module in list(sys.modules.items()):
        if name.startswith("powergrid.ui.") and hasattr(module, "perf_counter"):
            monkeypatch.setattr(module, "perf_counter", clock)


@lru_cache(maxsize=64)
def terrain_slot(*_all_that_it_shows):
    return []


@pytest.fixture(autouse=True)
def terrain_painted_once(monkeypatch):
    """It takes half of a usual test, and most tests show the same few views."""

    def paint(map_, *view):
        if any(isinstance(art, Mosaic) for art in map_.layout.scenery):  # its files may change
            return paint_terrain(map_, *view)
        slot = terrain_slot(msgspec.msgpack.encode(map_.layout), *view)
        slot[:] = slot or [paint_terrain(map_, *view)]
        return slot[0].copy()

    monkeypatch.setattr(ground, "paint_terrain", paint)


@pytest.fixture
def no_terrain(monkeypatch, terrain_painted_once):
    monkeypatch.setattr(ground, "paint_terrain", lambda _map, _regions, size, *_: opaque(size))


@pytest.fixture
def no_ink(monkeypatch, no_terrain):
    """For long tests that look at no pixel. Text and controls are still measured and noted."""
    for drawing in "blit", "blits", "fill", "plate", "glow", "sprite", "artwork", "line":
        monkeypatch.setattr(Brush, drawing, lambda *_, **__: None)
    monkeypatch.setattr("powergrid.ui.kit.paint.type.render", lambda *_: None)
    monkeypatch.setattr("powergrid.ui.kit.paint.canvas._stamps", BLANK_STAMPS)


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
