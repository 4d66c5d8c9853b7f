"""The command line. Each module of `commands` adds one command and imports its work lazily."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import TypeAlias

from powergrid import __version__
from powergrid.cli import commands
from powergrid.cli.terminal import OutputFailed, plain_streams
from powergrid.message import BadInput

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

DIFFERS = 1
BAD_INPUT = 2
CRASHED = 70
INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    # pytmx imports pygame, whose greeting would spoil JSON output.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    with plain_streams():
        try:
            try:
                return _run(argv)
            finally:  # also when argparse exits, after --help
                sys.stdout.flush()
        except OutputFailed as failure:
            if failure.reader_left:
                return _PIPE_CLOSED
            print(f"powergrid: cannot write to standard output: {failure}", file=sys.stderr)
            return BAD_INPUT
        except KeyboardInterrupt:
            return INTERRUPTED
        except Exception as error:  # Python's own status would be 1, which has a meaning here
            from powergrid.user.crashlog import report_crash

            print(f"powergrid: {report_crash(error)}", file=sys.stderr)
            return CRASHED


def _run(argv: Sequence[str] | None) -> int:
    try:
        args = _parser().parse_args(argv)
        status: int = args.run(args)
    except BadInput as fault:
        complain(fault)
        return BAD_INPUT
    except ModuleNotFoundError as error:
        hint = "Start it with the command in the README, which installs what it needs."
        print(f"powergrid: the package {error.name} is not installed. {hint}", file=sys.stderr)
        return BAD_INPUT
    return status


def complain(fault: BadInput) -> None:
    from powergrid.wording.faults import explain_fault

    for line in explain_fault(fault).split("\n"):
        print(f"powergrid: {line}", file=sys.stderr)


def warn(message: object) -> None:
    print(f"powergrid: warning: {message}", file=sys.stderr)


def split_seats(text: str) -> list[str]:
    """`Easy, exec:./My-bot`. A command keeps its letter case."""
    return [seat.strip() if ":" in seat else seat.strip().lower() for seat in text.split(",")]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="powergrid",
        description="Funkenschlag (Power Grid). With no command, opens the game at its menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"powergrid {__version__}")
    parser.set_defaults(run=_open_menu)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in commands.MODULES:
        importlib.import_module(f"{commands.__name__}.{module}").register(subparsers)
    for command in subparsers.choices.values():
        command.allow_abbrev = False  # an abbreviation would break as soon as a flag is added
    return parser


def _open_menu(_args: argparse.Namespace) -> int:
    from powergrid.ui.launch import open_menu

    return open_menu()
