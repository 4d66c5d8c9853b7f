"""Where the maps, packs and pictures go that are made in the window. None replaces a file."""

import os
from itertools import count
from pathlib import Path

from powergrid import folders
from powergrid.files import spare_name
from powergrid.maps import starter, values
from powergrid.maps.catalogue import MapEntry, find_map, list_maps
from powergrid.maps.gathering import safe_stem
from powergrid.maps.repricing import copy_with_costs
from powergrid.rules import Board


def keep(text: str, title: str) -> MapEntry:
    """Save a new map among the user's own."""
    return find_map(str(starter.write_map(_new_place(title), text)))


def keep_copy(source: Path) -> MapEntry:
    """A copy to edit, of a bundled map or a pack."""
    return find_map(str(starter.new_map(_new_place(source.stem), source)))


def keep_tuned(source: Path, board: Board) -> MapEntry:
    """A copy with the costs of this board."""
    path = copy_with_costs(source, board, _new_place(f"{source.stem.removesuffix('-tuned')} tuned"))
    starter.write_project(path.parent)
    return find_map(str(path))


def _new_place(title: str) -> Path:
    """For a map, without its suffix: in a folder of its own, under a name that no map has."""
    words = "".join(c if c.isalnum() else " " for c in title.lower()).split()
    stem, taken = (
        safe_stem("-".join(words) or "map"),
        {values.key(map.path.stem) for map in list_maps()},
    )
    names = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
    places = (folders.user_maps() / name / name for name in names if values.key(name) not in taken)
    return next(place for place in places if not os.path.lexists(place.parent))


def export_place(map_file: Path, suffix: str) -> Path:
    """For a pack or a picture of a map."""
    return spare_name(folders.home() / "exports" / (safe_stem(map_file.stem) + suffix))
