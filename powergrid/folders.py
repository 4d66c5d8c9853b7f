"""Where the program's own files and the user's files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries maps/ and assets/ inside the package; a checkout has them beside it.
_BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

ASSETS = _BUNDLED / "assets"
BUNDLED_MAPS = _BUNDLED / "maps"


def home() -> Path:
    """The folder for saves, settings and the user's maps. It need not exist yet."""
    chosen = os.environ.get("POWERGRID_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("powergrid", appauthor=False)


def user_maps() -> Path:
    return home() / "maps"


def saves() -> Path:
    return home() / "saves"
