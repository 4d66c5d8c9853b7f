"""What goes into a bundle. Building one takes minutes, and is no test."""

import os
import zipfile
from pathlib import Path

import pytest

from tools.bundle import write_zip
from tools.bundling import contents, licences


def test_modules_and_data_files_are_found_where_the_program_looks_for_them():
    assert {"powergrid.cli", "powergrid.cli.commands.arena"} <= set(contents.modules())
    places = {Path(folder, Path(file).name).as_posix() for file, folder in contents.data_files()}
    assert places >= {
        "powergrid/bots/weights/styles.json",
        "powergrid/bundled/maps/usa.tmx",
        "powergrid/bundled/assets/locale/de/LC_MESSAGES/powergrid.mo",
    }


def test_every_dependency_has_its_licence_and_no_other_package_gets_in():
    packages = {package.name.lower(): package for package in contents.dependencies()}
    assert {"pygame-ce", "markdown-it-py"} <= packages.keys()
    assert [name for name, package in packages.items() if not licences.of_package(package)] == []
    unwanted = contents.unwanted_modules()
    assert "pytest" in unwanted and not {"pygame", "powergrid", "markdown_it"} & set(unwanted)


@pytest.mark.skipif(os.name == "nt", reason="has neither")
def test_the_zip_keeps_links_and_the_right_to_run(tmp_path):
    folder = tmp_path / "powergrid"
    folder.mkdir()
    (folder / "program").touch(0o700)
    (folder / "link").symlink_to("program")
    write_zip(folder, tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert archive.getinfo("powergrid/program").external_attr >> 16 == 0o100700
        assert archive.getinfo("powergrid/link").external_attr >> 28 == 0o12
        assert archive.read("powergrid/link") == b"program"


def test_what_a_compiled_dependency_imports_is_taken_along():
    from openskill.models.weng_lin import plackett_luce

    if plackett_luce.__file__.endswith(".py"):
        pytest.skip("openskill is not compiled on this system")
    hidden = contents.compiled_imports()
    assert "statistics" in hidden and any(name.endswith("__mypyc") for name in hidden)
