import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from powergrid.wording.language import use_language
from tests.workers.work import LONG_ENOUGH

pytest_plugins = ["tests.ui.xvfb"]

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["LANGUAGE"] = "en"
os.environ["POWERGRID_BIND"] = "127.0.0.1"  # no test opens a table to other computers

# With the usual 700, a tenth of the run goes on looking through caches for garbage.
gc.set_threshold(50_000)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

TIME_LIMITS = (
    "workers.child._LINGER",
    "workers.pool._GRACE",
    "workers.worker.MAKE_WAY",
    "workers.worker.START_UP",
    "bots.programs.PATIENCE",
    "career.ledger._PATIENCE",
    "bots.thinker.PATIENCE",
    "career.ledger._PATIENCE",
    "host.review.reviewer.PATIENCE",
)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the user's own saves, settings or maps."""
    folder = tmp_path / "home"
    monkeypatch.setenv("POWERGRID_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english():
    """No test inherits the language that an earlier one chose."""
    use_language("en")


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """No time limit runs out because the machine is busy. A test of one sets it itself."""
    for limit in TIME_LIMITS:
        monkeypatch.setattr(f"powergrid.{limit}", LONG_ENOUGH)


@pytest.fixture(autouse=True, scope="session")
def compiled_once(pytestconfig):
    """Where Python may keep no bytecode beside the source, each process would compile it all."""
    if hasattr(pytestconfig, "cache") and os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(pytestconfig.cache.mkdir("bytecode"))
