"""One zip file with a map and all that it uses."""

import io
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from powergrid.files import MEGABYTE, naming, write_safely, writing
from powergrid.maps import limits, values
from powergrid.maps.gathering import Gathering, safe_stem
from powergrid.maps.inspection import inspect_map
from powergrid.maps.tiled import project
from powergrid.maps.tiled.archive import PACK_SUFFIX, too_large
from powergrid.maps.tiled.reader import suffix_of
from powergrid.message import Message


class Pack(NamedTuple):
    path: Path
    #: The names of the files in it, the map first.
    files: tuple[str, ...]
    #: The map's own warnings, and what had to be left out.
    warnings: tuple[Message, ...]


def pack_map(
    source: Path, out: Path, author: str | None = None, description: str | None = None
) -> Pack:
    """Write the pack of a map file, or of another pack. `BadInput` if the map has a fault.

    `out` gains ".zip" if it lacks it, and may be a folder. A pack that is there is replaced.
    """
    report = inspect_map(source)
    stated = {"title": report.playable().board.title, "author": author, "description": description}
    properties = {name: values.tidy(text)[: limits.TEXT] for name, text in stated.items() if text}
    stem = safe_stem(source.stem)
    with naming(source):
        gathering = Gathering(source, "files")
        files = {stem + suffix_of(source): gathering.map(properties)}
        files |= gathering.files
        if classes := gathering.project():
            files[stem + project.SUFFIX] = classes
        content = _zipped(files)
    with writing(out):
        out = _target(out, stem)
        write_safely(out, content)
    warnings = [finding.message for finding in report.warnings]
    warnings += [Message("Left out of the pack: {why}", why=why) for why in gathering.missing]
    return Pack(out, tuple(files), tuple(warnings))


def _target(out: Path, stem: str) -> Path:
    if out.is_dir():
        return out / (stem + PACK_SUFFIX)
    return out if out.suffix.lower() == PACK_SUFFIX else out.with_name(out.name + PACK_SUFFIX)


def _zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that the same map gives the same bytes."""
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_DEFLATED)
    if max(content.tell(), sum(map(len, files.values()))) > limits.PACK_MEGABYTES * MEGABYTE:
        raise too_large()
    return content.getvalue()
