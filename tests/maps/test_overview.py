"""What is made ahead of the bundled maps, and the command that lists all maps."""

import json

import pytest

from powergrid.cli import main
from powergrid.maps import catalogue, inspect_map
from powergrid.maps.catalogue import MapEntry, list_maps, read_entry
from powergrid.maps.overview import INDEX, overview_of, prepared_overview, thumbnail_path
from tests.maps.drawn import small

BUNDLED = [entry for entry in list_maps() if entry.bundled]
STALE = "run python tools/thumbnails.py"


@pytest.mark.parametrize("entry", BUNDLED, ids=lambda entry: entry.name)
def test_an_overview_that_was_made_ahead_is_up_to_date(entry):
    assert prepared_overview(entry) == overview_of(read_entry(entry)), STALE


def test_there_is_a_thumbnail_of_each_bundled_map_and_of_no_other():
    assert set(INDEX.parent.glob("*.jpg")) == set(map(thumbnail_path, BUNDLED)), STALE


def test_a_changed_map_is_not_taken_for_what_it_was(tmp_path):
    changed = tmp_path / "germany.tmx"
    changed.write_bytes(BUNDLED[0].path.read_bytes() + b"\n")
    assert prepared_overview(MapEntry("germany", changed, True)) is None


@pytest.mark.parametrize("stated", [True, False, None])
def test_a_map_says_whether_it_rests_on_a_single_source(stated, tmp_path):
    drawn = small()
    drawn.give(drawn.root, single_source=stated)
    report = inspect_map(drawn.save(tmp_path))
    assert overview_of(report).single_source == bool(stated)
    assert not any("single_source" in str(warning.message) for warning in report.warnings)


def test_maps_lists_the_bundled_and_the_users_and_names_a_broken_one(home, capsys, monkeypatch):
    few = tuple(entry for entry in BUNDLED if entry.name in ("germany", "korea", "china"))
    monkeypatch.setattr(catalogue, "_bundled", lambda: few)
    (home / "maps").mkdir(parents=True)
    small().save(home / "maps", "mine.tmx")
    (home / "maps" / "bad.tmx").write_text("<map")
    assert main(["maps", "--json"]) == 0
    out, err = capsys.readouterr()
    maps = {entry["name"]: entry for entry in json.loads(out)}
    assert set(maps) == {"germany", "korea", "china", "mine"} and "bad.tmx" in err
    assert [maps["germany"][key] for key in ("title", "rules", "players", "special_rules")] == [
        "Germany",
        ["classic", "beginner", "recharged"],
        [2, 3, 4, 5, 6],
        [],
    ]
    assert maps["china"]["rules"] == ["classic", "recharged"]
    assert any("two fuel markets" in rule for rule in maps["korea"]["special_rules"])
    assert main(["maps"]) == 0
    assert "Korea (classic 2-6, beginner 2-6, recharged 3-6)" in capsys.readouterr().out
