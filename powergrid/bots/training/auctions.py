"""Teaches the auction network what a search finds: which offers and which bids pay."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from powergrid.bots.heuristic.style import table_kind, tuned_style
from powergrid.bots.search.bidder import PREMIUM_UNIT, best_player
from powergrid.bots.search.inputs import AUCTIONS
from powergrid.bots.search.market_features import PLANTS_SEEN, Buyers
from powergrid.bots.search.network import Array, Network, softmax
from powergrid.bots.search.trials import Judgement, Line, Trials, buying, making
from powergrid.bots.training import selfplay
from powergrid.bots.training.fitting import BATCH, Fitter, Shape, all_scores
from powergrid.rules import Ask, Bidding, Offer, Pass, Table

GAMES_IN_BATCH = 25
SHAPE = Shape(len(AUCTIONS.shared), len(AUCTIONS.own), 64, 48, 32, 2)
_DECAY = 0.1
#: The Elektro over which a bid goes from plainly right to doubtful.
_BLUR = 3
#: Offers whose chances differ by less than about this are not told apart.
_TEMPERATURE = 0.01


class Lessons(NamedTuple):
    """Each row is one buyer before an auction, and what one trial made of some of its options."""

    positions: Array
    #: By plant on show and last for passing, the chance to win after that move; NaN if not tried.
    offers: Array
    #: One plant, by its place on show; a bid above its price; the gain of buying at that bid.
    plant: Array
    premium: Array
    gain: Array


_Lesson = tuple[list[int], list[float], int, int, float]
_TYPES = np.int16, np.float32, np.int16, np.float32, np.float32


def lessons_from(task: selfplay.Task) -> Lessons:
    assert task.networks is not None
    rng, judgement = Random(f"auctions {task.seed}"), Judgement.of(task.networks)
    found: list[_Lesson] = []
    for _ in range(GAMES_IN_BATCH):
        game = selfplay.random_game(task.boards, rng)
        for table in selfplay.play(game, judgement.valuer, rng):
            if table.ask is Ask.AUCTION:
                found += _lessons(table, judgement, rng)
    return Lessons(*map(np.array, zip(*found, strict=True), _TYPES))


def _lessons(table: Table, judgement: Judgement, rng: Random) -> Iterator[_Lesson]:
    offers = _try_offers(table, judgement, rng)
    likeliest = int(np.argmax(np.nan_to_num(offers[: len(table.offer)])))
    for seat, position in zip(table.waiting, Buyers().features(table), strict=True):
        place = likeliest if rng.random() < 0.5 else rng.randrange(len(table.offer))
        premium, gain = _try_bid(table, seat, table.offer[place], judgement, rng)
        if seat == table.seat:
            yield position, offers, place, premium, gain
        elif gain:
            yield position, [np.nan] * len(offers), place, premium, gain


def _try_offers(table: Table, judgement: Judgement, rng: Random) -> list[float]:
    lines = {
        place: making(Offer(plant, table.minimum_bid(plant)))
        for place, plant in enumerate(table.offer)
        if table.minimum_bid(plant) <= table.money[table.seat]
    }
    if table.round > 1:
        lines[PLANTS_SEEN] = making(Pass())
    values = dict(zip(lines, _tried(table, [*lines.values()], judgement, rng), strict=True))
    return [values.get(place, np.nan) for place in range(PLANTS_SEEN + 1)]


def _try_bid(
    table: Table, seat: int, plant: int, judgement: Judgement, rng: Random
) -> tuple[int, float]:
    """A premium near the seat's present limit, and its gain; none if no rival could force it."""
    price = table.minimum_bid(plant)
    player = best_player(judgement.valuer, tuned_style(table_kind(table.rules)), 0, 0)
    usual = max(0.0, player.worth(table, seat, plant) - price)
    premium = 1 + int(abs(rng.gauss(usual, 5 + usual / 3)))
    bid = min(price + premium, table.money[seat])
    rivals = [other for other in table.waiting if other != seat and table.money[other] >= bid - 1]
    if bid <= price or not rivals:
        return 0, 0.0
    rivals.sort(key=lambda other: player.worth(table, other, plant) + rng.gauss(0, 5))
    bidding = table.copy()
    bidding.ask, bidding.auction = Ask.BID, Bidding(plant, bid - 1, (seat, *rivals))
    bought, left = _tried(bidding, [buying(seat, bid), making(Pass())], judgement, rng)
    return bid - price, bought - left


def _tried(table: Table, lines: list[Line], judgement: Judgement, rng: Random) -> list[float]:
    trials = Trials(table, rng, judgement=judgement)
    trials.run([trials.add(line) for line in lines], 0)
    return [values[0] for values in trials.values]


def learn(batches: Sequence[Lessons], epochs: int) -> Iterator[Network]:
    """The network after each pass over the lessons."""
    lessons = Lessons(*map(np.concatenate, zip(*batches, strict=True)))
    starts = range(0, len(lessons.gain), BATCH)
    fitter = Fitter(SHAPE, [lessons.positions], epochs * len(starts), _DECAY)
    for _ in range(epochs):
        order = fitter.rng.permutation(len(lessons.gain))
        for at in starts:
            some = Lessons(*(column[order[at : at + BATCH]] for column in lessons))
            fitter.step(some.positions, partial(_slopes, some))
        yield fitter.network()


def regrets(network: Network, lessons: Lessons) -> tuple[float, float]:
    """The chance lost on an offer and on a bid, against a player who knew each trial's luck."""
    scores = all_scores(network, lessons.positions)
    rows, offers, merits = _offer_scores(lessons, scores)
    chosen = offers[np.arange(len(rows)), merits.argmax(1)]
    wrong = (_room(lessons, scores) > 0) != (lessons.gain > 0)
    bids = np.abs(lessons.gain[lessons.gain != 0])
    return float((np.nanmax(offers, 1) - chosen).mean()), float(
        np.abs(lessons.gain[wrong]).sum() / len(bids)
    )


def _slopes(lessons: Lessons, scores: Array) -> Array:
    """Each mistake counts by the chance that it loses, so a game already decided teaches little."""
    slopes = np.zeros_like(scores)
    bids = 0.5 + 0.5 * np.tanh(_room(lessons, scores) / (2 * _BLUR))
    slopes[np.arange(len(scores)), lessons.plant, 0] = (
        np.abs(lessons.gain) * (bids - (lessons.gain > 0)) * PREMIUM_UNIT / _BLUR
    )
    rows, offers, merits = _offer_scores(lessons, scores)
    shares = softmax(merits)
    worths = np.nan_to_num(offers) - _TEMPERATURE * np.log(shares + 1e-9)
    edge = worths - (shares * worths).sum(1, keepdims=True)
    slopes[rows, :, 1] = -4 * (shares * edge)[:, :PLANTS_SEEN]
    return slopes


def _room(lessons: Lessons, scores: Array) -> Array:
    """By how many Elektro the network's limit is above each lesson's bid."""
    room: Array = PREMIUM_UNIT * scores[np.arange(len(scores)), lessons.plant, 0] - lessons.premium
    return room


def _offer_scores(lessons: Lessons, scores: Array) -> tuple[Array, Array, Array]:
    """The rows that tried offers, what came of those, and their merits. Passing has none."""
    rows = np.flatnonzero(~np.isnan(lessons.offers).all(1))
    offers = lessons.offers[rows]
    merits = np.pad(scores[rows, :, 1], ((0, 0), (0, 1)))
    return rows, offers, np.where(np.isnan(offers), -np.inf, merits)
