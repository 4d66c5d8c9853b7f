"""Other programs on this computer: Tiled, and the one that shows folders."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, Popen
from threading import Thread

from powergrid.files import reason
from powergrid.maps.starter import PROJECT, create
from powergrid.message import BadInput

TILED_SITE = "https://www.mapeditor.org/"
#: Names Tiled's program, for a copy that is in none of the usual places.
_TILED_VARIABLE = "POWERGRID_TILED"
_FLATPAK = "flatpak/exports/bin/org.mapeditor.Tiled"


def find_tiled(platform: str = sys.platform) -> Path | None:
    found = (shutil.which(str(place)) for place in _tiled_places(platform))
    return next((Path(program) for program in found if program), None)


def open_in_tiled(tiled: Path, map_file: Path) -> None:
    """With the project beside it, if there is one, which gives cities and links their fields."""
    own = map_file.with_suffix(Path(PROJECT).suffix)
    projects = [path for path in (own, map_file.with_name(PROJECT)) if path.is_file()]
    for project in projects[:1]:
        # Tiled 1.8 opens a project from the command line only if its session file names it.
        with suppress(BadInput):
            session = json.dumps({"project": project.name}).encode()
            create(project.with_suffix(".tiled-session"), session)
    _start(tiled, *(path.absolute() for path in (*projects[:1], map_file)))


def show_in_folder(file: Path, platform: str = sys.platform) -> None:
    if platform == "win32":
        _start("explorer", "/select,", file.absolute())
    elif platform == "darwin":
        _start("open", "-R", file.absolute())
    else:
        _start("xdg-open", file.absolute().parent)


def _tiled_places(platform: str) -> Iterator[Path | str]:
    """Where its installers and the package managers put it, and then where downloads go."""
    home = Path("~").expanduser()
    if chosen := os.environ.get(_TILED_VARIABLE):
        yield chosen
    yield "tiled"
    if platform == "win32":
        roots = map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
        for root in filter(None, roots):
            yield from (Path(root, folder, "Tiled", "tiled.exe") for folder in ("", "Programs"))
        yield from home.glob("AppData/Roaming/itch/apps/tiled*/**/tiled.exe")
    elif platform == "darwin":
        itch = home / "Library/Application Support/itch/apps/tiled"
        for folder in Path("/Applications"), home / "Applications", itch, home / "Downloads":
            yield folder / "Tiled.app/Contents/MacOS/Tiled"
    else:
        yield from (home / ".local/share" / _FLATPAK, f"/var/lib/{_FLATPAK}", "/snap/bin/tiled")
        for name in "Applications", ".local/bin", "Downloads":
            yield from sorted((home / name).glob("Tiled*.AppImage"), reverse=True)


def _start(*command: Path | str) -> None:
    """It runs on after the game has ended."""
    try:
        process = Popen(
            command, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )
    except OSError as error:
        raise BadInput(
            "{program} cannot be started: {why}.", program=command[0], why=reason(error)
        ) from None
    Thread(target=process.wait, daemon=True).start()
