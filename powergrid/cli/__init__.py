"""The command line. Each module of `commands` is one command."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from powergrid import __version__
from powergrid.cli.commands import COMMANDS
from powergrid.cli.terminal import OutputFailed, plain_streams
from powergrid.message import BadInput

if TYPE_CHECKING:
    from powergrid.ui.navigation import Navigator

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
                return _run(sys.argv[1:] if argv is None else argv)
            finally:  # also when argparse exits, after --help
                sys.stdout.flush()
        except OutputFailed as failure:
            if failure.reader_left:
                return _PIPE_CLOSED
            tell(f"cannot write to standard output: {failure}")
            return BAD_INPUT
        except KeyboardInterrupt:
            return INTERRUPTED
        except Exception as error:  # Python's own status would be 1, which has a meaning here
            from powergrid.user.crashlog import report_crash

            tell(report_crash(error))
            return CRASHED


def _run(argv: Sequence[str]) -> int:
    try:
        args = _parser(argv).parse_args(argv)
        status: int = args.run(args)
    except BadInput as fault:
        complain(fault)
        return BAD_INPUT
    except ModuleNotFoundError as error:
        hint = "Start it with the command in the README, which installs what it needs."
        tell(f"the package {error.name} is not installed. {hint}")
        return BAD_INPUT
    return status


def complain(fault: BadInput) -> None:
    from powergrid.wording.faults import explain_fault

    for line in explain_fault(fault).split("\n"):
        tell(line)


def tell(news: object) -> None:
    print(f"powergrid: {news}", file=sys.stderr)


def warn(message: object) -> None:
    tell(f"warning: {message}")


def split_seats(text: str) -> list[str]:
    """`Easy, exec:./My-bot`. A command keeps its letter case."""
    return [seat.strip() if ":" in seat else seat.strip().lower() for seat in text.split(",")]


def open_window(then: Callable[["Navigator"], object] | None = None) -> int:
    """pygame is loaded only now, so that bad arguments are refused without it."""
    from powergrid.ui.launch import open_menu

    return open_menu(then)


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="powergrid",
        description="Funkenschlag (Power Grid). With no command, opens the game at its menu.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"powergrid {__version__}")
    parser.set_defaults(run=lambda _args: open_window())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        # An abbreviation would break as soon as a flag is added.
        command = commands.add_parser(name, help=summary, allow_abbrev=False)
        if name in argv:
            module = importlib.import_module(f"{__name__}.commands.{name.replace('-', '_')}")
            command.description = module.__doc__
            command.set_defaults(run=module.run)
            module.add_arguments(command)
    return parser
