import json
from pathlib import Path

import pytest

from powergrid.learning.progress import FILE, load_solved, note_solved, wants_coach

SAMPLE = Path(__file__).with_name("samples") / "progress-1.json"


def given(content):
    FILE.path.parent.mkdir(parents=True, exist_ok=True)
    FILE.path.write_bytes(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_format_opens_however_it_was_saved(encoding):
    given(SAMPLE.read_text().encode(encoding))
    assert load_solved() == ({"first-game", "order"}, None)


def test_a_name_is_noted_once_and_what_is_not_understood_is_kept():
    given(b'{"solved": ["of a later version"], "more": 1}')
    assert (note_solved("order"), note_solved("order")) == (None, None)
    kept = {"solved": ["of a later version", "order"], "more": 1, "format": "powergrid-progress/1"}
    assert json.loads(FILE.path.read_text()) == kept


@pytest.mark.parametrize("content", [b"", b'{"solved": [', b'{"solved": 3}', b"[]"])
def test_a_broken_file_is_named_and_put_aside(content):
    given(content)
    solved, fault = load_solved()
    assert not solved and "progress.json" in str(fault)
    assert note_solved("order") is None
    assert load_solved() == ({"order"}, None)
    assert FILE.path.with_name("progress-broken.json").read_bytes() == content


def test_a_later_format_is_left_alone():
    given(content := b'{"format": "powergrid-progress/2", "solved": {}}')
    assert "powergrid-progress/2" in str(note_solved("order"))
    assert FILE.path.read_bytes() == content


def test_a_folder_that_cannot_be_written_gives_a_warning(home, monkeypatch):
    home.mkdir(exist_ok=True)
    (home / "file").touch()
    monkeypatch.setenv("POWERGRID_HOME", str(home / "file"))
    assert "cannot be written" in str(note_solved("order"))


@pytest.mark.parametrize("last", ["full-game", "coach-dismissed"])
def test_the_coach_is_wanted_only_between_the_first_game_and_a_full_one(last):
    wanted = [wants_coach()]
    for name in "first-game", last:
        note_solved(name)
        wanted.append(wants_coach())
    assert wanted == [False, True, False]
