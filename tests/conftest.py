import os

import pytest
from hypothesis import HealthCheck, settings

from powergrid.wording.language import use_language

pytest_plugins = ["tests.ui.xvfb"]

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["LANGUAGE"] = "en"
os.environ["POWERGRID_BIND"] = "127.0.0.1"  # no test opens a table to other computers

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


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
