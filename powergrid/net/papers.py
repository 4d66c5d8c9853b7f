"""What each side keeps on disk so that a seat outlives a crash. None of it is in the save."""

import secrets
from contextlib import ExitStack, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from powergrid import files, folders
from powergrid.history import saves
from powergrid.jsontext import parse, typed
from powergrid.message import BadInput, Message
from powergrid.net.invitation import Invitation, new_secret

T = TypeVar("T")


class Register(Struct):
    """The host's notes on one game."""

    secret: Annotated[int, Meta(ge=0, lt=1 << 42)] = field(default_factory=new_secret)
    addresses: list[str] = []
    port: int = 0
    started: bool = False
    takebacks: int = 0
    #: The seat of each guest, by the `digest` of the ticket.
    seats: dict[str, int] = {}
    #: The seats whose guests have the finished game.
    served: set[int] = set()

    @classmethod
    def of(cls, game: str) -> "Register":
        """A new one, with a new secret, if this computer has never hosted the game."""
        return _read(_register_path(game), cls) or cls()

    def keep(self, game: str) -> Message | None:
        """Returns a warning if that fails."""
        return _write(_register_path(game), self)


class Ticket(Struct):
    """A guest's claim to a seat."""

    code: str
    name: str
    token: Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
    #: The finished game's file among the saves, settled now so that it is never saved twice.
    save: Annotated[str, Meta(pattern=r"^[-0-9a-f]+\.json\Z")]
    #: Known once the host has given it.
    seat: int | None = None

    @property
    def save_path(self) -> Path:
        return folders.saves() / self.save


class HeldTicket:
    """No other program on this computer uses it until it is closed, or this one is killed."""

    def __init__(self, invitation: Invitation, name: str) -> None:
        """The ticket for this table and name; without a name, any for this table; or a new one."""
        for n in count():
            self._path = folder() / f"seat-{digest(str(invitation.secret))}-{n}.json"
            try:
                self._claim = saves.claim(self._path)
            except saves.InUse:
                continue
            except OSError:
                self._claim = ExitStack()
            old = _read(self._path, Ticket)
            if old is None or name.casefold() in ("", old.name.casefold()):
                break
            self._claim.close()
        self.ticket = old or Ticket("", name, secrets.token_hex(16), saves.new_path(Path()).name)
        self.ticket.code = str(invitation)

    def keep(self) -> Message | None:
        """Returns a warning if that fails."""
        return _write(self._path, self.ticket)

    def close(self, refused: bool = False) -> None:
        """One that was refused, and never had a seat, is thrown away."""
        if refused and self.ticket.seat is None:
            with suppress(OSError):
                self._path.unlink()
        self._claim.close()


def latest_ticket() -> Ticket | None:
    """That of the table joined last, unless its game is finished."""
    with suppress(OSError, ValueError):
        ticket = _read(max(folder().glob("seat-*.json"), key=lambda p: p.stat().st_mtime), Ticket)
        return None if ticket is None or ticket.save_path.exists() else ticket
    return None


def folder() -> Path:
    return folders.home() / "network"


def digest(text: str | bytes) -> str:
    """Fit to be a file's name, whatever it is made of."""
    return sha256(text.encode() if isinstance(text, str) else text).hexdigest()[:32]


def _register_path(game: str) -> Path:
    return folder() / f"table-{digest(game)}.json"


def _read(path: Path, kind: type[T]) -> T | None:
    try:
        return typed(parse(files.read_limited(path, 1)), kind)
    except BadInput:
        return None


def _write(path: Path, paper: Struct) -> Message | None:
    try:
        files.write_safely(path, msgspec.json.encode(paper))
    except OSError as error:
        return Message(
            "Seats cannot be noted in {folder}: {why}. After a restart they must be given anew.",
            folder=path.parent,
            why=files.reason(error),
        )
    return None
