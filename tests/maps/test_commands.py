"""`check-map`, `new-map`, and how a map is found."""

import json
import re

import pytest

from powergrid import folders
from powergrid.cli import main
from powergrid.host.balance import Trial, summarise
from powergrid.maps import inspect_map
from powergrid.maps.catalogue import list_maps, load_map
from powergrid.rules import rules_for
from tests.maps.drawn import needs_tiled, saved_by_tiled, write_image


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main(list(map(str, words)))
        return (status, *capsys.readouterr())

    return run


def test_check_map_describes_a_map_in_json(run):
    status, out, err = run("check-map", " GERMANY", "--json")
    described = json.loads(out)
    assert (status, err, list(described)) == (
        0,
        "",
        [
            "title",
            "regions",
            "cities",
            "links",
            "players",
            "special_rules",
            "description",
            "warnings",
        ],
    )
    assert (described["title"], described["players"]) == ("Germany", [2, 3, 4, 5, 6])
    assert described["cities"]["Köln"] == "southwest"
    assert ["Duisburg", "Essen", 0] in described["links"]


def test_check_map_describes_a_map_in_words(run):
    out = run("check-map", "usa")[1]
    assert "USA: no faults." in out and "northwest (7)" in out and "supply costs 8" in out


def test_faults_and_warnings_go_to_standard_error_and_name_the_file(run, drawn, tmp_path):
    drawn.give(drawn["A1", "A2"], cost=None, cots=3)
    drawn["C1"].set("name", "")
    path = drawn.save(tmp_path)
    status, out, err = run("check-map", path, "--json")
    assert (status, out) == (2, "")
    assert [str(path) in line for line in err.splitlines()] == [True] * 3
    assert err.count("warning: ") == 1


@pytest.mark.parametrize("name", ["atlantis", "", "a\0b", "x" * 5000], ids=len)
def test_an_unknown_map_lists_the_known_ones(name, run):
    status, _, err = run("check-map", name)
    assert status == 2 and "germany, usa" in err


def test_the_users_maps_are_found_by_name(drawn):
    folder = folders.user_maps()
    (folder / "pack").mkdir(parents=True)
    for name in "Mine.TMX", "usa.tmx", "pack/deep.tmx", "notes.txt", ".hidden.tmx":
        drawn.save(folder, name)
    own = [entry.name for entry in list_maps() if not entry.bundled]
    assert own == ["Mine", str(folder / "usa.tmx"), "deep"]
    assert [load_map(name).board.title for name in ("mine", "mine.tmx", "usa", own[1])] == [
        "Mine",
        "Mine",
        "USA",
        "usa",
    ]


def test_balance_plays_games_and_the_same_seed_gives_the_same(run):
    words = ("check-map", "benelux", "--balance", "--games", 4, "--players", 3)
    first, again, other = (json.loads(run(*words, "--json", "--seed", s)[1]) for s in (1, 1, 2))
    assert first == again != other
    balance = first["balance"]
    assert [sum(r[n] for r in balance["regions"]) for n in ("games", "starts", "wins")] == [
        12,
        12,
        4,
    ]
    assert 5 < balance["min_rounds"] <= balance["mean_rounds"] <= balance["max_rounds"] < 30
    assert re.search(r"Rounds: +\d+ to \d+.*holland +\d", run(*words)[1], re.DOTALL)


def test_ctrl_c_reports_the_games_played_so_far(run, monkeypatch):
    def one_game(*_):
        yield Trial(9, ("south",), {0: "south"}, (0,))
        raise KeyboardInterrupt

    monkeypatch.setattr("powergrid.host.balance.trials", one_game)
    status, out, err = run("check-map", "usa", "--balance", "--json")
    assert (status, json.loads(out)["balance"]["games"]) == (130, 1)
    assert "1 of 300" in err


def test_balance_splits_a_shared_win_and_leaves_out_an_endless_game(plain):
    games = [Trial(10, ("A", "B"), {0: "A", 1: "B"}, winners) for winners in ((0,), (0, 1))]
    games.append(Trial(61, ("A", "C"), {0: "A", 1: "C"}, ()))
    balance = summarise(plain.board, rules_for(plain.board, 2), games)
    assert (balance.games, balance.unfinished, balance.max_rounds) == (3, 1, 10)
    assert [(s.starts, s.wins, s.share) for s in balance.regions] == [
        (2, 1.5, 0.75),
        (2, 0.5, 0.25),
        (0, 0, 0),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--balance --players 7", "cannot seat 7"),
        ("--balance --games 0", "not 0"),
        ("--seed 1", "--balance"),
    ],
)
def test_balance_refuses_bad_options(words, cause, run):
    status, _, err = run("check-map", "usa", *words.split())
    assert status == 2 and cause in err


@pytest.mark.parametrize(
    ("given", "written"),
    [("new/R&D.tmx", "new/R&D.tmx"), ("isle", "isle.tmx"), ("empty", "empty/empty.tmx")],
)
def test_a_new_map_is_playable_and_has_its_project(given, written, run, tmp_path):
    (tmp_path / "empty").mkdir()
    status, out, _ = run("new-map", tmp_path / given)
    path = tmp_path / written
    assert status == 0 and str(path) in out
    assert load_map(str(tmp_path / given)).board.title == path.stem
    project = json.loads(path.with_name("powergrid.tiled-project").read_text())
    assert path.with_name(project["objectTypesFile"]).is_file()


def test_the_templates_make_a_region_a_city_and_a_link(run, drawn, tmp_path):
    run("new-map", tmp_path / "isle.tmx")
    things = drawn.layer("things")
    drawn.add(things, "D", 820, 0, template="templates/region.tx")
    drawn.add(things, "D1", 860, 100, template="templates/city.tx")
    drawn.give(drawn.add(things, "", 700, 100, template="templates/link.tx"), cost=3)
    board = drawn.load(tmp_path).board
    assert (board.cities[-1], board.links[-1]) == (("D1", "D"), ("A7", "D1", 3))


def test_new_map_changes_no_file_that_exists(run, tmp_path):
    project, path = tmp_path / "powergrid.tiled-project", tmp_path / "mine.tmx"
    project.write_text("mine")
    assert run("new-map", path)[0] == 0
    path.write_text("work")
    status, _, err = run("new-map", path, "--from", "usa")
    assert status == 2 and "exists already" in err
    assert (project.read_text(), path.read_text()) == ("mine", "work")


@pytest.mark.parametrize(
    ("name", "cause"), [("a.tmj", "must end in .tmx"), ("file/a.tmx", "cannot be written")]
)
def test_new_map_says_why_it_cannot_write(name, cause, run, tmp_path):
    (tmp_path / "file").touch()
    status, _, err = run("new-map", tmp_path / name)
    assert status == 2 and cause in err


def test_a_copy_is_the_same_map(run, tmp_path):
    run("new-map", tmp_path / "copy.tmx", "--from", "Germany")
    copy, original = load_map(str(tmp_path / "copy.tmx")), load_map("germany")
    assert (copy.board, copy.layout) == (original.board, original.layout)


@pytest.mark.parametrize("form", ["tmx", pytest.param("json", marks=needs_tiled)])
def test_a_copy_elsewhere_still_finds_its_images(form, run, drawn, tmp_path):
    image = write_image(tmp_path / "scan.png", (8, 8), "red")
    drawn.insert('<imagelayer><image source="scan.png"/></imagelayer>')
    source = drawn.save(tmp_path)
    source = source if form == "tmx" else saved_by_tiled(source, tmp_path, form)
    run("new-map", tmp_path / "far" / "copy", "--from", source)
    report = inspect_map(tmp_path / "far" / f"copy{source.suffix}")
    assert report.warnings == [] and report.files[-1].samefile(image)
