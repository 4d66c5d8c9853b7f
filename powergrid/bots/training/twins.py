"""Pairs of positions that differ only in that one seat has more money or a better plant."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic.plants import is_worse
from powergrid.bots.learned.evaluation import CHANCE, from_scores, inputs, softmax
from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.evaluation.positions import place_of
from powergrid.bots.learned.network import Array, Inputs, Network
from powergrid.rules import Table
from powergrid.rules.cards import Cards

#: The favoured seat's scores must be so much higher in the twin.
_STEP_UP = 0.01


class Twins(NamedTuple):
    #: Each position, and next to it its twin.
    inputs: Inputs
    #: By pair, the place in the queue of the seat that is better off.
    favoured: Array

    def some(self, pairs: Array) -> "Twins":
        rows = (2 * pairs[:, None] + (0, 1)).ravel()
        return Twins(self.inputs.rows(rows), self.favoured[pairs])

    def rises(self, network: Network) -> Array:
        """By pair, how much more chance the network gives the favoured seat in the twin."""
        chances = from_scores(network.weights.scores(self.inputs))[..., CHANCE]
        change: Array = chances[:, 1::2] - chances[:, 0::2]
        return change[self.favoured, np.arange(len(self.favoured))]


def twins_of(tables: Sequence[Table], network: Network, rng: Random, sifted: int = 1) -> Twins:
    """As many as there are tables: of `sifted` for each, those that the network judges worst."""
    many = [*tables] * sifted
    seats = [rng.randrange(table.players) for table in many]
    pairs = [(t, _better_off(t, seat, rng)) for t, seat in zip(many, seats, strict=True)]
    found = inputs(network, surveyed([table for pair in pairs for table in pair]))
    twins = Twins(
        Inputs(*map(np.ascontiguousarray, found)), np.array([*map(place_of, many, seats)])
    )
    return twins.some(np.sort(twins.rises(network).argsort()[: len(tables)]))


def slopes(favoured: Array, scores: Array) -> Array:
    """Of a penalty for each score by which a twin is not judged better."""
    (before, down), (after, up) = (_edge(scores[:, n::2], favoured) for n in (0, 1))
    wrong, found = after - before < _STEP_UP, np.empty_like(scores)
    found[:, 0::2], found[:, 1::2] = wrong * down, wrong * -up
    return found


def _edge(scores: Array, places: Array) -> tuple[Array, Array]:
    """By how much a seat's scores are above its rivals', and how that rises with each score."""
    own = np.eye(len(scores), dtype=scores.dtype)[:, places]
    rivals = np.where(own, -np.inf, scores[..., CHANCE])
    slope = (own - (1 - own) / (len(scores) - 1))[..., None].repeat(3, -1)
    slope[..., CHANCE] = own - softmax(rivals)
    edge = (slope * scores).sum(0)
    edge[:, CHANCE] = (own * scores[..., CHANCE]).sum(0) - np.logaddexp.reduce(rivals)
    return edge, slope


def _better_off(table: Table, seat: int, rng: Random) -> Table:
    twin, cards, owned = table.copy(), table.rules.cards, table.plants[seat]
    away = [*table.unseen, *table.gone, *table.under]
    spare = rng.sample(away, min(len(away), 12))
    swaps = [
        (old, new)
        for old in cards.power_plants(owned)
        for new in spare
        if is_worse(cards[old], cards[new])
    ]
    if swaps and rng.random() < 0.75:
        # The smallest improvements are the easiest to get wrong.
        old, new = min(rng.choices(swaps, k=3), key=lambda swap: _gap(cards, *swap))
        twin.plants[seat] = tuple(sorted({*owned, new} - {old}))
    else:
        twin.money[seat] += 1 + int(rng.expovariate(0.1))
    return twin


def _gap(cards: Cards, old: int, new: int) -> int:
    return 2 * (cards[new].powers - cards[old].powers) + cards[old].burns - cards[new].burns
