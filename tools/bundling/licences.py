"""The licences of all that a bundle holds."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from tools.bundling.contents import ROOT, dependencies

_LICENCE = re.compile(r"licen[cs]e|copying|copyright|notice|lgpl", re.IGNORECASE)
#: pygame-ce's wheels hold SDL and more, whose licences are only in its source, in docs/licenses.
_PYGAME_LIBRARIES = Path(__file__).with_name("pygame-ce-libraries.txt")


def gather(folder: Path, libraries: Iterable[Path]) -> None:
    """Write a folder for each part, and an index. `libraries` are the bundle's native files."""
    parts = {"artwork and data": _among([*ROOT.glob("assets/**/*"), *ROOT.glob("powergrid/**/*")])}
    parts[f"Python {sys.version.split()[0]}"] = _of_python()
    for package in [*dependencies(), metadata.distribution("pyinstaller")]:
        parts[f"{package.name} {package.version}"] = of_package(package)
    parts["libraries in pygame-ce"] = [_PYGAME_LIBRARIES]
    libraries = [file for file in libraries if "site-packages" not in file.parts]
    parts |= {
        name: files for name, files in (*_of_debian(libraries), *_of_conda(libraries)) if files
    }
    for name, files in parts.items():
        if not files:
            sys.exit(f"bundle: found no licence for {name}.")
        (folder / name).mkdir(parents=True)
        for number, file in enumerate(files, 1):
            taken = (folder / name / file.name).exists()
            shutil.copyfile(file, folder / name / (f"{number}-{file.name}" if taken else file.name))
    index = "Power Grid's own licence is ../LICENSE, and its credits are in ../README.md.\n"
    index += "It comes with these, unchanged. Each has its licences in the folder of its name.\n\n"
    (folder / "README.txt").write_text(index + "\n".join(parts) + "\n", encoding="utf-8")


def of_package(package: metadata.Distribution) -> list[Path]:
    files = [file for file in package.files or () if _LICENCE.search(str(file))]
    return _texts(Path(str(package.locate_file(file))) for file in files)


def _among(paths: Iterable[Path]) -> list[Path]:
    return _texts(path for path in paths if _LICENCE.search(path.name))


def _texts(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if path.is_file() and path.suffix not in (".py", ".pyc"))


def _of_python() -> list[Path]:
    return _among([*Path(sys.base_prefix).iterdir(), *Path(sysconfig.get_path("stdlib")).iterdir()])


def _of_debian(libraries: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    """For the system's libraries that Python is linked with."""
    if shutil.which("dpkg-query"):
        system = [file for file in libraries if file.parts[1] in ("lib", "lib64", "usr")]
        search = ["dpkg-query", "--search", *(f"*/{file.name}" for file in system)]
        owners = subprocess.run(search, capture_output=True, text=True).stdout.splitlines()
        for name in sorted({line.partition(":")[0] for line in owners}):
            yield name, _texts([Path("/usr/share/doc", name, "copyright")])


def _of_conda(libraries: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    """Other Pythons for Windows and macOS name their libraries in their own licence."""
    names = {file.name.lower() for file in libraries}
    for path in sorted(Path(sys.base_prefix).glob("conda-meta/*.json")):
        record = json.loads(path.read_bytes())
        if record["name"] != "python" and names & {Path(f).name.lower() for f in record["files"]}:
            unpacked = Path(record.get("extracted_package_dir", ""))
            yield record["name"], _texts(unpacked.glob("info/licenses/**/*"))
