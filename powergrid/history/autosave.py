"""Keeps one game's file up to date, without holding up the window."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from powergrid import files, folders
from powergrid.history import saves
from powergrid.history.record import Record, Source, encode, record_to_json
from powergrid.maps.stored import map_to_json
from powergrid.message import Message


class Autosave:
    """Writes in a thread, one record at a time.

    Whoever calls `wait` before each move has a file that is at most one move behind. A file is
    replaced only while no other window has claimed it, and only if it still holds what this one
    last saw there; otherwise the game goes on in a new file.
    """

    def __init__(self, source: Source | None = None) -> None:
        self._folder = folders.saves()
        ours = source is not None and saves.is_among_saves(source.path)
        self._path = self._folder / source.path.name if source and ours else None
        self._content = source.content if source and ours else None
        self._claim: ExitStack | None = None
        self._board: Any = None
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._job: Future[None] | None = None
        self._unsaved: Record | None = None
        self._warnings: list[Message] = []

    @property
    def path(self) -> Path | None:
        """The game's file, once it has one."""
        return None if self._content is None else self._path

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.done()

    @property
    def failing(self) -> bool:
        """Whether the last try to save failed."""
        return self._unsaved is not None

    def save(self, record: Record) -> None:
        self.wait()
        self._job = self._thread.submit(self._try_to_write, record)

    def wait(self) -> None:
        job, self._job = self._job, None
        if job is not None:
            job.result()

    def take_warnings(self) -> list[Message]:
        return [self._warnings.pop(0) for _ in range(len(self._warnings))]

    def close(self) -> None:
        """Finish writing, try a failed save once more, and give the file up."""
        try:
            self.wait()
            if self._unsaved is not None:
                self._try_to_write(self._unsaved)
        finally:
            self._thread.shutdown()
            self._give_up_claim()

    def _try_to_write(self, record: Record) -> None:
        try:
            self._write(record)
        except OSError as error:
            if self._unsaved is None:  # once, not after every move
                self._warnings.append(
                    Message(
                        "The game cannot be saved in {folder}: {why}. "
                        "You can play on; saving is tried again after every move.",
                        folder=self._folder,
                        why=files.reason(error),
                    )
                )
            self._unsaved = record
        else:
            if self._unsaved is not None:
                self._warnings.append(Message("The game is being saved again."))
            self._unsaved = None

    def _write(self, record: Record) -> None:
        if self._board is None:
            self._board = map_to_json(record.map)
        content = encode(record_to_json(record, self._board))
        if self._path is not None and not self._may_replace(self._path):
            self._give_up_claim()
            self._path = self._content = None
            self._warnings.append(
                Message("This game is in use or was changed elsewhere, so it is saved as a copy.")
            )
        if self._path is None:
            path = saves.new_path(self._folder)
            self._claim = saves.claim(path)
            self._path = path
        files.write_safely(self._path, content)
        self._content = content

    def _may_replace(self, path: Path) -> bool:
        if self._claim is None:
            try:
                self._claim = saves.claim(path)
            except saves.InUse:
                return False
            with suppress(OSError):
                files.sweep_drafts(path)
        try:
            with path.open("rb") as file:
                return file.read(len(self._content or b"") + 1) == self._content
        except FileNotFoundError:
            return True

    def _give_up_claim(self) -> None:
        if self._claim is not None:
            self._claim.close()
            self._claim = None
