"""From the name by which one file refers to another, to that file."""

import os
from pathlib import Path, PureWindowsPath

from powergrid import folders
from powergrid.maps import limits, values
from powergrid.maps.report import Report
from powergrid.maps.tiled.archive import names_in, pack_around
from powergrid.message import BadInput

#: A map is often sent on without these, and we have them ourselves.
_OUR_TEMPLATES = ("city.tx", "link.tx", "region.tx")


def follow(source: str, folder: Path, report: Report) -> Path:
    """The file that another refers to, noted as one to watch."""
    path = locate(source, folder)
    if path not in report.files:
        if len(report.files) > limits.FILES:
            raise BadInput("the map refers to over {n} files, the limit.", n=limits.FILES)
        report.files.append(path)
    return path


def locate(source: str, folder: Path) -> Path:
    """Letter case does not matter, as it does not on Windows and macOS."""
    path = folder / source.replace("\\", "/")
    pack = pack_around(folder / "file")
    if pack:
        path = Path(os.path.normpath(path))
        if PureWindowsPath(source).anchor or pack not in path.parents:
            if ours := _our_template(path):
                return ours
            raise BadInput("it lies outside the pack.")
    elif path.drive.startswith(("\\", "/")) and path.drive != folder.drive:
        # Windows would log in to whichever computer a stranger's map names.
        raise BadInput("it is on another computer. Copy it beside the map.")
    elif os.path.lexists(path):
        return path
    return _in_any_case(path, pack) or _our_template(path) or path


def _in_any_case(path: Path, pack: Path | None) -> Path | None:
    found = pack or next(filter(os.path.isdir, path.parents), Path())
    for part in path.relative_to(found).parts if path.is_relative_to(found) else ():
        names = names_in(found)
        if part != ".." and part not in names:
            alike = [name for name in names if values.key(name) == values.key(part)]
            if not alike:
                return None
            found /= alike[0]
        else:
            found /= part
    return found


def _our_template(path: Path) -> Path | None:
    name = path.name.lower()
    is_ours = name in _OUR_TEMPLATES and path.parent.name.lower() == "templates"
    return folders.BUNDLED_MAPS / "templates" / name if is_ours else None
