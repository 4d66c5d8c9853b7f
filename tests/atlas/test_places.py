import numpy as np
import pytest
import shapely

from powergrid.atlas import gazetteer, lands, world
from powergrid.atlas.globe import Projection, distance
from powergrid.message import BadInput


def towns_of(text, radius=None):
    return {world.towns().names[n] for n in lands.territory(text, radius, 42).towns}


def test_the_atlas_is_small_and_has_its_credits():
    assert world.FILE.stat().st_size < 6_000_000
    assert "GeoNames" in world.FILE.with_name("CREDITS.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" deutschland", "Germany"),
        ("Espana", "Spain"),
        ("日本", "Japan"),
        ("the UK", "United Kingdom"),
        ("Côte d'Ivoire", "Ivory Coast"),
        ("Georgia", "Georgia"),
        ("Georgia, USA", "Georgia, US"),
        ("Washington", "Washington, US"),
        ("Ontario", "Ontario, CA"),
        ("Munich", "München, Bavaria, DE"),
        ("Москва", "Moscow, Moscow, RU"),
        ("Cologne", "Köln, North Rhine-Westphalia, DE"),
        ("Portland, US", "Portland, Oregon, US"),
        ("portland,me", "Portland, Maine, US"),
        ("Paris, Texas, US", "Paris, Texas, US"),
    ],
)
def test_a_place_is_found_in_english_or_by_its_own_name(typed, address):
    assert gazetteer.find(typed)[0].address == address


def test_the_other_towns_of_a_name_are_named():
    assert "Portland, Maine, US" in str(gazetteer.find("Portland")[1][0])


def test_a_radius_means_the_town_and_not_the_state():
    assert "Newark" in towns_of("New York", 30) - towns_of("New York, US", 10)


@pytest.mark.parametrize(
    ("text", "radius", "cause"),
    [
        ("Frnace", None, "nearest names are: France"),
        ("Lyon, Spain", None, "nearest names are: Lyon, .*FR"),
        ("+", None, "Try a country"),
        ("Monaco", None, r"too few towns.*Try “Monaco, .*MC” with a radius of \d+ km"),
        ("Alice Springs", 50, "too few towns.*radius of 1500 km"),
        ("France", 100, "France is none"),
        ("Lyon", float("nan"), "from 5 to 3000"),
        ("Chile+Japan", None, "km apart"),
    ],
)
def test_a_place_that_makes_no_board_is_refused_with_the_cause(text, radius, cause):
    with pytest.raises(BadInput, match=cause):
        lands.territory(text, radius, 42)


@pytest.mark.parametrize(
    ("text", "near", "far"),
    [
        ("Spain+Portugal", {"Palma", "Lisboa"}, {"Funchal", "Santa Cruz de Tenerife"}),
        ("Indonesia", {"Medan", "Jayapura"}, set()),
        ("Malaysia", {"Ipoh", "Kuching"}, set()),
        ("Hawaii", {"Honolulu", "Hilo"}, set()),
    ],
)
def test_near_islands_are_kept_and_far_ones_left_out(text, near, far):
    assert towns_of(text) & (near | far) == near


def test_a_far_island_is_kept_for_a_city_on_it():
    honolulu = np.array([[-157.86, 21.35]])
    usa, denver = gazetteer.find("USA")[0], np.array([[-104.98, 39.74]])
    assert not shapely.contains_xy(lands.outline(usa, denver), honolulu)[0]
    assert shapely.contains_xy(lands.outline(usa, honolulu), honolulu)[0]


def test_the_date_line_is_no_gap():
    points = np.array([[179.5, 0], [-179.5, 0]])
    assert distance(*points) == pytest.approx(111.2, abs=0.1)
    assert Projection.over(points).flat(points)[:, 0] == pytest.approx([-55.6, 55.6], abs=0.1)
    halves = shapely.box(179, 0, 180, 1) | shapely.box(-180, 0, -179, 1)
    assert len(Projection.over(points).flatten(halves, 0.1).geoms) == 1
