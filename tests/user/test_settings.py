import json

import pytest

from powergrid import bots
from powergrid.history.schema import Player
from powergrid.user.settings import Settings, load_settings, save_settings
from tests.history.games import written

CHOSEN = Settings(language="nl", volume=0, seats=(Player("Zoë", 3), Player("B", 1, "hard")))


def test_without_a_file_the_defaults_hold_and_nothing_is_written(home):
    assert load_settings() == (Settings(), None)
    assert not home.exists()


def test_settings_persist():
    assert save_settings(CHOSEN) is None
    assert load_settings() == (CHOSEN, None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_file_from_an_editor_reads_the_same(home, encoding):
    save_settings(CHOSEN)
    path = home / "settings.json"
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_settings() == (CHOSEN, None)


@pytest.mark.parametrize(
    "bad",
    [
        {"volume": 101},
        {"helps": "no"},
        {"bot_speed": 1},
        {"rules": "deluxe"},
        {"seats": [{}]},
        {"language": "DE"},
    ],
)
def test_a_bad_field_is_named_and_the_good_ones_kept(home, bad):
    written(home, {"muted": True, **bad}, "settings.json")
    settings, warning = load_settings()
    assert settings == Settings(muted=True)
    assert "settings.json" in str(warning)
    assert f"“{next(iter(bad))}" in str(warning)


@pytest.mark.parametrize("content", [b"", b'{"volume": 2', b"[]", b"[" * 9999, b'{"volume": -1}'])
def test_a_broken_file_gives_defaults_and_is_put_aside_by_the_next_save(home, content):
    written(home, b"older", "settings-broken.json")
    written(home, content, "settings.json")
    settings, warning = load_settings()
    assert (settings, bool(warning)) == (Settings(), True)
    save_settings(CHOSEN)
    assert load_settings() == (CHOSEN, None)
    assert {path.read_bytes() for path in home.glob("settings-broken*")} == {b"older", content}


def test_the_fields_of_a_later_version_are_kept(home):
    path = written(home, {"theme": "night"}, "settings.json")
    save_settings(CHOSEN)
    assert json.loads(path.read_bytes())["theme"] == "night"


def test_the_last_set_up_never_names_a_program(home):
    written(home, {"seats": [{"name": "A", "color": 0, "bot": "exec:bot"}]}, "settings.json")
    assert load_settings()[0].seats == (Player("A", 0, "normal"),)


def test_the_last_set_up_may_name_every_level():
    seats = tuple(Player(level, color, level) for color, level in enumerate(bots.LEVELS))
    save_settings(Settings(seats=seats))
    assert load_settings()[0].seats == seats


def test_failing_to_save_is_a_warning(home):
    home.write_text("a file in the folder's place")
    assert "cannot be saved" in str(save_settings(CHOSEN))
    assert load_settings()[0] == Settings()
