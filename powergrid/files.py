"""Reading and writing whole files without ever harming one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from time import sleep

from powergrid.message import BadInput, Message

MEGABYTE = 1 << 20
#: Seconds between tries, while a virus scanner or another reader holds a file on Windows.
_PAUSES = (0.01, 0.05, 0.2) if os.name == "nt" else ()


def about(path: Path, cause: Message) -> Message:
    return Message("{file}: {cause}", file=path, cause=cause)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before every complaint from within."""
    try:
        yield
    except BadInput as fault:
        fault.messages = tuple(about(path, message) for message in fault.messages)
        raise


def reason(error: Exception) -> str:
    """The system's own words for a failure, without the path."""
    return getattr(error, "strerror", None) or str(error) or type(error).__name__


def unwritable(error: Exception) -> Message:
    return Message("The file cannot be written: {why}.", why=reason(error))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """As `naming`, and a failure of the system within becomes such a complaint."""
    with naming(path):
        try:
            yield
        except (OSError, UnicodeError) as error:
            raise BadInput(unwritable(error)) from None


def spare_name(path: Path) -> Path:
    """This path, numbered if it is taken."""
    spare, n = path, 1
    while spare.exists():
        n += 1
        spare = path.with_stem(f"{path.stem}-{n}")
    return spare


def read_limited(path: Path, megabytes: int, pipes: bool = False) -> bytes:
    """A file's content. One that is too large is refused unread.

    A pipe or a device may never end, so it is read only where the user has named it: `pipes`.
    """
    limit = megabytes * MEGABYTE
    try:
        status = path.stat()
        if S_ISDIR(status.st_mode) or not (pipes or S_ISREG(status.st_mode)):
            raise BadInput("This is a folder or a device, not a file.")
        with path.open("rb") as file:
            # Not the whole limit at once: Windows takes long to set that much memory aside.
            content = file.read(status.st_size + 1) if status.st_size <= limit else None
            if content and len(content) > status.st_size:
                content += file.read(limit + 1 - len(content))
    except BadInput:
        raise
    except (FileNotFoundError, ValueError):
        raise BadInput("There is no such file.") from None
    except OSError as error:
        raise BadInput("The file cannot be read: {why}.", why=reason(error)) from None
    if content is None or len(content) > limit:
        raise BadInput("The file is larger than the limit of {n} MB.", n=megabytes)
    return content


def write_safely(path: Path, content: bytes) -> None:
    """Write beside the file, sync, and swap: it holds the old content or the new, never a mix."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _swap(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # Windows cannot sync a folder, and need not
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def sweep_drafts(path: Path) -> None:
    """Remove what killed processes left beside a file. Nobody else may be writing it."""
    for draft in path.parent.glob(".*.tmp"):
        if draft.name.rsplit(".", 2)[0] == f".{path.name}":
            draft.unlink(missing_ok=True)


def _swap(draft: Path, path: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        sleep(pause)
    draft.replace(path)
