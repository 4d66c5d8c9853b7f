"""Each published board deals as its rules say, over many seeds."""

import pytest

from powergrid.maps.catalogue import list_maps
from powergrid.rules import STEP_3_CARD, deal, player_counts, rules_for
from tests.rules.positions import bundled

ALL = {*range(3, 41), 42, 44, 46, 50}
#: By players from two: the plants removed unseen under classic; low and high under Recharged.
UNSEEN = (8, 8, 4, 0, 0)
UNSEEN_LOW, UNSEEN_HIGH = (1, 2, 1, 0, 0), (5, 6, 3, 0, 0)
WITHOUT = {
    "france": {13},
    "south-africa": {7},
    "russia": {6, 14},
    "australia": {17},
    "india": {11},
    "spain-portugal": {18, 22, 27},
}
KEPT = {"brazil": {6, 14, 19, 24, 30, 38}, "quebec": {13, 18, 22, 27, 33, 37, 44, 50}}
ON_TOP = {"france": (11,), "brazil": (13, 14), "quebec": (13, 18, 22)}
IN_MARKET = {"france": {11}, "brazil": {6, 14}}
OWN_DEAL = ("china", "bremen", "russia")
USUAL = [entry.name for entry in list_maps() if entry.bundled and entry.name not in OWN_DEAL]


def deals(name, edition):
    """Players, market, the pile without its Step 3 card, and that card's place from below."""
    board = bundled(name).board
    for players in player_counts(board, edition):
        for seed in range(12):
            setup = deal(board, rules_for(board, players, edition), seed)
            pile = tuple(card for card in setup.deck if card != STEP_3_CARD)
            assert len({*setup.market, *pile}) == len(setup.market) + len(pile)
            yield players, set(setup.market), pile, setup.deck[::-1].index(STEP_3_CARD)


def low(plants):
    return sum(plant <= 15 for plant in plants)


@pytest.mark.parametrize("name", USUAL)
def test_the_classic_deal(name):
    plants, top = ALL - WITHOUT.get(name, set()), ON_TOP.get(name, (13,))
    for players, market, pile, beneath in deals(name, "classic"):
        removed = plants - market - set(pile)
        assert market == set(sorted(plants)[:8]) and set(pile) <= plants
        assert (pile[: len(top)], len(removed)) == (top, UNSEEN[players - 2])
        assert not removed & KEPT.get(name, set())
        assert beneath == (2 if name == "uk-ireland" else 0)


@pytest.mark.parametrize("name", USUAL)
def test_the_recharged_deal(name):
    plants = ALL - WITHOUT.get(name, set())
    unseen_low = (1, 1, 0, 0, 0) if name == "france" else UNSEEN_LOW
    for players, market, pile, _ in deals(name, "recharged"):
        removed = plants - market - set(pile)
        assert low(market) == 8 and pile[0] <= 15 and {*market, *pile} <= plants
        assert (low(removed), len(removed) - low(removed)) == (
            unseen_low[players - 2],
            UNSEEN_HIGH[players - 2],
        )
        assert market >= IN_MARKET.get(name, set()) and not removed & KEPT.get(name, set())
        assert name != "quebec" or pile[1:3] == (18, 22)


@pytest.mark.parametrize("edition", ["classic", "recharged"])
def test_bremen_leaves_its_largest_plants_out_and_removes_none_unseen(edition):
    for players, market, pile, _ in deals("bremen", edition):
        out = {11, 17, 23, 28, 34, 36, 38, 39, 46} | ({31, 50} if players <= 4 else set())
        assert {*market, *pile} == ALL - out


def test_russia_under_classic_has_10_and_11_among_the_five_under_13():
    places = set()
    for players, market, pile, _ in deals("russia", "classic"):
        assert (market, pile[0]) == ({3, 4, 5, 7, 8, 9}, 13)
        assert len(pile) == 42 - 2 - 6 - UNSEEN[players - 2]
        places |= {pile.index(10), pile.index(11)}
    assert places == {1, 2, 3, 4, 5}


def test_russia_under_recharged_has_all_low_plants_first():
    for players, market, pile, _ in deals("russia", "recharged"):
        assert (len(market), low(market), low(pile[:5])) == (6, 6, 5)
        assert len(pile) == 5 + 29 - (6, 8, 4, 0, 0)[players - 2]


@pytest.mark.parametrize("edition", ["classic", "recharged"])
def test_china_deals_in_rising_order_and_shuffles_the_step_3_card_with_four_plants(edition):
    places = set()
    for players, market, pile, beneath in deals("china", edition):
        out = {3, 4, 33} | ({11, 18, 24, 46} if players <= 4 else set())
        plants = sorted(ALL - out - ({9, 16, 20, 30} if players <= 3 else set()))
        cards, rising = [*sorted(market), *pile], sum(plant <= 30 for plant in plants)
        assert len(market) == (3 if (players, edition) == (2, "recharged") else players)
        assert cards[:rising] == plants[:rising] and sorted(cards) == plants
        assert set(cards[rising : rising + 4]) == {31, 32, 34, 35}
        places.add(len(cards) - beneath - rising)
    assert places == {0, 1, 2, 3, 4}
