import json

import pytest

from powergrid.maps.catalogue import list_maps, load_map, with_pictures
from powergrid.maps.layout import Mosaic
from powergrid.maps.stored import map_from_json, map_to_json
from powergrid.message import BadInput
from powergrid.rules import rules_for
from tests.maps.drawn import write_image

# As the first release wrote it. This must load for ever.
FIRST = """{"name": "two", "title": "Two", "size": [200, 100], "unit": 1.5,
 "regions": [{"name": "R", "color": "#357571", "outlines": ["0,0 200,0 200,100"]}],
 "cities": [{"name": "A", "region": "R", "at": [20, 10], "label": "n"},
            {"name": "B", "region": "R", "at": [180, 10], "label": "se"}],
 "links": [{"from": "A", "to": "B", "cost": 4, "via": "100,50.5"}],
 "overrides": [{"end_cities": 2}, {"players": 3, "refill_oil": [1, 2, 3], "start_coal": 9}],
 "rules": "beginner", "compass": [5, 5], "background": "#123A54",
 "shapes": [{"style": "river", "points": "1,1 2,2", "closed": false, "above": true}],
 "captions": [{"text": "Sea", "at": [1, 2], "box": [50, 20], "size": 16, "color": "#FFFFFF"}]}"""


def test_the_first_format_still_loads_and_is_still_written():
    map = map_from_json(json.loads(FIRST))
    assert map.board.links == (("A", "B", 4),)
    for_three = rules_for(map.board, 3)
    assert ([tokens.oil for tokens in for_three.refill], for_three.start_fuel.coal) == (
        [1, 2, 3],
        9,
    )
    assert (for_three.end_cities, rules_for(map.board, 4).start_fuel.coal) == (2, 24)
    assert map.layout.tracks[0].badge == (100, 50.5)
    assert map_to_json(map) == json.loads(FIRST)


def test_what_a_later_release_adds_to_the_picture_is_passed_over():
    data = json.loads(FIRST) | {"weather": "fair", "rules": "deluxe"}
    data["shapes"][0]["style"] = "forest"
    map = map_from_json(data)
    assert (map.suggested_rules, map.layout.scenery[0].style) == (None, "plain")


@pytest.mark.parametrize("name", [entry.name for entry in list_maps() if entry.bundled])
def test_a_bundled_map_comes_back_the_same(name):
    text = json.dumps(map_to_json(load_map(name)))
    assert map_from_json(json.loads(text)) == load_map(name)
    assert len(text) < 60_000


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"cost": 4', '"cost": -4', "links[0].cost"),
        ('"cost": 4', '"cost": true', "links[0].cost"),
        ('"to": "B"', '"to": "Z"', '"Z"'),
        ('"to": "B"', '"to": "A"', "loop"),
        ('"name": "B"', '"name": "a"', "twice"),
        ('"name": "B"', '"name": "B\\u0000"', "plain text"),
        ('"region": "R"', '"region": "Q"', '"Q"'),
        ('"unit": 1.5', '"unit": 0', "unit"),
        ("[20, 10]", "[NaN, 10]", "cities[0].at"),
        ("100,50.5", "100,nan", '"nan"'),
        ("0,0 200,0 200,100", "0,0", "too few points"),
        ("#357571", "red", "color"),
        ('"end_cities": 2', '"end_cities": 0', "end_cities"),
        ("[1, 2, 3]", "[1, 2]", "refill_oil"),
        ('"players": 3', '"players": 9', '"9" players'),
    ],
)
def test_damage_is_named(old, new, cause):
    with pytest.raises(BadInput) as raised:
        map_from_json(json.loads(FIRST.replace(old, new)))
    assert cause in str(raised.value)


def test_images_stay_outside_and_come_back_while_the_map_is_unchanged(drawn, tmp_path):
    write_image(tmp_path / "scan.png", (8, 8), "red")
    drawn.insert('<imagelayer><image source="scan.png"/></imagelayer>')
    map = drawn.load(tmp_path)
    assert isinstance(map.layout.scenery[0], Mosaic)
    assert "scan.png" not in json.dumps(map_to_json(map))
    saved = map_from_json(map_to_json(map))
    assert with_pictures(saved) == map
    drawn["A1"].set("x", "101")
    path = drawn.save(tmp_path)
    assert with_pictures(saved) == saved
    path.unlink()
    assert with_pictures(saved) == saved
