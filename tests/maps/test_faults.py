"""Each fault names the object, its id and the bad value; and all are listed at once."""

from xml.etree.ElementTree import SubElement

import pytest

from powergrid.maps import inspect_map, limits
from powergrid.rules import Fuels, player_counts, rules_for
from tests.maps.drawn import Drawn, texts


def only(findings, *words):
    (text,) = texts(findings)
    assert [word for word in words if word not in text] == [], text
    return findings[0]


def id_of(node):
    return f"id {node.get('id')}"


@pytest.mark.parametrize("name", ["A3", "A"])
def test_no_name(name, drawn, tmp_path):
    drawn[name].set("name", "  ")
    only(drawn.inspect(tmp_path).faults, id_of(drawn[name]), "no name", "Name field")


def test_the_same_name_twice(drawn, tmp_path):
    drawn["B2"].set("name", " a1")
    fault = only(drawn.inspect(tmp_path).faults, '"a1"', id_of(drawn["B2"]), id_of(drawn["A1"]))
    assert fault.at == (200, 300)


def test_a_city_in_no_region(drawn, tmp_path):
    drawn["A"].set("width", "650")
    only(drawn.inspect(tmp_path).faults, '"A7"', id_of(drawn["A7"]), "no region", "Move it")


def test_a_city_in_an_unknown_region(drawn, tmp_path):
    drawn["A"].set("name", "North")
    drawn.give(drawn["A1"], region="Nroth")
    only(drawn.inspect(tmp_path).faults, '"A1"', '"Nroth"', 'Did you mean "North"?')


def test_a_region_that_is_no_area(drawn, tmp_path):
    drawn.add("regions", "Dot", 5, 5, "point")
    only(drawn.inspect(tmp_path).faults, '"Dot"', "not an area")


def test_a_missing_cost(drawn, tmp_path):
    link = drawn.give(drawn["A1", "A2"], cost=None)
    assert only(drawn.inspect(tmp_path).faults, '"A1" - "A2"', id_of(link), "no cost").at == (
        150,
        100,
    )


@pytest.mark.parametrize(
    "cost", [-1, 2.5, "ten", "1,000", "nan", "inf", True, 10_000, "1_0", "{x}"]
)
def test_a_bad_cost(cost, drawn, tmp_path):
    drawn.give(drawn["A1", "A2"], cost=cost)
    only(drawn.inspect(tmp_path).faults, '"A1" - "A2"', f'"{cost}"', "whole number")


@pytest.mark.parametrize(("tip", "loose"), [(149, True), (151, False)])
def test_an_end_must_be_within_a_third_of_the_length(tip, loose, drawn, tmp_path):
    link = drawn.add("links", "", 300, 100, "polyline", f"0,0 0,{tip}")
    drawn.give(link, cost=1)
    report = drawn.inspect(tmp_path)
    if loose:
        assert only(report.faults, '"A3" - ?', id_of(link), "loose end").at == (300, 249)
    else:
        assert report.map.board.links[-1] == ("A3", "B3", 1)


def test_a_link_to_no_city(drawn, tmp_path):
    drawn["A3"].set("name", "Essen")
    drawn.give(drawn.link("A3", "B3"), **{"from": "Esen"})
    drawn.give(drawn.link("A4", "B4"), to=drawn["A"])
    by_name, by_reference = texts(drawn.inspect(tmp_path).faults)
    assert '"Esen"' in by_name and 'Did you mean "Essen"?' in by_name and '"B3"' in by_name
    assert 'object "1", which is no city' in by_reference


def test_a_reference_to_an_id_that_two_cities_have(drawn, tmp_path):
    drawn["C3"].set("id", drawn["B3"].get("id"))
    drawn.give(drawn.link("A3", "B3"), to=drawn["B3"])
    only(drawn.inspect(tmp_path).faults, "several cities")


def test_a_doubled_link(drawn, tmp_path):
    second = drawn.link("A2", "A1", 9)
    only(drawn.inspect(tmp_path).faults, '"A2" - "A1"', id_of(second), id_of(drawn["A1", "A2"]))


def test_a_link_from_a_city_to_itself(drawn, tmp_path):
    drawn.give(drawn.link("A3", "B3"), **{"from": "A3", "to": "A3"})
    only(drawn.inspect(tmp_path).faults, '"A3" - "A3"', "itself")


def test_a_link_that_is_no_line(drawn, tmp_path):
    drawn.give(drawn.add("links", "", 100, 100, width=100, height=200), cost=1)
    only(drawn.inspect(tmp_path).faults, "not a line")


def test_a_city_cut_off(drawn, tmp_path):
    drawn.remove(("A6", "A7"))
    assert only(drawn.inspect(tmp_path).faults, '"A7"', id_of(drawn["A7"]), "cut off").at == (
        700,
        100,
    )


def test_a_region_cut_off(drawn, tmp_path):
    drawn.remove(("B7", "C7"))
    only(drawn.inspect(tmp_path).faults, 'Region "C"', id_of(drawn["C"]), "cut off", '"C4"')


def test_a_map_seats_the_counts_that_can_finish(drawn, tmp_path):
    seats = []
    for n in range(1, 8):
        drawn.remove(f"C{n}", (f"C{n}", f"C{n + 1}") if n < 7 else ("B7", "C7"))
        seats.append(player_counts(drawn.inspect(tmp_path).map.board))
    assert seats == [(3, 4, 5, 6)] * 4 + [(5, 6)] * 2 + [(6,)]
    drawn.remove("A7", ("A6", "A7"))
    only(drawn.inspect(tmp_path).faults, "too few cities", "need 14", "at most 13", "end_cities")


def test_regions_that_are_large_enough_only_apart(drawn, tmp_path):
    drawn.give(drawn.root, regions_in_play=1, end_cities=7)
    for region in "ABC":
        drawn.remove((f"{region}3", f"{region}4"))
    for a, b in ("A7", "B7"), ("B1", "C1"), ("A3", "B4"):
        drawn.link(a, b)
    only(drawn.inspect(tmp_path).faults, "too few linked cities")


def test_overrides_change_the_rules(drawn, tmp_path):
    drawn.give(drawn.root, regions_in_play=2, end_cities="12", end_cities_2p=14.0, step2_cities=5)
    drawn.give(drawn.root, house_prices="8, 12,16", start_oil=0, refill_uranium_3p="0 1 2")
    board = drawn.load(tmp_path).board
    two, three = rules_for(board, 2), rules_for(board, 3)
    assert (two.end_cities, three.end_cities, three.step2_cities, three.regions) == (14, 12, 5, 2)
    assert (three.house_prices, three.start_fuel) == ((8, 12, 16), Fuels(24, 0, 6, 2))
    assert [[step.uranium for step in r.refill] for r in (two, three)] == [[1, 1, 1], [0, 1, 2]]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("end_cities", 0),
        ("end_cities_4p", "many"),
        ("regions_in_play", -2),
        ("house_prices", "10,15"),
        ("start_uranium", 13),
        ("refill_coal", "1,2,x"),
        ("step2_cities", 6.5),
        ("last_uranium_plant", 41),
        ("rules", "deluxe"),
        ("city_width", "nan"),
    ],
)
def test_a_bad_override(name, value, drawn, tmp_path):
    drawn.give(drawn.root, **{name: value})
    only(drawn.inspect(tmp_path).faults, f'"{name}"', f'"{value}"')


@pytest.mark.parametrize("value", ["nan", "inf", "1e300", "east", ""])
def test_a_position_that_is_no_number(value, drawn, tmp_path):
    city = drawn.city("Nowhere", value, 0)
    only(drawn.inspect(tmp_path).faults, '"Nowhere"', id_of(city), f'x is "{value}"')


def test_a_lost_template_is_a_fault_only_on_the_board(drawn, tmp_path):
    drawn.add("cities", "Lost", 0, 0, template="gone.tx")
    drawn.add(drawn.layer("trees"), "Oak", 0, 0, template="gone.tx")
    report = drawn.inspect(tmp_path)
    only(report.faults, '"Lost"', "gone.tx", "no such file")
    only(report.warnings, '"Oak"', "gone.tx")
    assert tmp_path / "gone.tx" in report.files


def test_every_fault_at_once_with_a_draft_to_mark_them_on(drawn, tmp_path):
    drawn["A2"].set("name", "")
    drawn["B2"].set("name", "B1")
    drawn["C"].set("width", "650")
    drawn.give(drawn["A5", "A6"], cost="x")
    drawn.link("C2", "C1")
    drawn.remove(("A6", "A7"))
    drawn.give(drawn.root, start_coal=99)
    report = drawn.inspect(tmp_path)
    assert (len(report.faults), report.map) == (7, None)
    assert len(report.draft.layout.sites) == len(report.draft.board.cities) == 18
    assert len(report.draft.layout.tracks) == len(report.draft.board.links)


@pytest.mark.parametrize(
    ("name", "slip", "meant"),
    [
        ("A1", "lable", "label"),
        ("A", "colour", "color"),
        (("A1", "A2"), "form", "from"),
        (None, "end_citys", "end_cities"),
        (None, "titel", "title"),
    ],
)
def test_a_misspelt_property_is_a_warning(name, slip, meant, drawn, plain, tmp_path):
    drawn.give(drawn[name] if name else drawn.root, **{slip: "n"}, population=5)
    report = drawn.inspect(tmp_path)
    only(report.warnings, f'"{slip}"', f'Did you mean "{meant}"?')
    assert report.map == plain


def test_a_misspelt_class_or_layer_is_a_warning(drawn, tmp_path):
    drawn.add(drawn.layer("misc"), "X", 5, 5, "point", type="citty")
    drawn.add(drawn.layer("City"), "Y", 5, 5, "point")
    drawn.add(drawn.layer("lines"), "Z", 5, 5, "point")
    by_class, by_layer, stray = texts(drawn.inspect(tmp_path).warnings)
    assert '"Z"' in stray and "left out" in stray
    assert '"citty"' in by_class and '"city"' in by_class
    assert '"City"' in by_layer and '"cities"' in by_layer


@pytest.mark.parametrize(("name", "given"), [("A1", {"label": "up"}), ("A", {"color": "reddish"})])
def test_a_bad_look_is_a_warning(name, given, drawn, plain, tmp_path):
    drawn.give(drawn[name], **given)
    report = drawn.inspect(tmp_path)
    only(report.warnings, f'"{name}"', *given.values())
    assert report.map == plain


def test_a_copied_link_that_still_names_its_old_city_is_a_warning(drawn, tmp_path):
    drawn.give(drawn.link("A3", "B3"), to=drawn["C4"])
    only(drawn.inspect(tmp_path).warnings, 'drawn to "B3"', 'names "C4"')


def test_a_region_without_cities_is_scenery(drawn, plain, tmp_path):
    drawn.add("regions", "Waste", 0, 0, width=20, height=20)
    report = drawn.inspect(tmp_path)
    only(report.warnings, '"Waste"', "no cities")
    assert (report.map.board, report.map.layout.scenery[0].style) == (plain.board, "land")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"name,region\n", "not a Tiled file"),
        (b"\x89PNG\r\n\x1a\n\x81\x8d", "not a Tiled file"),
        (b"<html/>", 'no Tiled map, but "html"'),
        (b'{"type": "tileset"}', 'no Tiled map, but "tileset"'),
        (b'{"format": "powergrid-game/1"}', "no Tiled map"),
        (b'<map><objectgroup name="ci', "cut off"),
        (b'{"layers": [', "cut off"),
        (b'{"layers": [7]}', '"layers" is'),
        (b"<map/>", "no cities"),
        (b'<!DOCTYPE map [<!ENTITY a "b">]><map/>', "entities"),
        (b"<map>" + b"<group>" * 40 + b"</group>" * 40 + b"</map>", "nested"),
        (b'{"layers":' + b"[" * 100_000, "nested"),
        (b"<map>" + b"<a/>" * limits.ELEMENTS, "elements"),
        (
            b"<map><objectgroup>" + b"<object/>" * (limits.OBJECTS + 1) + b"</objectgroup></map>",
            "objects",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_map(content, cause, tmp_path):
    (tmp_path / "map.tmx").write_bytes(content)
    only(inspect_map(tmp_path / "map.tmx").faults, cause)


def test_a_file_that_is_too_large_or_is_none(tmp_path):
    with (tmp_path / "big.tmx").open("wb") as file:
        file.truncate((limits.FILE_MEGABYTES << 20) + 1)
    only(inspect_map(tmp_path / "big.tmx").faults, "16 MB")
    only(inspect_map(tmp_path).faults, "folder")
    only(inspect_map(tmp_path / "none.tmx").faults, "no such file")


def test_a_board_that_is_too_large(tmp_path):
    drawn = Drawn()
    for _ in range(limits.CITIES + 1):
        SubElement(drawn.layers["cities"], "object")
    only(drawn.inspect(tmp_path).faults, "2000 cities")


def test_an_outline_with_too_many_points(drawn, tmp_path):
    drawn.add(drawn.layer("land"), "", 0, 0, "polygon", "1,1 " * (limits.POINTS + 50))
    only(drawn.inspect(tmp_path).faults, "200000 points")
