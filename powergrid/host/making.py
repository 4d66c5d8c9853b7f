"""A finished board from a draft of `powergrid.atlas`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from powergrid.host.balance import Progress, rules_to_try
from powergrid.host.tuning import Tuning, tune
from powergrid.maps import inspect_map
from powergrid.maps.layout import Map
from powergrid.maps.repricing import copy_with_costs

#: As many as fit into a minute on two slow cores.
_GAMES = 2800


class Tuned(NamedTuple):
    #: A whole `.tmx` file, for `maps.starter.write_map`.
    text: str
    tuning: Tuning


def read_draft(text: str) -> Map:
    """The map of a text that has not been saved. Its `name` finds nothing."""
    with TemporaryDirectory() as folder:
        return inspect_map(_saved(text, folder), "draft").playable()


def tune_draft(text: str, progress: Progress | None = None, games: int = _GAMES) -> Tuned:
    """The same text gives the same result. In a worker, `workers.report` serves as `progress`."""
    map = read_draft(text)
    tuning = tune(map.board, rules_to_try(map), games, progress=progress)
    with TemporaryDirectory() as folder:
        copy = copy_with_costs(_saved(text, folder), tuning.board, Path(folder, "tuned.tmx"))
        return Tuned(copy.read_text(encoding="utf-8"), tuning)


def _saved(text: str, folder: str) -> Path:
    path = Path(folder, "draft.tmx")
    path.write_bytes(text.encode(errors="replace"))
    return path
