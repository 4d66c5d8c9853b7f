"""What goes into a bundle. Nothing is listed by hand: a new module, file or dependency is found."""

import ast
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[2]
_PACKAGE = ROOT / "powergrid"
#: Beside the package in a checkout, and inside it in a wheel or a bundle.
_BUNDLED = ("assets", "maps")
_SOURCES = (".py", ".pyc", ".pyi", ".po", ".tiled-session")
_UNUSED = ("tkinter", "sqlite3", "curses", "readline", "pydoc", "doctest")


def modules() -> list[str]:
    """All of ours, as some are imported by name."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in sorted(_PACKAGE.rglob("*.py")))
    return [".".join(p.parts).removesuffix(".__init__") for p in paths if p.name != "__main__"]


def compiled_imports() -> list[str]:
    """What the dependencies that mypyc compiled import, which PyInstaller cannot see in them."""
    names: set[str] = set()
    for package in dependencies():
        files = package.files or []
        if runtimes := [file for file in files if "__mypyc." in file.name]:
            names |= {".".join(file.parts).partition("__mypyc")[0] + "__mypyc" for file in runtimes}
            trees = [ast.parse(file.read_binary()) for file in files if file.suffix == ".py"]
            for node in (node for tree in trees for node in tree.body):
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                    names.add(node.module)
    return sorted(names)


def data_files() -> list[tuple[str, str]]:
    """Each file, and its folder in the bundle."""
    places = {_PACKAGE: Path("powergrid")}
    places |= {ROOT / name: Path("powergrid", "bundled", name) for name in _BUNDLED}
    return [
        (str(file), str(place / file.parent.relative_to(folder)))
        for folder, place in places.items()
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.suffix not in _SOURCES
    ]


def dependencies() -> list[metadata.Distribution]:
    """Those of requirements.txt that this system needs, and theirs."""
    wanted = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    found: dict[str, metadata.Distribution] = {}
    while wanted:
        if not (line := wanted.pop().partition("#")[0].strip()):
            continue
        requirement = Requirement(line)
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            package = metadata.distribution(requirement.name)
            if package.name not in found:
                found[package.name] = package
                wanted += package.requires or []
    return sorted(found.values(), key=lambda package: package.name.lower())


def unwanted_modules() -> list[str]:
    """Whatever else is installed, which an optional import could draw in without its licence."""
    needed = {package.name for package in dependencies()} | {"powergrid"}
    installed = metadata.packages_distributions().items()
    others = [name for name, owners in installed if needed.isdisjoint(owners)]
    return [*_UNUSED, *filter(str.isidentifier, others)]
