import json

import pytest
from msgspec.structs import replace

from powergrid import folders
from powergrid.maps import inspect_map
from powergrid.maps.repricing import copy_with_costs, with_costs

STARTER = (folders.BUNDLED_MAPS / "templates" / "starter.tmx").read_text(encoding="utf-8")


def dearer(source, path):
    """A copy in which the first link costs 777."""
    board = inspect_map(source).map.board
    links = (board.links[0]._replace(cost=777), *board.links[1:])
    return board.links[0].cost, copy_with_costs(source, replace(board, links=links), path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_only_the_cost_changes(encoding, tmp_path):
    text = STARTER.replace("\n", "\r\n").replace("</map>", "<!-- Grüße --></map>")
    (tmp_path / "a.tmx").write_bytes(text.encode(encoding))
    old, copy = dearer(tmp_path / "a.tmx", tmp_path / "b.tmx")
    cost = 'name="cost" type="int" value="{}"'.format
    assert copy.read_bytes() == text.replace(cost(old), cost(777), 1).encode(encoding)


def test_a_copy_in_another_folder_finds_its_templates(tmp_path):
    (tmp_path / "l&k.tx").write_text('<template><object type="link"/></template>')
    text = STARTER.replace("<object ", '<object template="l&amp;k.tx" ', 1)
    (tmp_path / "a.tmx").write_text(text, encoding="utf-8")
    _, copy = dearer(tmp_path / "a.tmx", tmp_path / "out" / "b.tmx")
    assert 'template="../l&amp;k.tx"' in copy.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "<object id='4'><properties><property value='7.0' name=' Cost'/></properties></object>",
            "<object id='4'><properties><property value='9' name=' Cost'/></properties></object>",
        ),
        (
            '<object id="4" template="link.tx"/><object id="44"/>',
            '<object id="4" template="link.tx"><properties><property name="cost" type="int" '
            'value="9"/></properties></object><object id="44"/>',
        ),
        (
            '{"id":4,"x":0, "name":"}", "properties":[{"value": 7 ,"name":"cost"}]}',
            '{"id":4,"x":0, "name":"}", "properties":[{"value": 9 ,"name":"cost"}]}',
        ),
    ],
)
def test_a_cost_is_changed_however_it_was_given(before, after):
    assert with_costs(before, {4: 9}) == after


def test_in_json_a_layer_with_the_links_id_is_left_alone():
    layer = {"id": 4, "x": 0, "type": "objectgroup", "objects": [{"id": 4, "x": 1}]}
    changed = json.loads(with_costs(json.dumps(layer), {4: 9}))
    cost = {"name": "cost", "type": "int", "value": 9}
    assert changed == layer | {"objects": [{"id": 4, "x": 1, "properties": [cost]}]}
