"""Files inside a pack. They are read from memory and never unpacked onto the disk.

Such a file is known by a path that leads through the pack: `isle.zip/files/sea.png`.
"""

import io
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from powergrid.files import MEGABYTE, read_limited
from powergrid.maps import limits, values
from powergrid.message import BadInput

MAP_SUFFIXES = (".tmx", ".tmj")
PACK_SUFFIX = ".zip"
_ENTRY_MARK = b"PK\x01\x02"
_UTF8_NAME, _ENCRYPTED = 1 << 11, 1
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def is_pack(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return path.suffix.lower() == PACK_SUFFIX and path.is_file()
    return False


def pack_around(path: Path) -> Path | None:
    return next(filter(is_pack, path.parents), None)


def read_file(path: Path, megabytes: int) -> bytes:
    """From the disk, or from the pack that the path leads through."""
    pack = pack_around(path)
    if pack is None:
        return read_limited(path, megabytes)
    archive, members = _opened(pack)
    member = members.get(path.relative_to(pack).as_posix())
    if member is None:
        raise BadInput("There is no such file.")
    if member.file_size > megabytes * MEGABYTE:
        raise BadInput("The file is larger than the limit of {n} MB.", n=megabytes)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # no more, whatever is really there
    except _DAMAGE:
        raise _damaged() from None


def names_in(folder: Path) -> list[str]:
    """Of the files and folders in a folder of the disk or of a pack; none if it cannot be read."""
    with suppress(OSError, ValueError, BadInput):
        pack = folder if is_pack(folder) else pack_around(folder)
        if pack is None:
            return sorted(path.name for path in folder.iterdir())
        above = folder.relative_to(pack).parts
        paths = (tuple(name.split("/")) for name in _opened(pack)[1])
        below = (parts[len(above) :] for parts in paths if parts[: len(above)] == above)
        return sorted({parts[0] for parts in below if parts})
    return []


def map_in(pack: Path) -> Path:
    """The map nearest the top, so that a folder that was zipped by hand does as well."""
    found = [name for name in _opened(pack)[1] if name.lower().endswith(MAP_SUFFIXES)]
    if not found:
        raise BadInput("this zip file holds no map (.tmx or .tmj).")
    depth = min(name.count("/") for name in found)
    first, *others = sorted(name for name in found if name.count("/") == depth)
    if others:
        raise BadInput(
            "this zip file holds several maps ({names}). Unpack it, and open one of them.",
            names=values.listed([first, *others]),
        )
    return pack / first


def too_large() -> BadInput:
    return BadInput(
        "the pack is over the limit of {megabytes} MB unpacked, or {files} files.",
        megabytes=limits.PACK_MEGABYTES,
        files=limits.PACK_FILES,
    )


def _opened(pack: Path) -> tuple[ZipFile, dict[str, ZipInfo]]:
    try:
        status = pack.stat()
    except OSError:
        raise BadInput("There is no such file.") from None
    return _open(pack, (status.st_mtime_ns, status.st_ctime_ns, status.st_size))


@lru_cache(maxsize=1)
def _open(pack: Path, _version: object) -> tuple[ZipFile, dict[str, ZipInfo]]:
    content = read_limited(pack, limits.PACK_MEGABYTES)
    if content.count(_ENTRY_MARK) > limits.PACK_FILES:  # listing very many takes long
        raise too_large()
    try:
        archive = ZipFile(io.BytesIO(content))
    except _DAMAGE:
        raise _damaged() from None
    entries = archive.infolist()
    if sum(entry.file_size for entry in entries) > limits.PACK_MEGABYTES * MEGABYTE:
        raise too_large()
    # Only with these two methods does Python stop unpacking at a given length.
    if any(
        entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED)
        for entry in entries
    ):
        raise BadInput(
            "this zip file has a password or an unusual compression. Pack the map again."
        )
    return archive, {name: entry for entry in entries if (name := _name(entry))}


def _name(entry: ZipInfo) -> str | None:
    """None for a folder, for what leads out of the pack, and for what macOS adds."""
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    path = PurePosixPath(name)
    odd = any(part.startswith((".", "/", "__MACOSX")) or ":" in part for part in path.parts)
    return None if odd or name.endswith("/") else str(path)


def _damaged() -> BadInput:
    return BadInput("this is no zip file, or it is damaged or cut off.")
