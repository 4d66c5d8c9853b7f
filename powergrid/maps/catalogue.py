"""The maps that can be chosen: the bundled ones and the user's own."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from powergrid import folders
from powergrid.maps import values
from powergrid.maps.geometry import moved
from powergrid.maps.inspection import inspect_map
from powergrid.maps.layout import Map, Mosaic
from powergrid.maps.report import Report
from powergrid.maps.tiled.archive import MAP_SUFFIXES, PACK_SUFFIX
from powergrid.message import BadInput

SUFFIXES = (*MAP_SUFFIXES, PACK_SUFFIX)
#: The order of the bundled maps in a menu: a name to a line. Others follow by name.
_ORDER = "order.txt"


@dataclass(frozen=True, slots=True)
class MapEntry:
    #: What `load_map` finds it by: a file's name without its suffix, or its path if that is taken.
    name: str
    path: Path
    bundled: bool


def list_maps() -> list[MapEntry]:
    """Bundled maps first. The user's may also be one folder down, each with its images."""
    entries = {entry.name: entry for entry in _bundled()}
    own = _listing(folders.user_maps())
    for path in own + [path for folder in own for path in _listing(folder)]:
        if _is_map(path):
            name = str(path) if values.key(path.stem) in entries else path.stem
            entries[values.key(name)] = MapEntry(name, path, False)
    return list(entries.values())


def find_map(name_or_path: str) -> MapEntry:
    """A name wins over a file in the working folder; write `./usa` to mean the file."""
    wanted, entries = values.key(name_or_path), list_maps()
    for entry in entries:
        if values.key(entry.name) == wanted:
            return entry
    if wanted and (path := _meant(name_or_path)):
        return MapEntry(str(path.absolute()), path, False)
    for entry in entries:
        if values.key(entry.path.name) == wanted:
            return entry
    raise BadInput(
        "{name}: there is no such map or file. The maps are: {names}.",
        name=values.tidy(name_or_path),
        names=", ".join(entry.name for entry in entries),
    )


def looks_like_map(path: Path) -> bool:
    """For telling a map from a game. Tiled also saves maps as `.json`, with their type last."""
    with suppress(OSError):
        if path.is_file() and not _is_map(path):
            with path.open("rb") as file:
                file.seek(max(0, path.stat().st_size - 400))
                return re.search(rb'"type"\s*:\s*"map"', file.read()) is not None
        return _is_map(path) or path.is_dir()
    return False


def inspect_entry(entry: MapEntry) -> Report:
    return inspect_map(entry.path, entry.name)


def load_map(name_or_path: str) -> Map:
    """A bundled map, one of the user's, or a file. `BadInput` lists every fault."""
    entry = find_map(name_or_path)
    return read_entry(entry).playable()


def with_pictures(saved: Map) -> Map:
    """A map out of a save, with its images if its file is still there and has not changed."""
    if saved.name.startswith(("\\\\", "//")):  # a save must not make Windows call another computer
        return saved
    try:
        report = read_entry(find_map(saved.name))
        layout = report.playable().layout
    except BadInput:
        return saved
    drawn = tuple(art for art in layout.scenery if not isinstance(art, Mosaic))
    unchanged = replace(layout, scenery=drawn) == saved.layout
    return replace(saved, layout=layout) if unchanged or _was_unspread(saved, report) else saved


def _was_unspread(saved: Map, report: Report) -> bool:
    """Whether this is the same map from the first release, which never moved cities apart."""
    now = report.playable()
    if not report.moved or now.board != saved.board:
        return False
    left, top = report.corner
    origins = {moved(shown, (-left, -top)): drawn for drawn, shown in report.moved.items()}
    shifts = set()
    for name, site in now.layout.sites.items():
        x, y = origins.get(site.at, (site.at[0] + left, site.at[1] + top))
        then = saved.layout.sites[name].at
        shifts.add((round(x - then[0], 1), round(y - then[1], 1)))
    return len(shifts) == 1


def read_entry(entry: MapEntry) -> Report:
    """A bundled map is read once; a user's afresh, as it may have been edited meanwhile."""
    return _inspect_bundled(entry) if entry.bundled else inspect_entry(entry)


_inspect_bundled = cache(inspect_entry)


@cache
def _bundled() -> tuple[MapEntry, ...]:
    order = (folders.BUNDLED_MAPS / _ORDER).read_text(encoding="utf-8").split()
    paths = [path for path in _listing(folders.BUNDLED_MAPS) if _is_map(path)]
    paths.sort(key=lambda path: order.index(path.stem) if path.stem in order else len(order))
    return tuple(MapEntry(path.stem, path, True) for path in paths)


def _meant(text: str) -> Path | None:
    """A file, also if its suffix is left off; or a folder that holds one map."""
    try:
        path = Path(text).expanduser()
        files = (path, *(Path(f"{path}{suffix}") for suffix in SUFFIXES))
        inside = [file for file in _listing(path) if file.suffix.lower() in MAP_SUFFIXES]
        found = [file for file in files if file.is_file()] + (inside if len(inside) == 1 else [])
        return found[0] if found else path if path.exists() else None
    except (OSError, ValueError, RuntimeError):
        return None


def _is_map(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def _listing(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    return sorted(found, key=lambda path: (values.key(path.stem), path.suffix != ".tmx", path.name))
