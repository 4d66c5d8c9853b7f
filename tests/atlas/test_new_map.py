import json
import subprocess
import sys
from functools import partial
from xml.etree import ElementTree

import pytest

from powergrid.cli import main
from powergrid.host import making
from powergrid.maps import inspect_map


def test_a_list_becomes_a_tuned_board_with_its_project(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(making, "tune_draft", partial(making.tune_draft, games=100))
    monkeypatch.setattr("powergrid.host.tuning.all_cores", lambda: 1)
    names = ["Gent", "Brugge", "Namur", "Liège", "Mons", "Hasselt", "Leuven", "Arlon"]
    (tmp_path / "list.csv").write_text("\n".join(["name", *names]), encoding="utf-8")
    assert main(["new-map", str(tmp_path / "Mine"), "--from-csv", str(tmp_path / "list.csv")]) == 0
    assert "even out the starts" in capsys.readouterr().out
    assert main(["check-map", str(tmp_path / "Mine.tmx"), "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["title"], set(found["cities"]), found["warnings"]) == ("Mine", set(names), [])
    assert (tmp_path / "powergrid.tiled-project").is_file()


def test_a_blank_map_has_the_layers_and_nothing_in_them(tmp_path):
    assert main(["new-map", str(tmp_path / "new.tmx"), "--blank"]) == 0
    root = ElementTree.parse(tmp_path / "new.tmx").getroot()
    assert {"regions", "cities", "links"} < {layer.get("name") for layer in root}
    assert not list(root.iter("object"))
    assert "no cities" in str(inspect_map(tmp_path / "new.tmx").faults[0].message)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("new.tmx --radius 50", "go with --place"),
        ("new.tmx --blank --seed 1", "go with --place or --from-csv"),
        ("new.tmx --from-csv none.csv", "none.csv: There is no such file"),
        ("new.tmj --place France", "must end in .tmx"),
        ("old.tmx --place France", "exists already"),
    ],
)
def test_a_refusal_writes_nothing(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.tmx").write_text("mine")
    assert main(["new-map", *words.split()]) == 2 and cause in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.tmx", "mine")]


def test_the_game_starts_without_the_atlas():
    code = (
        "import sys, powergrid.cli as cli, powergrid.ui.launch; cli._parser(cli.COMMANDS);"
        "sys.exit('shapely' in sys.modules or 'powergrid.atlas.world' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
