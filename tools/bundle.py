"""Build dist/powergrid/ and a zip of it, for the system that this runs on. See docs/bundle.md."""

import argparse
import os
import platform
import runpy
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SPEC = ROOT / "tools" / "bundling" / "powergrid.spec"
_SYSTEMS = {"win32": "windows", "darwin": "macos"}
_ICON_SIZE = 512


def draw_icon(path: Path) -> None:
    """PyInstaller turns the picture into the system's kind of icon."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    import pygame

    logo = pygame.image.load_sized_svg(ROOT / "assets" / "art" / "logo.svg", (_ICON_SIZE,) * 2)
    pygame.image.save(logo, path)


def freeze(work: Path) -> Path:
    """A new folder with the program. The spec reads and writes the other files in `work`."""
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN"]
    command += ["--workpath", str(work), "--distpath", str(work / "frozen"), str(SPEC)]
    if subprocess.run(command).returncode:
        sys.exit("bundle: PyInstaller failed; its reason is above.")
    folder = work / "frozen" / "powergrid"
    if sys.platform == "darwin":  # the application holds all that the plain folder does
        shutil.rmtree(folder)
        folder.mkdir()
        shutil.move(work / "frozen" / "Power Grid.app", folder)
        (folder / "powergrid").symlink_to("Power Grid.app/Contents/MacOS/powergrid")
    return folder


def add_papers(folder: Path, work: Path) -> None:
    shutil.copytree(work / "licences", folder / "licences")
    shutil.copytree(ROOT / "docs", folder / "docs", ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT / "README.md", ROOT / "LICENSE":
        shutil.copy(file, folder)
    if sys.platform == "linux":  # where a program cannot hold its own icon
        shutil.copy(work / "powergrid.png", folder)


def write_zip(folder: Path, target: Path) -> None:
    """Unlike `shutil.make_archive` this keeps links, on which a macOS application depends."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                archive.writestr(link, str(path.readlink()))
            else:
                archive.write(path, name)


def zip_name() -> str:
    version = runpy.run_path(str(ROOT / "powergrid" / "__init__.py"))["__version__"]
    system = _SYSTEMS.get(sys.platform, sys.platform)
    return f"powergrid-{version}-{system}-{platform.machine().lower()}.zip"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not all(map(find_spec, ("PyInstaller", "PIL", "pygame"))):
        sys.exit('bundle: first install what it needs: pip install -e ".[bundle]"')
    work, folder = ROOT / "build" / sys.platform, ROOT / "dist" / "powergrid"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    draw_icon(work / "powergrid.png")
    frozen = freeze(work)
    add_papers(frozen, work)
    if folder.exists():
        shutil.rmtree(folder)
    folder.parent.mkdir(exist_ok=True)
    shutil.move(frozen, folder)
    write_zip(folder, folder.with_name(zip_name()))
    print(f"Built {folder} and {folder.with_name(zip_name())}")


if __name__ == "__main__":
    main()
