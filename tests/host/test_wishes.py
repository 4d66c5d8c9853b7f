import pytest

from powergrid.host.wishes import Wish, draw


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Spain + Portugl", "Spain + Portugal"),
        ("Spain, Portugal", "Spain + Portugal"),
        ("Spain and Portugal", "Spain + Portugal"),
        ("Lyon, Texas", "Lyon, Auvergne-Rhône-Alpes, FR"),
    ],
)
def test_an_unknown_place_offers_what_was_likely_meant(typed, meant):
    answer = draw(Wish(typed))
    assert answer.made is None
    assert meant in [offer.place for offer in answer.offers]


def test_namesakes_are_offered_also_where_the_largest_gives_no_board():
    answer = draw(Wish("Portland", radius=5))
    assert "too few towns" in str(answer.notes[0])
    places = [offer.place for offer in answer.offers]
    assert "Portland, Maine, US" in places and "Portland, Oregon, US" not in places


@pytest.mark.parametrize("typed", ["+", ",", "{0}", "x" * 400])
def test_what_is_no_place_is_answered_with_a_reason(typed):
    answer = draw(Wish(typed))
    assert answer.made is None and "The atlas has no" in str(answer.notes[0])
