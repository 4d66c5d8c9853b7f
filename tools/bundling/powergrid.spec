"""What PyInstaller builds. tools/bundle.py runs it, having drawn the icon."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parents[1]))

from powergrid import __version__
from tools.bundling import contents, licences

work = Path(workpath).parent
icon = str(work / "powergrid.png")

found = Analysis(
    [str(Path(SPECPATH) / "start.py")],
    pathex=[str(contents.ROOT)],
    hiddenimports=contents.modules() + contents.compiled_imports(),
    datas=contents.data_files(),
    excludes=contents.unwanted_modules(),
)
# Every Linux has these, and older copies than its own would break its graphics drivers.
systems_own = ("libstdc++.so", "libgcc_s.so")
found.binaries = [file for file in found.binaries if not file[0].startswith(systems_own)]
licences.gather(work / "licences", [Path(source) for _, source, _ in found.binaries])
code = PYZ(found.pure)


def program(name, console):
    return EXE(
        code,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        hide_console="hide-early" if console and sys.platform == "win32" else None,
        icon=None if sys.platform == "linux" else icon,
    )


# On Windows a program either opens a console or cannot print, so there is one of each.
programs = [program("powergrid", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("Power Grid", console=False))
folder = COLLECT(*programs, found.binaries, found.datas, name="powergrid")
if sys.platform == "darwin":
    BUNDLE(folder, name="Power Grid.app", icon=icon, version=__version__)
