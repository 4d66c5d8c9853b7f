"""Teaches the auction network what a search finds: which offers and which bids pay."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.learned.network import Array, Network, softmax
from powergrid.bots.learned.policy.plants import PLANTS_SEEN, Buyers
from powergrid.bots.learned.policy.pupil import PREMIUM_UNIT, Pupil
from powergrid.bots.search.rollout import buying, making
from powergrid.bots.training.choices import Trier
from powergrid.bots.training.fitting import Fitter, Schedule, all_scores, minibatches
from powergrid.rules import Ask, Bidding, Offer, Pass, Table
from powergrid.rules.phases.auction import must_buy, plants_to_offer, why_barred

#: The Elektro over which a bid goes from plainly right to doubtful.
_BLUR = 3
#: Offers whose merits differ by less than about this are not told apart.
_TEMPERATURE = 0.01


class Lesson(NamedTuple):
    """One buyer before an auction, and what one trial made of some of its options."""

    position: Array
    #: The offers tried, by their place on show and with `PLANTS_SEEN` for passing; their merits.
    places: list[int]
    merits: Array
    #: One plant, by its place; a bid above its price; the merits of buying at that, and of passing.
    plant: int
    premium: int
    duel: Array


class _Stack(NamedTuple):
    positions: Array
    #: By place, NaN if not tried.
    offers: Array
    plant: Array
    premium: Array
    gain: Array


def lessons(table: Table, pupil: Pupil, tried: Trier, rng: Random) -> Iterator[Lesson]:
    on_show = table.offer[:PLANTS_SEEN]
    if not (plants := table.rules.cards.power_plants(on_show)):
        return
    allowed = plants_to_offer(table, table.seat)
    lines = {
        on_show.index(plant): making(Offer(plant, table.minimum_bid(plant)))
        for plant in plants
        if plant in allowed
    }
    if not must_buy(table, table.seat):
        lines[PLANTS_SEEN] = making(Pass())
    usual = pupil.opening(table)
    likeliest = usual.plant if isinstance(usual, Offer) and usual.plant in plants else plants[-1]
    for seat, numbers in zip(table.waiting, Buyers().features(table), strict=True):
        plant = likeliest if rng.random() < 0.6 else rng.choice(plants)
        premium, duel = _try_bid(table, seat, plant, pupil, tried, rng)
        offers = lines if seat == table.seat else {}
        if offers or premium:
            merits = tried(table, [*offers.values()]) if offers else np.empty(0)
            position = np.array(numbers, np.float32)
            yield Lesson(position, [*offers], merits, on_show.index(plant), premium, duel)


def _try_bid(
    table: Table, seat: int, plant: int, pupil: Pupil, tried: Trier, rng: Random
) -> tuple[int, Array]:
    """A premium near the seat's present limit; none if no rival could force it."""
    price = table.minimum_bid(plant)
    usual = max(0.0, pupil.worth(table, seat, plant) - price)
    bid = min(price + 1 + int(abs(rng.gauss(usual, 5 + usual / 3))), table.money[seat])
    bidders = [other for other in table.waiting if not why_barred(table, other, plant)]
    rivals = [other for other in bidders if other != seat and table.money[other] >= bid - 1]
    if bid <= price or not rivals or seat not in bidders:
        return 0, np.zeros(2)
    rivals.sort(key=lambda other: pupil.worth(table, other, plant) + rng.gauss(0, 5))
    bidding = table.copy()
    bidding.ask, bidding.auction = Ask.BID, Bidding(plant, bid - 1, (seat, *rivals))
    return bid - price, tried(bidding, [buying(seat, bid), making(Pass())])


def learn(start: Network, found: Sequence[Lesson], schedule: Schedule) -> Network:
    stack = _stacked(found)
    fitter = Fitter(start, [stack.positions], len(found), schedule)
    for _ in range(schedule.epochs):
        for _, rows in minibatches([len(found)], fitter.rng):
            some = _Stack(*(column[rows] for column in stack))
            fitter.step(some.positions, partial(_slopes, some))
    return fitter.network()


def regrets(network: Network, found: Sequence[Lesson]) -> tuple[float, float]:
    """The merit lost on an offer and on a bid, against a player who knew each trial's luck."""
    stack = _stacked(found)
    scores = all_scores(network, stack.positions)
    rows, offers, merits = _offer_scores(stack, scores)
    chosen = offers[np.arange(len(rows)), merits.argmax(1)]
    wrong = (_room(stack, scores) > 0) != (stack.gain > 0)
    on_bids = np.abs(stack.gain[wrong]).sum() / max(1, np.count_nonzero(stack.premium))
    return float((np.nanmax(offers, 1) - chosen).mean()), float(on_bids)


def _stacked(found: Sequence[Lesson]) -> _Stack:
    positions, places, merits, plants, premiums, duels = zip(*found, strict=True)
    offers = np.full((len(found), PLANTS_SEEN + 1), np.nan, np.float32)
    for row, tried, values in zip(offers, places, merits, strict=True):
        row[tried] = values
    bought, left = np.array(duels, np.float32).T
    return _Stack(np.array(positions), offers, np.array(plants), np.array(premiums), bought - left)


def _slopes(stack: _Stack, scores: Array) -> Array:
    """Each mistake counts by the merit that it loses, so a game already decided teaches little."""
    slopes = np.zeros_like(scores)
    bids = 0.5 + 0.5 * np.tanh(_room(stack, scores) / (2 * _BLUR))
    slopes[np.arange(len(scores)), stack.plant, 0] = (
        np.abs(stack.gain) * (bids - (stack.gain > 0)) * PREMIUM_UNIT / _BLUR
    )
    rows, offers, merits = _offer_scores(stack, scores)
    shares = softmax(merits)
    worths = np.nan_to_num(offers) - _TEMPERATURE * np.log(shares + 1e-9)
    edge = worths - (shares * worths).sum(1, keepdims=True)
    slopes[rows, :, 1] = -4 * (shares * edge)[:, :PLANTS_SEEN]
    return slopes


def _room(stack: _Stack, scores: Array) -> Array:
    """By how many Elektro the network's limit is above each lesson's bid."""
    room: Array = PREMIUM_UNIT * scores[np.arange(len(scores)), stack.plant, 0] - stack.premium
    return room


def _offer_scores(stack: _Stack, scores: Array) -> tuple[Array, Array, Array]:
    """The rows that tried offers, what came of those, and their merits. Passing has none."""
    rows = np.flatnonzero(~np.isnan(stack.offers).all(1))
    offers = stack.offers[rows]
    merits = np.pad(scores[rows, :, 1], ((0, 0), (0, 1)))
    return rows, offers, np.where(np.isnan(offers), -np.inf, merits)
