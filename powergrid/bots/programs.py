"""Other people's bots: programs that are asked and answer one line of JSON at a time."""

import os
import re
import shlex
import shutil
import sys
from collections import deque
from collections.abc import Iterable

import msgspec

from powergrid.bots import protocol
from powergrid.message import BadInput, Message
from powergrid.rules import Action, Refusal, Result, Table, check
from powergrid.text import decode, excerpt
from powergrid.workers import Deadline
from powergrid.workers.child import Child, write_error

PREFIX = "exec:"
#: Seconds in which a program must reply.
PATIENCE = 30
#: Of a program's standard error, so many lines are shown in each game, and so many of its last.
_FIRST_LINES, _LAST_LINES = 200, 20
_REPLIES_AHEAD = 8


class IllegalReply(BadInput):
    """A program's move is against the rules. `refusal` tells why."""

    def __init__(self, message: Message, refusal: Refusal | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal


def command_of(spec: str) -> list[str]:
    """The words of `exec:COMMAND`. Raises `BadInput` if they cannot start a program."""
    try:
        command = split_command(spec.removeprefix(PREFIX), windows=sys.platform == "win32")
    except ValueError:
        raise BadInput(Message("The bot {bot} has an unclosed quote.", bot=spec)) from None
    if not command or not command[0] or "\0" in spec:
        raise BadInput(Message("The bot {bot} names no command.", bot=spec))
    if (path := _find(command[0])) is None:
        raise BadInput(
            Message(
                "The bot {bot} cannot start: “{name}” is not a program that can be run.",
                bot=spec,
                name=command[0],
            )
        )
    return [path, *command[1:]]


def split_command(text: str, *, windows: bool) -> list[str]:
    """As a shell does. On Windows a backslash is part of a path, and so is O'Brien's apostrophe."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape = ""
        if not re.search(r"(^|\s)'", text):
            words.quotes = '"'
    return list(words)


def _find(name: str) -> str | None:
    """Windows itself tries no ending but .exe, and `which` none if the name has a folder."""
    endings = os.environ.get("PATHEXT", "").split(";") if sys.platform == "win32" else []
    return next(filter(None, (shutil.which(name + ending) for ending in [*endings, ""])), None)


class Program:
    """One running `exec:` bot. Only `reply` and `close` wait, and no longer than they are told."""

    def __init__(self, spec: str) -> None:
        self.spec = spec
        #: Between `begin` and `end`.
        self.playing = False
        self._deadline = Deadline(PATIENCE)
        self._games_begun = 0
        try:
            self._child = Child(command_of(spec), backlog=_REPLIES_AHEAD, errors=self._show_errors)
        except OSError as error:
            cause = error.strerror or error
            raise BadInput(
                Message("The bot {bot} cannot start: {cause}", bot=spec, cause=cause)
            ) from None

    def begin(self, table: Table, seat: int, map_name: str) -> None:
        self.playing = True
        self._games_begun += 1
        self._send(protocol.start_message(table, seat, map_name))

    def ask(self, table: Table) -> None:
        self._deadline = Deadline(PATIENCE)
        self._send(protocol.question(table))

    def reply(self, table: Table, wait: float = 0) -> Action | None:
        """The legal answer to `ask`, or None so far. Raises `BadInput` if there will be none."""
        line = self._child.receive(wait)
        if line is None:
            if not self._deadline.passed():
                return None
            raise BadInput(
                Message("The bot {bot} gave no reply in {n} seconds.", bot=self.spec, n=PATIENCE)
            )
        if not line:
            raise BadInput(
                Message(
                    "The bot {bot} quit with no reply to “{ask}”.", bot=self.spec, ask=table.ask
                )
            )
        return self._judged(table, line)

    def end(self, result: Result) -> None:
        if self.playing:
            self.playing = False
            self._send(protocol.end_message(result))

    def close(self, grace: float = 0) -> None:
        self._child.close(grace)

    def _send(self, message: protocol.Json) -> None:
        self._child.send(msgspec.json.encode(message) + b"\n")

    def _show_errors(self, lines: Iterable[bytes]) -> None:
        """Short and plain. The last lines of a flood are kept, as they tell why it failed.

        Only this thread counts lines. What comes before the first game counts for that game.
        """
        held: deque[bytes] = deque(maxlen=_LAST_LINES)
        game, shown = 1, 0
        for line in lines:
            if self._games_begun > game:
                game, shown = self._games_begun, 0
            if shown < _FIRST_LINES:
                shown += 1
                held.clear()
                _show(line)
                continue
            if not held:
                write_error(f"powergrid: {excerpt(self.spec)} says too much; some is left out.\n")
            held.append(line)
        for line in held:
            _show(line)

    def _judged(self, table: Table, line: bytes) -> Action:
        try:
            action = protocol.read_reply(line, table.seat)
        except (ValueError, msgspec.MsgspecError) as error:
            raise BadInput(
                Message(
                    "The bot {bot} replied to “{ask}” with “{reply}”, which is no move: {cause}.",
                    bot=self.spec,
                    ask=table.ask,
                    reply=excerpt(line.decode(errors="replace").strip()),
                    cause=excerpt(str(error)),
                )
            ) from None
        if refusal := check(table, action):
            message = Message(
                "The bot {bot} replied to “{ask}” with “{reply}”, which is against the rules.",
                bot=self.spec,
                ask=table.ask,
                reply=excerpt(line.decode(errors="replace").strip()),
            )
            raise IllegalReply(message, refusal)
        return action


def _show(line: bytes) -> None:
    write_error(excerpt(decode(line)) + "\n")
