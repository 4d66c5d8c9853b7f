"""Other people's bots: programs that are asked and answer one line of JSON at a time."""

import os
import shlex
import shutil
from time import monotonic

import msgspec

from powergrid.bots import protocol
from powergrid.bots.child import Child
from powergrid.message import BadInput, Message
from powergrid.rules import Action, Refusal, Result, Table, check

PREFIX = "exec:"
#: Seconds in which a program must reply.
PATIENCE = 30
_QUOTED = 300


class IllegalReply(BadInput):
    """A program's move is against the rules. `refusal` tells why."""

    def __init__(self, message: Message, refusal: Refusal | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal


def command_of(spec: str) -> list[str]:
    """The words of `exec:COMMAND`. Raises `BadInput` if they cannot start a program."""
    words = shlex.shlex(spec.removeprefix(PREFIX), posix=True)
    words.whitespace_split, words.commenters = True, ""
    if os.name == "nt":
        words.escape = ""  # a backslash is part of a path
    try:
        command = list(words)
    except ValueError:
        raise BadInput(Message("The bot {bot} has an unclosed quote.", bot=spec)) from None
    if not command or not command[0] or "\0" in spec:
        raise BadInput(Message("The bot {bot} names no command.", bot=spec))
    if shutil.which(command[0]) is None:
        raise BadInput(
            Message(
                "The bot {bot} cannot start: “{name}” is not a program that can be run.",
                bot=spec,
                name=command[0],
            )
        )
    return command


class Program:
    """One running `exec:` bot. Only `reply` and `close` wait, and no longer than they are told."""

    def __init__(self, spec: str) -> None:
        self.spec = spec
        #: Between `begin` and `end`.
        self.playing = False
        self._due = 0.0
        try:
            self._child = Child(command_of(spec))
        except OSError as error:
            cause = error.strerror or error
            raise BadInput(
                Message("The bot {bot} cannot start: {cause}", bot=spec, cause=cause)
            ) from None

    def begin(self, table: Table, seat: int, map_name: str) -> None:
        self.playing = True
        self._send(protocol.start_message(table, seat, map_name))

    def ask(self, table: Table) -> None:
        self._due = monotonic() + PATIENCE
        self._send(protocol.question(table))

    def reply(self, table: Table, wait: float = 0) -> Action | None:
        """The legal answer to `ask`, or None so far. Raises `BadInput` if there will be none."""
        line = self._child.receive(wait)
        if line is None:
            if monotonic() < self._due:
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

    def _judged(self, table: Table, line: bytes) -> Action:
        try:
            action = protocol.read_reply(line, table.seat)
        except (ValueError, msgspec.MsgspecError) as error:
            raise BadInput(
                Message(
                    "The bot {bot} replied to “{ask}” with “{reply}”, which is no move: {cause}.",
                    bot=self.spec,
                    ask=table.ask,
                    reply=_printable(line.decode(errors="replace")),
                    cause=_printable(str(error)),
                )
            ) from None
        if refusal := check(table, action):
            message = Message(
                "The bot {bot} replied to “{ask}” with “{reply}”, which is against the rules.",
                bot=self.spec,
                ask=table.ask,
                reply=_printable(line.decode(errors="replace")),
            )
            raise IllegalReply(message, refusal)
        return action


def _printable(text: str) -> str:
    text = text.strip()
    shown = "".join(c if c.isprintable() else "?" for c in text[:_QUOTED])
    return shown if len(text) <= _QUOTED else shown + "…"
