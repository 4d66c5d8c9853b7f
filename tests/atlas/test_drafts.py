from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest
import shapely

from powergrid.atlas import drafts
from powergrid.atlas.drawing import draw
from powergrid.atlas.plan import Plan, PlannedCity
from powergrid.maps import inspect_map
from powergrid.message import BadInput
from powergrid.rules import Link, player_counts


def read(text, folder):
    path = folder / "board.tmx"
    path.write_text(text, encoding="utf-8")
    report = inspect_map(path)
    assert [str(finding.message) for finding in report.faults + report.warnings] == []
    return report.map


def lines(map):
    return [shapely.LineString(track.points) for track in map.layout.tracks]


@pytest.fixture(scope="module")
def italy(tmp_path_factory):
    return read(drafts.from_place("Italia").text, tmp_path_factory.mktemp("italy"))


def test_a_country_has_six_linked_regions_of_seven_well_known_cities(italy):
    board = italy.board
    assert board.title == "Italy" and player_counts(board) == (2, 3, 4, 5, 6)
    assert list(Counter(city.region for city in board.cities).values()) == [7] * 6
    assert all(len(board.islands([region])) == 1 for region in board.regions)
    assert {"Roma", "Milano", "Napoli", "Palermo", "Cagliari"} < set(dict(board.cities))


def test_its_links_are_like_germanys_and_do_not_cross(italy):
    costs = sorted(link.cost for link in italy.board.links)
    assert 76 <= len(costs) <= 86 and 10 < fmean(costs) < 13
    assert costs[1] == 0 and 20 < costs[-1] < 30
    assert not any(a.crosses(b) for a, b in combinations(lines(italy), 2))


def test_its_regions_hold_their_cities_and_meet_without_overlapping(italy):
    shapes = {
        name: shapely.union_all([shapely.Polygon(o).buffer(0) for o in region.outlines])
        for name, region in italy.layout.regions.items()
    }
    for city, region in italy.board.cities:
        assert shapes[region].contains(shapely.Point(italy.layout.sites[city].at))
    for name, shape in shapes.items():
        rest = shapely.union_all([other for n, other in shapes.items() if n != name])
        assert shape.distance(rest) < 1 and (shape & rest).area < shape.area / 200
    assert {art.style for art in italy.layout.scenery} >= {"land", "river"}


def test_a_small_board_across_the_date_line_seats_every_table(tmp_path):
    draft = drafts.from_place("Fiji+Tonga")
    map = read(draft.text, tmp_path)
    assert map.layout.sites["Suva"].at[0] < map.layout.sites["Nuku‘alofa"].at[0]
    assert player_counts(map.board) == (2, 3, 4, 5, 6)
    assert f"only {len(map.board.cities)} towns" in str(draft.notes[-1])


def test_the_same_arguments_give_the_same_map_and_another_seed_another():
    first, again, other = (drafts.from_place("Lyon", 60, 14, seed) for seed in (1, 1, 2))
    assert first.text == again.text != other.text
    assert "Lyon" in {city.name for city in other.plan.cities}


@pytest.mark.parametrize("cities", [13, 141])
def test_the_number_of_cities_has_limits(cities):
    with pytest.raises(BadInput, match="from 14 to 140"):
        drafts.from_place("France", cities=cities)


def test_a_given_board_is_drawn_as_it_is_with_its_cities_apart(tmp_path):
    at = {"A 1": (2, 49), "A 2": (2, 49), "B": (4, 49), "C & <D>": (6, 49)}
    at |= {"E": (4, 48), "F": (4, 47)}
    pairs = [("A 1", "A 2"), ("A 2", "B"), ("B", "C & <D>"), ("A 2", "C & <D>")]
    pairs += [("B", "E"), ("E", "F")]
    plan = Plan(
        title="Given",
        cities=tuple(PlannedCity(n, "top" if n < "E" else "low", p) for n, p in at.items()),
        links=tuple(Link(a, b, cost) for cost, (a, b) in enumerate(pairs)),
        properties={"end_cities": 5, "step2_cities": 2},
    )
    map = read(draw(plan), tmp_path)
    assert map.board.links == plan.links
    assert map.board.cities == tuple((city.name, city.region) for city in plan.cities)
    spots = {name: shapely.Point(site.at) for name, site in map.layout.sites.items()}
    assert all(a.distance(b) > 35 * map.layout.unit for a, b in combinations(spots.values(), 2))
    assert lines(map)[3].distance(spots["B"]) > 15 * map.layout.unit
