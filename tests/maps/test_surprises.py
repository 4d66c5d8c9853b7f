"""Whatever a map maker would expect to count either counts or draws a warning."""

import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pygame
import pygame.freetype
import pytest

from powergrid import folders
from powergrid.maps import inspect_map
from powergrid.maps.letters import can_draw
from powergrid.maps.repricing import with_costs
from powergrid.maps.starter import new_map
from powergrid.maps.tiled.decoding import decode_image
from powergrid.maps.tiled.from_json import as_xml
from powergrid.maps.tiled.project import Project
from powergrid.maps.tiled.properties import properties_of
from powergrid.ui.board.terrain.painter import paint_terrain
from tests.maps.drawn import texts, write_image

CMYK = Path(__file__).with_name("cmyk.jpg")


def warning(drawn, folder):
    report = drawn.inspect(folder)
    assert report.map
    (text,) = texts(report.warnings)
    return text


def state(drawn, node, xml):
    drawn.give(node).find("properties").append(fromstring(xml))


def project(folder, *types, name="mine", **fields):
    text = json.dumps({"propertyTypes": types, **fields})
    (folder / f"{name}.tiled-project").write_text(text)


def a_class(name, **members):
    listed = [{"name": key, "value": value} for key, value in members.items()]
    return {"name": name, "type": "class", "members": listed}


def first_cost(drawn, folder):
    return drawn.load(folder).board.links[0].cost


def test_a_link_costs_what_it_is_named(drawn, tmp_path):
    new_map(tmp_path / "beside.tmx")  # for our project, with its default
    link = drawn.set(drawn["A1", "A2"], name=" 12", type="link")
    assert 'named "12", but its property "cost" is "1"' in warning(drawn, tmp_path)
    drawn.give(link, cost=None)
    assert first_cost(drawn, tmp_path) == 12
    assert 'name="8"' in with_costs(drawn.save(tmp_path).read_text(), {int(link.get("id")): 8})
    link.set("name", "Ferry")
    assert "has no cost" in texts(drawn.inspect(tmp_path).faults)[0]


def test_a_list_counts(drawn, plain, tmp_path):
    drawn.give(drawn.root, house_prices="8,14,20")
    typed = drawn.load(tmp_path)
    drawn.give(drawn.root, house_prices=None)
    items = "".join(f'<item type="int" value="{n}"/>' for n in (8, 14, 20))
    state(drawn, drawn.root, f'<property name="house_prices" type="list">{items}</property>')
    assert drawn.load(tmp_path) == typed != plain


def test_lists_and_classes_are_read_from_json_as_well():
    listed = [
        {"name": "a", "type": "list", "value": [{"type": "int", "value": n} for n in "12"]},
        {"name": "rule", "type": "class", "propertytype": "Rule", "value": {"b": True}},
    ]
    root = as_xml({"type": "map", "properties": listed}, "map")
    found = properties_of(root, Project({"Rule": a_class("Rule", b=False, c=3)}))
    assert {k: p.value for k, p in found.items()} == {"a": "1, 2", "rule.b": "true", "rule.c": "3"}


def test_a_class_default_counts_until_the_object_says_otherwise(drawn, tmp_path):
    new_map(tmp_path / "beside.tmx")
    project(tmp_path, a_class("link", cost=0), a_class("board", title="Classy"))
    drawn.set(drawn.root, **{"class": "board"})
    link = drawn.set(drawn["A1", "A2"], type="link")
    assert first_cost(drawn, tmp_path) == 1
    drawn.give(link, cost=None)
    board = drawn.load(tmp_path).board
    assert (board.links[0].cost, board.title) == (0, "Classy")


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("powergrid.tiled-project", '"value": -1', '"value": 6'),
        ("powergrid-types.xml", 'default="-1"', 'default="6"'),
    ],
)
def test_a_default_changed_in_our_project_counts(file, old, new, drawn, tmp_path):
    new_map(tmp_path / "beside.tmx")
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    drawn.give(drawn.set(drawn["A1", "A2"], type="link"), cost=None)
    assert first_cost(drawn, tmp_path) == 6


@pytest.mark.parametrize(("listed", "counts"), [(".", True), ("elsewhere", False)])
def test_a_project_further_up_counts_if_it_holds_the_map(listed, counts, drawn, tmp_path):
    (tmp_path / "maps").mkdir()
    project(tmp_path, a_class("ferry", cost=9), folders=[listed])
    drawn.give(drawn.set(drawn["A1", "A2"], type="ferry"), cost=None)
    assert bool(drawn.inspect(tmp_path / "maps").map) == counts


def test_an_enum_stored_as_a_number_means_its_name(drawn, tmp_path):
    project(
        tmp_path, {"name": "price", "type": "enum", "storageType": "int", "values": ["5", "15"]}
    )
    link = drawn.give(drawn["A1", "A2"], cost=None)
    state(drawn, link, '<property name="cost" type="int" propertytype="price" value="1"/>')
    assert first_cost(drawn, tmp_path) == 15


IN_VAIN = {
    "classes are not used": lambda d, folder: (folder / "a.tiled-project").write_text("{"),
    'class "board" is in no': lambda d, _: d.set(d.root, **{"class": "board"}),
    'Layer "links": the property "cost"': lambda d, _: d.give(d.layers["links"], cost=3),
    'call it "rule.end_cities"': lambda d, _: d.give(d["A"], end_cities=9),
    'the rule "rule.slots" does nothing': lambda d, _: d.give(
        d.layers["cities"], **{"rule.slots": 2}
    ),
    '"color" does nothing': lambda d, _: d.give(d["A1"], color="#ff0000"),
    "on each link": lambda d, _: d.give(
        d.add(d.layer("x"), "", 0, 0, "polyline", "0,0 9,9"), cost=1
    ),
    '"Cost" twice': lambda d, _: d.give(d["A1", "A2"], Cost=9),
    "inside a class": lambda d, _: state(
        d,
        d.root,
        '<property name="game" type="class"><properties>'
        '<property name="end_cities" value="9"/></properties></property>',
    ),
    "has set its color": lambda d, _: (
        d.give(d["A"], color="#ff0000"),
        d.give(d.add("regions", "A", 0, 0, width=9, height=9), color="#00ff00"),
    ),
    "blend mode": lambda d, _: d.layer("glow", mode="multiply"),
    'runs over "B4"': lambda d, _: d.link("A4", "C4"),
    'runs over "B1"': lambda d, _: (
        d.link("A2", "B3").find("polyline").set("points", "0,0 -95,195 -50,250 100,200")
    ),
    '"東京", "القاهرة" cannot be drawn': lambda d, _: (
        d.set(d["A1"], name="東京"),
        d.set(d["A"], name="القاهرة"),
    ),
    "would hardly end": lambda d, _: d.give(d.root, house_prices="500,600,700"),
    "hardly end: even": lambda d, _: d.give(d["A1", "B1"], cost=9999),
    'names "Nowhere"': lambda d, _: d.give(d.root, left_out="A + Nowhere"),
    "so it is played": lambda d, _: d.give(d.root, left_out="a+b+c"),
}


@pytest.mark.parametrize("cause", IN_VAIN)
def test_what_is_stated_in_vain_draws_a_warning(cause, drawn, tmp_path):
    IN_VAIN[cause](drawn, tmp_path)
    assert cause in warning(drawn, tmp_path)


@pytest.mark.parametrize("said", ["A + B", "b, a", "\nB+A", "B + A;"])
def test_a_block_that_falls_apart_is_named_until_it_is_left_out(said, drawn, tmp_path):
    drawn.give(drawn.root, regions_in_play=2, end_cities=10)
    drawn.city("Port", 450, 380)
    drawn.link("Port", "C4")
    drawn.city("Inn", 50, 150)
    drawn.link("Inn", "A1")
    drawn.link("A7", "C1").find("polyline").set("points", "0,0 80,0 80,480 -600,480 -600,400")
    assert '"A + B" cannot be played together, as that cuts off "Port"' in warning(drawn, tmp_path)
    drawn.give(drawn.root, left_out=said)
    assert texts(drawn.inspect(tmp_path).warnings) == []


def test_a_region_that_no_game_can_use_is_named(drawn, tmp_path):
    drawn.give(drawn.root, regions_in_play=2, end_cities=10)
    drawn.city("Rock", 750, 550, region="D")
    drawn.add("regions", "D", 720, 520, width=60, height=60)
    drawn.link("Rock", "C7")
    assert 'No game can use "D"' in warning(drawn, tmp_path)


def test_our_templates_need_not_be_sent_along(drawn, plain, tmp_path):
    drawn.set(drawn["A1"], template="templates/city.tx")[:] = []
    assert drawn.load(tmp_path) == plain


def test_every_letter_that_counts_as_drawn_is_in_the_typeface():
    pygame.freetype.init()
    font = pygame.freetype.Font(folders.ASSETS / "fonts" / "Inter-Medium.ttf", 12)
    letters = [c for c in map(chr, range(0x3000)) if c.isprintable() and can_draw(c)]
    assert [c for c in letters if not font.get_metrics(c)[0]] == []
    assert can_draw("Đà Nẵng, Brașov, Ἀθῆναι, Қазақ")


def scanned(drawn, folder, source, **attributes):
    drawn.insert(f'<imagelayer name="scan"><image source="{source}"/></imagelayer>')
    drawn.set(drawn.root[0], **attributes)
    return drawn


def test_a_file_is_found_in_any_letter_case(drawn, tmp_path):
    (tmp_path / "art").mkdir()
    write_image(tmp_path / "art" / "sheet.png", (8, 8), "red")
    assert len(scanned(drawn, tmp_path, "Art/Sheet.PNG").load(tmp_path).layout.scenery) == 1


def test_a_jpeg_made_for_print_has_its_colours():
    """Red, blue, black and white, reading from the top left."""
    image = decode_image(CMYK.read_bytes())
    found = [[round(c / 255) for c in image.get_at((x, y))[:3]] for y in (4, 28) for x in (4, 28)]
    assert found == [[1, 0, 0], [0, 0, 1], [0, 0, 0], [1, 1, 1]]


@pytest.mark.parametrize("size", ['width="96" height="48"', 'width="1in" height="0.5in"', ""])
def test_an_svg_is_drawn_at_its_size(size):
    text = f'<?xml version="1.0"?><!-- a --><svg {size} viewBox="0 0 96 48">'
    image = decode_image(f'{text}<rect width="48" height="48" fill="red"/></svg>'.encode())
    assert (image.size, image.get_at((9, 9)), image.get_at((60, 9)).a) == (
        (96, 48),
        (255, 0, 0, 255),
        0,
    )


def test_the_parts_of_an_svg_that_are_left_out_are_named(drawn, tmp_path):
    (tmp_path / "a.svg").write_text('<svg width="9" height="9"><text>Sea</text></svg>')
    assert 'not drawn: "text"' in warning(scanned(drawn, tmp_path, "a.svg"), tmp_path)


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_an_image_that_is_cut_off_draws_a_warning(suffix, drawn, tmp_path):
    path = write_image(tmp_path / f"a.{suffix}", (200, 200), "red", "blue", "green", "white")
    path.write_bytes(path.read_bytes()[:-60])
    assert "damaged or cut off" in warning(scanned(drawn, tmp_path, path.name), tmp_path)


@pytest.mark.parametrize("side", [1, 60])
@pytest.mark.parametrize("infinite", [0, 1])
def test_a_repeated_image_lies_all_over(side, infinite, drawn, tmp_path):
    wave = pygame.Surface((side, side))
    wave.fill("red")
    pygame.image.save(wave, tmp_path / "wave.png")
    drawn.set(scanned(drawn, tmp_path, "wave.png", repeatx=1, repeaty=1).root, infinite=infinite)
    picture = paint_terrain(inspect_map(drawn.save(tmp_path)).map, (), (99, 99), (-90, -90), 0.1, 1)
    beside_the_regions = [picture.get_at((x, 6)) for x in range(9, 89)]
    assert all(color.r > 2 * color.b for color in beside_the_regions)
