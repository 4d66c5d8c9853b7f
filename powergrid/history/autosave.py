"""Keeps one game's file up to date, without holding up the window."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Lock
from typing import Any

from powergrid import files, folders
from powergrid.history import saves
from powergrid.history.record import Record, Source, encode, record_to_json
from powergrid.maps.stored import map_to_json
from powergrid.message import BadInput, Message


class Autosave:
    """Writes in a thread, one record at a time.

    Whoever calls `wait` before each move has a file that is at most one move behind. A file is
    replaced only while no other window has claimed it, and only if it still holds what this one
    last saw there; otherwise the game goes on in a new file.
    """

    def __init__(self, source: Source | None = None, enabled: bool = True) -> None:
        self._enabled = enabled
        self._folder = folders.saves()
        ours = source is not None and saves.is_among_saves(source.path)
        self._path = self._folder / source.path.name if source and ours else None
        self._content = source.content if source and ours else None
        self._claim: ExitStack | None = None
        self._board: Any = None
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._job: Future[None] | None = None
        self._writing = Lock()
        self._latest: Record | None = None
        #: Why the latest moves are in no file, if they are not.
        self.failure: Message | None = None
        #: A second file, where the user has asked for one.
        self.elsewhere: Path | None = None
        self._warnings: list[Message] = []

    @property
    def path(self) -> Path | None:
        """The game's file, once it has one."""
        return self._path if self._content else None

    @property
    def busy(self) -> bool:
        return self._job is not None and not self._job.done()

    def save(self, record: Record) -> None:
        if self._enabled:
            self.wait()
            self._latest = record
            self._job = self._thread.submit(self._try_to_write)

    def wait(self) -> None:
        if (job := self._job) is not None:
            job.result()

    def take_warnings(self) -> list[Message]:
        return [self._warnings.pop(0) for _ in range(len(self._warnings))]

    def settle(self) -> bool:
        """Finish writing, and try a failed save once more. Returns whether nothing is unsaved."""
        self.wait()
        if self.failure and self._latest:
            self._try_to_write()
        return self.failure is None

    def save_elsewhere(self, place: Path) -> Path:
        """Keep the game in a second file from now on. No file that exists is overwritten.

        `place` is a folder or a name that ends in `.json`, and a relative one starts at the
        user's home. Raises `BadInput`.
        """
        self.wait()
        assert self._latest is not None
        try:
            place = Path.home() / place.expanduser()
            named = place.suffix.lower() == ".json" and not place.is_dir()
            path = files.spare_name(place if named else saves.new_path(place))
            files.write_safely(path, self._encode(self._latest))
        except Exception as error:
            raise BadInput(files.about(place, files.unwritable(error))) from None
        self.elsewhere, self.failure = path, None
        self._warnings.clear()
        return path

    def close(self) -> None:
        try:
            self.settle()
        finally:
            self._thread.shutdown()
            self._give_up_claim()

    def _try_to_write(self) -> None:
        with self._writing:  # a hosted game is saved by one thread, and settled by the window's
            assert self._latest is not None
            self._write_anywhere(self._latest)

    def _write_anywhere(self, record: Record) -> None:
        """One good file is enough. An error of any kind leaves the game unsaved, and playable."""
        before, errors = self.failure, []
        writers = [self._write] + [self._write_elsewhere] * bool(self.elsewhere)
        for write in writers:
            try:
                write(self._encode(record))
            except Exception as error:
                errors.append(error)
        if len(errors) < len(writers):
            self.failure = None
            if before:
                self._warnings.append(Message("The game is being saved again."))
            return
        self.failure = Message(
            "The game cannot be saved in {folder}: {why}.",
            folder=self.elsewhere.parent if self.elsewhere else self._folder,
            why=files.reason(errors[-1]),
        )
        if not before:  # once, not after every move
            self._warnings.append(
                Message(
                    "{cause} You can play on; saving is tried again after every move.",
                    cause=self.failure,
                )
            )

    def _encode(self, record: Record) -> bytes:
        if self._board is None:
            self._board = map_to_json(record.map)
        return encode(record_to_json(record, self._board))

    def _write_elsewhere(self, content: bytes) -> None:
        assert self.elsewhere is not None
        files.write_safely(self.elsewhere, content)

    def _write(self, content: bytes) -> None:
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
