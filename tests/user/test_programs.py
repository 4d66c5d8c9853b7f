import json
import sys

import pytest

from powergrid.message import BadInput
from powergrid.user import programs


@pytest.mark.skipif(sys.platform == "win32", reason="it knows programs by their suffix")
@pytest.mark.parametrize(
    ("platform", "place"),
    [
        ("win32", "Program Files/Tiled/tiled.exe"),
        ("win32", "Local/Programs/Tiled/tiled.exe"),
        ("darwin", "Applications/Tiled.app/Contents/MacOS/Tiled"),
        ("linux", "bin/tiled"),
        ("linux", ".local/share/flatpak/exports/bin/org.mapeditor.Tiled"),
        ("linux", "Downloads/Tiled-1.11.2_Linux_x86_64.AppImage"),
        ("linux", "elsewhere"),
    ],
)
def test_tiled_is_found_where_it_is_put(platform, place, tmp_path, monkeypatch):
    folders = {"HOME": "", "PATH": "bin", "PROGRAMFILES": "Program Files", "LOCALAPPDATA": "Local"}
    for name, folder in (folders | {"POWERGRID_TILED": "elsewhere"}).items():
        monkeypatch.setenv(name, str(tmp_path / folder))
    if programs.find_tiled(platform):
        pytest.skip("Tiled is installed for all users")
    program = tmp_path / place
    program.parent.mkdir(parents=True, exist_ok=True)
    program.touch(0o755)
    assert programs.find_tiled(platform) == program


def test_tiled_gets_a_session_that_names_the_project_but_keeps_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "_start", lambda *_command: None)
    (tmp_path / "powergrid.tiled-project").touch()
    session = tmp_path / "powergrid.tiled-session"
    programs.open_in_tiled(tmp_path / "tiled", tmp_path / "map.tmx")
    assert json.loads(session.read_text()) == {"project": "powergrid.tiled-project"}
    session.write_text("Tiled's own")
    programs.open_in_tiled(tmp_path / "tiled", tmp_path / "map.tmx")
    assert session.read_text() == "Tiled's own"


def test_a_program_that_does_not_start_is_named(tmp_path):
    with pytest.raises(BadInput, match="gone cannot be started"):
        programs.open_in_tiled(tmp_path / "gone", tmp_path / "map.tmx")
