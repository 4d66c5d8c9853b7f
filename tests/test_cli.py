"""What every command has in common."""

import json
import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from powergrid import __version__
from powergrid.cli import commands, main
from tests.history.games import as_json, written

ROOT = Path(__file__).parents[1]
COMMANDS = [module.name.replace("_", "-") for module in pkgutil.iter_modules(commands.__path__)]


def run(*args, cwd=ROOT, **env):
    command = [sys.executable, *map(str, args)]
    return subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, timeout=60)


def exits(capsys, *args):
    with pytest.raises(SystemExit) as stop:
        main(args)
    return stop.value.code, *capsys.readouterr()


def test_the_script_and_the_module_are_one_program(tmp_path):
    script = run(ROOT / "main.py", "--version", cwd=tmp_path)
    module = run("-m", "powergrid", "--version")
    assert script.stdout.split() == module.stdout.split() == [b"powergrid", __version__.encode()]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(capsys, command):
    assert command in commands.COMMANDS
    status, out, _ = exits(capsys, command, "--help")
    assert (status, out.startswith(f"usage: powergrid {command}")) == (0, True)
    assert command in exits(capsys, "--help")[1]


@pytest.mark.parametrize("args", [["dance"], ["replay"], ["replay", "x", "--js"], ["--vers"]])
def test_a_bad_or_abbreviated_argument_exits_with_2(capsys, args):
    status, out, err = exits(capsys, *args)
    assert (status, out, "usage:" in err) == (2, "", True)


def test_json_output_is_json_alone_and_needs_no_interface(tmp_path, monkeypatch):
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT")
    path = written(tmp_path, as_json(bare=True))
    done = run("-X", "importtime", "main.py", "replay", path, "--json")
    assert (done.returncode, json.loads(done.stdout)["result"]) == (0, as_json()["result"])
    assert b"powergrid.ui" not in done.stderr


def test_bad_input_is_one_line_even_on_a_terminal_without_unicode(tmp_path):
    done = run("main.py", "replay", tmp_path / "Köln.json", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert b"K\\xf6ln.json: There is no such file" in done.stderr
