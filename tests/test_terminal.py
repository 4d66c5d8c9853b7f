"""What every command does with a standard output that fails, and with text from outside."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from powergrid.cli import main
from tests.history.games import as_json, written
from tests.maps.drawn import small

MAIN = Path(__file__).parents[1] / "main.py"
NASTY = "\x1b[2J\x1b]0;title\x07\x9b\r\u202e"

PRINTING = [
    "--help",
    "--version",
    "arena --help",
    "arena --bots easy,easy --games 1",
    "arena --bots easy,easy --games 1 --json",
    "check-map usa",
    "check-map usa --json",
    "new-map new/new.tmx",
    "replay game.json",
    "replay game.json --json",
]


class Failing(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, text):
        raise OSError(self.code, os.strerror(self.code))


@pytest.mark.parametrize("command", PRINTING)
@pytest.mark.parametrize(
    ("stdout", "status", "said"),
    [(Failing(errno.ENOSPC), 2, "No space"), (None, 2, "closed"), (Failing(errno.EPIPE), 141, "")],
    ids=["full", "closed", "broken"],
)
def test_an_output_that_fails_is_no_crash(
    tmp_path, capsys, monkeypatch, command, stdout, status, said
):
    written(tmp_path, as_json())
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdout", stdout)
    assert main(command.split()) == status
    err = capsys.readouterr().err
    assert said in err and err.count("\n") == bool(said)


@pytest.mark.windows
def test_a_real_closed_pipe_is_left_in_silence():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, MAIN, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
@pytest.mark.parametrize("words", ["--version >/dev/full 2>&1", "--version >&-", "x 2>/dev/full"])
def test_real_streams_that_fail_give_status_2(words):
    command = ["sh", "-c", f'"$0" "$1" {words}', sys.executable, MAIN]
    done = subprocess.run(command, capture_output=True)
    assert (done.returncode, done.stdout, b"Traceback" in done.stderr) == (2, b"", False)


def test_an_unexpected_error_is_logged_and_not_taken_for_a_difference(capsys, monkeypatch, home):
    monkeypatch.setattr("powergrid.cli.commands.replay._replay", lambda *_: 1 / 0)
    assert main(["replay", "game.json"]) == 70
    [log] = (home / "logs").iterdir()
    assert str(log) in capsys.readouterr().err and "ZeroDivisionError" in log.read_text("utf-8")


def assert_short_and_plain(capsys):
    lines = "".join(capsys.readouterr()).split("\n")
    assert len(lines) > 1 and all(line.isprintable() and len(line) < 1100 for line in lines)


@pytest.mark.parametrize("field", ["seats", "format", "rules", "map", "regions"])
def test_a_records_words_reach_the_terminal_short_and_plain(tmp_path, capsys, field):
    name = NASTY + "x" * 5000
    seats = [{"name": name}] * 3
    value = {"seats": seats, "regions": [name] * 3}.get(field, name)
    assert main(["replay", str(written(tmp_path, as_json(bare=True) | {field: value}))]) in (0, 2)
    assert_short_and_plain(capsys)


@pytest.mark.skipif(os.name == "nt", reason="no file can have such a name")
@pytest.mark.parametrize(
    "command", ["check-map", "replay", "new-map", "arena --bots easy,easy --games 1 --map"]
)
def test_a_files_name_reaches_the_terminal_plain(tmp_path, capsys, command):
    path = small().save(tmp_path, f"{NASTY}.tmx")
    assert main([*command.split(), str(path)]) in (0, 2)
    assert_short_and_plain(capsys)
