"""Whatever Tiled saves loads to the same board, with everything where Tiled shows it."""

import json
from xml.etree.ElementTree import Element, SubElement, fromstring

import pytest

from powergrid.maps import inspect_map
from powergrid.maps.layout import Caption, SceneryShape
from powergrid.rules import Link
from tests.maps.drawn import needs_tiled, saved_by_tiled, texts


def test_the_small_map_is_what_was_drawn(plain):
    assert plain.board.title == "map"
    assert plain.board.regions == ("A", "B", "C")
    assert dict(plain.board.cities) == {f"{r}{n}": r for r in "ABC" for n in range(1, 8)}
    assert plain.board.links[1] == Link("A2", "A3", 2)
    assert plain.board.links[-1] == Link("B7", "C7", 0)
    assert plain.layout.sites["B2"].at == (200, 300)
    assert plain.layout.tracks[1].badge == (250, 100)


def by_attribute(attribute):
    def change(drawn, folder):
        for role, layer in zip(("Region", " link", "CITY "), drawn.layers.values(), strict=True):
            layer.set("name", "Object Layer")
            for node in layer:
                node.set(attribute, role)

    return change


def class_in_another_layer(drawn, folder):
    drawn.layers["links"].append(drawn.set(drawn["C7"], type="city"))
    drawn.layers["cities"].remove(drawn["C7"])
    drawn.root[:] = [drawn.layers[name] for name in ("regions", "cities", "links")]


def layer_names_in_any_case(drawn, folder):
    for name, layer in drawn.layers.items():
        layer.set("name", f" {name.upper()} ")


def unknown_class_in_a_layer(drawn, folder):
    drawn["A1"].set("type", "capital")


def offsets_in_groups(drawn, folder):
    outer = drawn.layer("outer", "group", offsetx=10.5, offsety=-7)
    inner = drawn.set(SubElement(outer, "group"), name="inner", offsetx=20, offsety=0.25)
    cities = drawn.set(drawn.layers["cities"], offsetx=0.5)
    drawn.root.remove(cities)
    inner.append(cities)
    for city in cities:
        drawn.set(city, x=float(city.get("x")) - 31, y=float(city.get("y")) + 6.75)


def named_group(drawn, folder):
    drawn.root.remove(drawn.layers["cities"])
    drawn.layer("Cities", "group").append(drawn.set(drawn.layers["cities"], name="north"))


def hidden_board(drawn, folder):
    for node in (*drawn.layers.values(), drawn["A1"]):
        node.set("visible", "0")


def awkward_properties(drawn, folder):
    drawn.give(drawn.root, version="second", height=3)
    drawn.give(drawn["A1"], name="other", x="far", type="link", id="none", points=1)
    for node in drawn.root, drawn["A1"]:
        node.find("properties").extend(
            fromstring(xml)
            for xml in (
                '<property name="stats" type="class" propertytype="Stats">'
                '<properties><property name="region" value="C"/></properties></property>',
                '<property name="tags" type="list"><item value="a"/></property>',
                '<property name="note">two\nlines</property>',
            )
        )


def defaults_of_the_project(drawn, folder):
    drawn.give(drawn["A1"], label="auto", region="")
    drawn.give(drawn["A"], color="")
    drawn.give(drawn["A1", "A2"], **{"from": Element("object", id="0")})


def costs_as_text_and_float(drawn, folder):
    drawn.give(drawn["A1", "A2"], cost=" 1 ")
    drawn.give(drawn["A2", "A3"], cost=2.0)
    drawn.give(drawn["A3", "A4"], cost="3.0")
    drawn.give(drawn["A4", "A5"], cost=None, **{" Cost": 4})


def links_by_reference_and_name(drawn, folder):
    for pair in ("A1", "A2"), ("A2", "A3"):
        drawn.set(drawn[pair], x=400, y=200)
    drawn.give(drawn["A1", "A2"], **{"from": drawn["A1"], "to": drawn["A2"]})
    drawn.give(drawn["A2", "A3"], **{"From": " a2", "to": "A3 "})
    drawn.give(drawn["A3", "A4"], **{"from": "A3"})
    drawn["A4", "A5"].remove(drawn["A4", "A5"].find("polyline"))
    drawn.give(drawn["A4", "A5"], **{"from": "A4", "to": int(drawn["A5"].get("id"))})


def link_that_stops_short(drawn, folder):
    drawn.set(drawn["A1", "A2"], x=115).find("polyline").set("points", "0,5 70,-5")


def rotated_link(drawn, folder):
    drawn.set(drawn["A1", "B1"], rotation=90).find("polyline").set("points", "0,0 200,0")


def cities_of_other_shapes(drawn, folder):
    for name, shape, attributes in (
        ("A1", None, {"x": 90, "y": 80, "width": 20, "height": 40}),
        ("A2", "ellipse", {"x": 190, "y": 90, "width": 20, "height": 20}),
        ("A3", None, {"x": 320, "y": 90, "width": 20, "height": 40, "rotation": 90}),
        ("A4", "capsule", {"x": 380, "y": 90, "width": 40, "height": 20}),
        ("A5", None, {}),
    ):
        drawn.set(drawn[name], **attributes)[:] = [Element(shape)] if shape else []
    drawn["A6"][:] = [Element("polygon", points="-9,0 0,-9 9,0 0,9")]


def cities_from_a_template(drawn, folder):
    (folder / "parts").mkdir()
    (folder / "parts" / "town.tx").write_text(
        '<template><object name="A1" type="city" width="20" height="20"><properties>'
        '<property name="region" value="A"/></properties><ellipse/></object></template>'
    )
    drawn.layers["cities"].set("name", "things")
    for city in drawn.layers["cities"]:
        city.set("type", "city")
    drawn["A1"].attrib = {"id": drawn["A1"].get("id"), "x": "90", "y": "90"}
    drawn.set(drawn["A1"], template="parts/town.tx")[:] = []
    drawn.set(drawn["B1"], template="parts/town.tx", x=90, y=290)[:] = []
    drawn.give(drawn["B1"], region="b")


def link_from_a_json_template(drawn, folder):
    line = {"polyline": [{"x": 0, "y": 0}, {"x": 100, "y": 0}]}
    line["properties"] = [{"name": "cost", "type": "int", "value": 1}]
    (folder / "link.tj").write_text(json.dumps({"type": "template", "object": line}))
    drawn.set(drawn["A1", "A2"], template="link.tj")[:] = []


def empty_picture_layers(drawn, folder):
    drawn.layer("scan", "imagelayer")
    SubElement(
        drawn.layer("Tile Layer 1", "layer", width=2, height=1), "data", encoding="csv"
    ).text = "0,0"


def tileset_with_collision_shapes(drawn, folder):
    drawn.insert(
        '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8"><tile id="0">'
        '<objectgroup name="cities"><object id="1" type="city" name="Ghost" x="1" y="1"/>'
        "</objectgroup></tile></tileset>"
    )


def duplicate_ids_that_nothing_refers_to(drawn, folder):
    drawn["A2"].set("id", drawn["A1"].get("id"))


FORMS = {"type": by_attribute("type"), "class": by_attribute("class")} | {
    form.__name__: form
    for form in (
        class_in_another_layer,
        layer_names_in_any_case,
        unknown_class_in_a_layer,
        offsets_in_groups,
        named_group,
        hidden_board,
        awkward_properties,
        defaults_of_the_project,
        costs_as_text_and_float,
        links_by_reference_and_name,
        link_that_stops_short,
        rotated_link,
        cities_of_other_shapes,
        cities_from_a_template,
        link_from_a_json_template,
        empty_picture_layers,
        tileset_with_collision_shapes,
        duplicate_ids_that_nothing_refers_to,
    )
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_is_the_same_map(form, drawn, plain, tmp_path):
    FORMS[form](drawn, tmp_path)
    assert drawn.load(tmp_path) == plain


@needs_tiled
@pytest.mark.parametrize("form", [form for form in FORMS if form != "class"])  # 1.8 drops class=
def test_every_form_is_the_same_map_once_tiled_has_made_it_json(form, drawn, plain, tmp_path):
    FORMS[form](drawn, tmp_path)
    again = inspect_map(saved_by_tiled(drawn.save(tmp_path), tmp_path, "json")).playable()
    assert (again.board.cities, again.board.links) == (plain.board.cities, plain.board.links)
    assert again.layout == plain.layout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_a_map_as_a_text_editor_saves_it(encoding, drawn, tmp_path):
    drawn["A1"].set("name", "Köln")
    clean, path = drawn.load(tmp_path), drawn.save(tmp_path)
    path.write_bytes((path.read_text("utf-8").replace("><", ">\r\n<") + "\r\n").encode(encoding))
    assert inspect_map(path).map == clean


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8"])
def test_a_map_is_read_as_it_declares_unless_it_is_utf_8(encoding, drawn, tmp_path):
    drawn["A1"].set("name", "Łódź")
    clean, path = drawn.load(tmp_path), drawn.save(tmp_path)
    path.write_bytes(path.read_text("utf-8").replace("UTF-8", "ISO-8859-2").encode(encoding))
    assert inspect_map(path).map == clean


@pytest.mark.parametrize(
    ("encoding", "name"), [("Shift_JIS", "東京"), ("GBK", "北京"), ("EUC-KR", "서울")]
)
def test_a_map_may_declare_a_multi_byte_encoding(encoding, name, drawn, tmp_path):
    drawn["A1"].set("name", name)
    path = drawn.save(tmp_path)
    path.write_bytes(path.read_text("utf-8").replace("UTF-8", encoding).encode(encoding))
    assert name in dict(inspect_map(path).map.board.cities)


def test_a_bent_link_keeps_its_bends_whichever_way_it_was_drawn(drawn, tmp_path):
    drawn["A1", "A2"].find("polyline").set("points", "0,0 20,-60 80,-60 100,0")
    track = drawn.load(tmp_path).layout.tracks[0]
    assert track.points == ((100, 100), (120, 40), (180, 40), (200, 100))
    assert track.badge == (150, 40)
    drawn.give(drawn["A1", "A2"], **{"from": "A2", "to": "A1"})
    assert drawn.load(tmp_path).layout.tracks[0].points == track.points[::-1]


def test_a_link_with_references_follows_its_city(drawn, tmp_path):
    drawn.give(drawn["A6", "A7"], **{"from": drawn["A6"], "to": drawn["A7"]})
    drawn.set(drawn["A7"], x=750, y=30)
    assert drawn.load(tmp_path).layout.tracks[5].points == ((600, 100), (750, 30))


def test_shapes_with_one_name_are_one_region(drawn, plain, tmp_path):
    drawn["A"].set("width", "350")
    drawn.add("regions", " a ", 350, 0, "polygon", "0,0 450,0 450,200 0,200")
    map = drawn.load(tmp_path)
    assert map.board == plain.board
    assert len(map.layout.regions["A"].outlines) == 2


def test_a_city_is_in_the_smallest_region_around_it_or_the_one_it_names(drawn, tmp_path):
    drawn.add("regions", "Enclave", 60, 60, "ellipse", width=180, height=80)
    drawn.give(drawn["A7"], region=drawn["B"])
    drawn.give(drawn.root, regions_in_play=4)
    homes = dict(drawn.load(tmp_path).board.cities)
    assert [homes[name] for name in ("A1", "A2", "A3", "A7")] == ["Enclave", "Enclave", "A", "B"]


def test_the_corners_of_an_ellipse_are_not_in_it(drawn, tmp_path):
    SubElement(drawn["A"], "ellipse")
    drawn.city("Corner", 30, 20)
    drawn.link("Corner", "A1")
    (fault,) = texts(drawn.inspect(tmp_path).faults)
    assert '"Corner"' in fault and "no region" in fault


def test_a_city_on_the_outline_is_in_the_region(drawn, tmp_path):
    drawn.city("Corner", 800, 600)
    drawn.link("Corner", "C7")
    assert dict(drawn.load(tmp_path).board.cities)["Corner"] == "C"


def test_regions_may_be_named_by_their_cities_alone(drawn, plain, tmp_path):
    drawn.remove("A", "B", "C")
    for name, region in plain.board.cities:
        drawn.give(drawn[name], region=region)
    map = drawn.load(tmp_path)
    assert map.board == plain.board
    assert len(map.layout.regions["A"].outlines) == 7


def test_an_isometric_map_is_laid_out_as_tiled_shows_it(drawn, plain, tmp_path):
    drawn.set(drawn.root, orientation="isometric", tilewidth=20)
    report = drawn.inspect(tmp_path)
    assert report.map.board == plain.board
    x, y = report.map.layout.sites["B1"].at
    assert (x + report.corner[0], y + report.corner[1]) == (600 + 100 - 300, (100 + 300) / 2)


def test_scenery_keeps_its_order_and_what_is_hidden_is_left_out(drawn, tmp_path):
    drawn.insert('<objectgroup name="x"><object type="land" width="9" height="9"/></objectgroup>')
    hidden = SubElement(drawn.layer("hidden", "group", visible=0), "objectgroup")
    drawn.add(hidden, "", 0, 0, width=5, height=5)
    notes = drawn.layer("notes", color="#ff8000", opacity=0.5)
    drawn.add(notes, "", 0, 0, width=5, height=5, visible=0)
    drawn.add(notes, "", 10, 10, "polyline", "0,0 5,5")
    drawn.add("regions", "", 0, 0, width=5, height=5, type="Water")
    drawn.add("cities", "", 30, 40, "text", width=80, height=20, rotation=30)[0].text = "Sea"
    land, water, line, text = drawn.load(tmp_path).layout.scenery
    assert (land.style, land.above, water.style, water.above) == ("land", False, "water", True)
    points = ((10, 10), (15, 15))
    assert line == SceneryShape(
        style="plain", points=points, closed=False, color="#FF8000", opacity=0.5, above=True
    )
    assert text == Caption(text="Sea", at=(30, 40), box=(80, 20), rotation=30, above=True)
