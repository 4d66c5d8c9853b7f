from random import Random

import pytest
from msgspec.structs import asdict

from powergrid.history.timeline import Timeline
from powergrid.maps.catalogue import load_map
from powergrid.rules import Offer, Pass, deal, rules_for
from powergrid.rules.blind import UNSEEN, BlindSetup, ImpossibleDraw, Sight
from tests.random_play import random_action


def both(name, edition="classic", players=3, seed=1):
    board = load_map(name).board
    setup = deal(board, rules_for(board, players, edition), seed)
    real = Timeline(setup)
    sights = [Sight.of(real.opening, real.table)]
    deck = sights[0].drawn + (UNSEEN,) * (len(setup.deck) - len(sights[0].drawn))
    blind = BlindSetup(**asdict(setup) | {"deck": deck, "seed": 0}, sights=sights)
    return real, Timeline(blind), sights


@pytest.mark.parametrize(
    ("name", "edition"),
    [
        ("germany", "recharged"),
        *((name, "classic") for name in ("china", "middle-east", "spain-portugal", "russia")),
    ],
)
def test_whoever_is_told_the_cards_drawn_has_the_same_table_all_game_long(name, edition):
    real, blind, sights = both(name, edition)
    rng = Random(1)
    while not real.table.over:
        entry = real.play(random_action(real.table, rng))
        sights.append(Sight.of(entry.events, real.table))
        assert blind.play(entry.action) == entry
        assert blind.table == real.table
    assert real.table.step == 3


@pytest.mark.parametrize("drawn", [(), (13, 20), (4,), (3,), (77,), (UNSEEN,)], ids=str)
def test_a_sale_draws_one_card_and_only_one_that_is_unseen(drawn):
    _real, blind, sights = both("germany", players=2)
    sights += [Sight(), Sight(drawn)]
    blind.play(Offer(3, 3))
    with pytest.raises(ImpossibleDraw):
        blind.play(Pass())
    assert blind.at == 1
