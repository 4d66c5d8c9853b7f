"""What a map maker leaves open is chosen well."""

from itertools import pairwise
from xml.etree import ElementTree

import pygame
import pytest

from powergrid import folders
from powergrid.maps import inspect_map
from powergrid.maps.labels import plate_width
from tests.maps.clashes import clashes
from tests.maps.drawn import random_board


@pytest.mark.parametrize("name", ["germany", "usa", "benelux"])
def test_a_bundled_map_stays_legible_without_its_hints(name, tmp_path):
    tree = ElementTree.parse(folders.BUNDLED_MAPS / f"{name}.tmx")
    for holder in tree.iter("properties"):
        holder[:] = [p for p in holder if p.get("name") not in ("label", "city_width", "color")]
    tree.write(tmp_path / "bare.tmx")
    bare, hinted = (
        inspect_map(tmp_path / "bare.tmx").map,
        inspect_map(folders.BUNDLED_MAPS / f"{name}.tmx").map,
    )
    assert clashes(bare.layout) == []
    assert bare.layout.unit > 0.85 * hinted.layout.unit
    assert len({region.color for region in bare.layout.regions.values()}) == 6


def test_a_given_side_is_kept_and_others_make_way(drawn, tmp_path):
    drawn.give(drawn.root, city_width=52)
    drawn.city("Just below", 400, 126)
    drawn.link("Just below", "B4")
    drawn.give(drawn["A2"], label=" NE ")
    layout = drawn.load(tmp_path).layout
    assert (layout.unit, layout.sites["A2"].label, layout.sites["A4"].label) == (1, "ne", "n")
    assert clashes(layout) == []


def test_the_costs_of_crossing_links_step_aside(drawn, tmp_path):
    drawn.link("A3", "B4")
    drawn.link("A4", "B3")
    assert clashes(drawn.load(tmp_path).layout) == []


def test_neighbouring_regions_differ_in_colour_however_many_there_are(tmp_path):
    drawn = random_board(1, 25, 8, 25)
    drawn.give(drawn["R3"], color="#ff357571")
    colors = [region.color for region in drawn.inspect(tmp_path).map.layout.regions.values()]
    assert colors[3] == "#357571"
    assert all(a != b for a, b in pairwise(colors))


def test_a_board_in_the_corner_of_a_large_map_is_cropped(drawn, tmp_path):
    drawn.set(drawn.root, width=1000, height=1000)
    layout = drawn.load(tmp_path).layout
    assert (layout.width, layout.height) == (960, 760)


def test_a_city_outside_the_map_is_brought_in(drawn, tmp_path):
    drawn.city("Far", -300, -50, region="A")
    drawn.link("Far", "A1")
    report = drawn.inspect(tmp_path)
    layout, (x, y) = report.map.layout, report.corner
    assert layout.sites["Far"].at == (-300 - x, -50 - y)
    assert (
        layout.sites["Far"].at[0] >= 26 * layout.unit
        and layout.sites["Far"].at[1] >= 10 * layout.unit
    )


@pytest.mark.parametrize(
    "name", ["Wilhelmshaven", "Frankfurt (Main)", "NEW YORK", "Θεσσαλονίκη", "Шымкент", "Москва"]
)
def test_the_room_kept_for_a_name_is_what_it_takes(name):
    pygame.font.init()
    face = "BarlowCondensed-SemiBold" if name.isascii() else "Inter-Medium"
    width = pygame.font.Font(folders.ASSETS / "fonts" / f"{face}.ttf", 130).size(name)[0] / 10 + 8
    assert width - 1 <= plate_width(name) <= width * 1.2
