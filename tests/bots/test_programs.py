"""Finding and starting an `exec:` bot, and what it may say on the terminal."""

import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import powergrid
from powergrid.bots.programs import Program, split_command
from powergrid.message import BadInput
from powergrid.workers.child import Child
from tests.bots.tables import new_game, script

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_bot.py"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"py C:\Users\O'Brien\bot.py", ["py", r"C:\Users\O'Brien\bot.py"]),
        (r"C:\O'Brien\py C:\O'Brien\bot.py", [r"C:\O'Brien\py", r"C:\O'Brien\bot.py"]),
        ("""py "C:\\Den 's bots\\bot.py" 1""", ["py", r"C:\Den 's bots\bot.py", "1"]),
        (r"py 'C:\my bots\bot.py'", ["py", r"C:\my bots\bot.py"]),
    ],
)
def test_on_windows_an_apostrophe_quotes_only_at_the_start_of_a_word(text, words):
    assert split_command(text, windows=True) == words


@pytest.mark.windows
@pytest.mark.parametrize("by_name", [True, False])
def test_a_script_is_found_without_its_ending(tmp_path, monkeypatch, by_name):
    folder = tmp_path / "O'Brien"
    folder.mkdir()
    if sys.platform == "win32":
        (folder / "mybot.cmd").write_text(f'@"{sys.executable}" "{EXAMPLE}"\n')
    else:
        (folder / "mybot").write_text(f'#!/bin/sh\n"{sys.executable}" "{EXAMPLE}"\n')
        (folder / "mybot").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    spec = "exec:mybot" if by_name else f'exec:"{folder / "mybot"}"'
    assert powergrid.play([spec, "easy"], rules="beginner").ranking


def test_a_programs_standard_error_is_short_plain_text_that_ends_with_its_last_words(
    tmp_path, capsys
):
    source = """
import sys
sys.stderr.buffer.write(b"\\x1b]0;title\\x07\\x1b[31mred\\x1b[0m\\r\\xc2\\x9b\\r\\n")
print("x" * 5000, *range(10_000), "the cause", sep="\\n", file=sys.stderr)
"""
    with pytest.raises(BadInput, match="quit with no reply"):
        powergrid.play([script(tmp_path, source), "easy"])
    lines = capsys.readouterr().err.splitlines()
    assert lines[:3] == ["red??", "x" * 300 + "…", "0"]
    assert (len(lines), lines[-1]) == (221, "the cause")
    assert "some is left out" in lines[200]


@pytest.mark.parametrize("early", [0, 1, 161, 300])
def test_each_game_shows_as_many_lines_however_early_they_are_read(monkeypatch, capsys, early):
    """The test plays the thread that reads standard error, and so decides what comes first."""
    child = Mock(Child)
    monkeypatch.setattr("powergrid.bots.programs.Child", child)
    program, table = Program(f'exec:"{sys.executable}"'), new_game().table

    def said():
        yield from [b"first"] * early
        program.begin(table, 0, "germany")
        yield from [b"first"] * (500 - early)
        program.begin(table, 0, "germany")
        yield from [b"second"] * 500

    child.call_args.kwargs["errors"](said())
    lines = capsys.readouterr().err.splitlines()
    assert (lines.count("first"), lines.count("second")) == (200, 220)
