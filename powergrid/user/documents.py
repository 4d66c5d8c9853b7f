"""The user's small JSON files. What is not understood in one is written back as it was."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from powergrid import files, folders
from powergrid.jsontext import parse, quote, typed
from powergrid.message import BadInput, Message

_MOST_MEGABYTES = 1


class _OtherFormat(BadInput):
    """Perhaps of a later version, so the file is left as it is."""


class UserFile(NamedTuple):
    name: str
    #: What stands for it while there is none, with its `format` if it has one.
    empty: dict[str, Any]
    #: It is broken unless it can be read as this.
    shape: type = dict

    @property
    def path(self) -> Path:
        return folders.home() / self.name

    def read(self) -> dict[str, Any]:
        """Raises `BadInput`."""
        with suppress(OSError):
            if not self.path.exists():
                return deepcopy(self.empty)
        data = typed(parse(files.read_limited(self.path, _MOST_MEGABYTES)), dict[str, Any])
        if (ours := self.empty.get("format")) and data.get("format", ours) != ours:
            found = quote(data["format"])
            raise _OtherFormat(Message("This version cannot read the format {name}.", name=found))
        typed(data, self.shape)
        return data

    def write(self, data: dict[str, Any]) -> None:
        files.write_safely(self.path, msgspec.json.format(msgspec.json.encode(data)) + b"\n")

    def put_aside(self) -> None:
        self.path.replace(files.spare_name(self.path.with_stem(f"{self.path.stem}-broken")))

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        """Read it, or put it aside if it is broken, and write any change. Raises `BadInput`."""
        with files.writing(self.path):
            try:
                data = self.read()
            except _OtherFormat:
                raise
            except BadInput:
                self.put_aside()
                data = self.read()
            before = repr(data)
            yield data
            if repr(data) != before:
                self.write(data)
