import pytest

from powergrid.user.own_maps import keep


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Chile & Peru", "chile-peru"),
        ("St. John's", "st-john-s"),
        ("São Paulo", "são-paulo"),
        ("../?", "map"),
        ("Germany", "germany-2"),
    ],
)
def test_a_map_is_named_after_its_title(title, name, home):
    assert keep("<map/>", title).path == home / "maps" / name / f"{name}.tmx"


def test_no_map_is_replaced():
    first, second = keep("<map>1</map>", "Texas"), keep("<map>2</map>", "Texas")
    assert (first.path.stem, second.path.stem) == ("texas", "texas-2")
    assert first.path.read_text() == "<map>1</map>"
