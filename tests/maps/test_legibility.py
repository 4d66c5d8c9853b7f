"""Every name and cost can be read in the smallest window, or a warning says which cannot."""

import json
import math

import pytest
from msgspec.structs import replace

from powergrid.cli import main
from powergrid.maps.catalogue import inspect_entry, list_maps, with_pictures
from powergrid.maps.layout import Mosaic
from tests.maps.clashes import clashes
from tests.maps.drawn import clustered, random_board, texts, write_image
from tests.ui.driver import Driver, new_match


def with_close_pair(drawn, dx=0, dy=12):
    drawn.city("Twin", 400 + dx, 300 + dy)
    drawn.give(drawn.link("Twin", "B4"), **{"from": "Twin", "to": "B4"})
    return drawn


@pytest.mark.parametrize(("dx", "dy"), [(0, 12), (9, 0), (-4, 3), (0, 0)])
def test_a_close_pair_is_moved_apart_and_nothing_else_changes(drawn, plain, tmp_path, dx, dy):
    layout = with_close_pair(drawn, dx, dy).load(tmp_path).layout
    assert layout.unit >= 0.89 * plain.layout.unit
    assert clashes(layout) == []
    assert layout.sites["A1"].at == plain.layout.sites["A1"].at
    assert math.dist(layout.sites["B4"].at, (400, 300)) < 60
    assert layout.tracks[-1].points == (layout.sites["Twin"].at, layout.sites["B4"].at)


def test_a_moved_city_keeps_to_its_region(drawn, tmp_path):
    drawn.city("Edge", 450, 203)
    drawn.city("Inner", 450, 213)
    drawn.link("Edge", "Inner")
    drawn.link("Inner", "B5")
    layout = drawn.load(tmp_path).layout
    assert clashes(layout) == []
    assert layout.sites["Edge"].at[1] >= 200


def test_a_crowded_board_of_fifty_shows_every_name(tmp_path):
    report = clustered(1).inspect(tmp_path)
    layout = report.map.layout
    assert all("runs over" in warning for warning in texts(report.warnings))
    assert clashes(layout) == []
    assert set(layout.sites) <= set(Driver(new_match(2, tmp_path / "map.tmx")).texts())


def test_the_bundled_maps_need_no_help():
    for entry in list_maps():
        report = inspect_entry(entry)
        assert (entry.name, report.moved, texts(report.warnings)) == (entry.name, {}, [])


def test_a_board_of_dots_is_warned_of_in_the_json(tmp_path, capsys):
    drawn = random_board(1, 18, 10, 6)
    drawn.city("Hugger", 3, 3)
    drawn.city("Mugger", 3, 9)
    drawn.link("Hugger", "Mugger")
    drawn.link(
        "Hugger", next(name for name in drawn.objects if str(name).endswith("0") and name != "R0")
    )
    assert main(["check-map", str(drawn.save(tmp_path)), "--json"]) == 0
    warning, *_ = (w for w in json.loads(capsys.readouterr().out)["warnings"] if "dots" in w)
    assert '"Hugger", "Mugger"' in warning


def test_a_city_width_that_makes_dots_is_warned_of_with_one_that_will_do(drawn, tmp_path):
    drawn.give(drawn.root, city_width=20)
    (warning,) = texts(drawn.inspect(tmp_path).warnings)
    drawn.give(drawn.root, city_width=int(warning.split('"city_width" ')[1].split()[0]))
    assert texts(drawn.inspect(tmp_path).warnings) == []


def test_a_city_width_beyond_what_is_ever_drawn_moves_nothing(drawn, tmp_path):
    drawn.give(drawn.root, city_width=400)
    report = drawn.inspect(tmp_path)
    assert (report.moved, report.warnings) == ({}, [])


def test_cities_that_cover_each_other_are_named(tmp_path):
    drawn = random_board(1, 11, 10, 1)
    drawn.give(drawn.root, city_width=90)
    (warning,) = texts(drawn.inspect(tmp_path).warnings)
    assert warning.startswith('Names or costs cover each other at "')


def test_a_save_from_before_cities_were_moved_gets_its_pictures(drawn, tmp_path):
    write_image(tmp_path / "scan.png", (8, 8), "red")
    drawn.insert('<imagelayer><image source="scan.png"/></imagelayer>')
    now = with_close_pair(drawn).load(tmp_path)
    sites = {
        name: replace(site, at=(float(drawn[name].get("x")), float(drawn[name].get("y"))))
        for name, site in now.layout.sites.items()
    }
    old = replace(now, layout=replace(now.layout, sites=sites, unit=0.3, scenery=()))
    assert isinstance(with_pictures(old).layout.scenery[0], Mosaic)
