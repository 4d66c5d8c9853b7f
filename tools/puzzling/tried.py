"""Choices of a plant in the middle of a game, of which one leads all others widely in trials.

The learner is the last to choose, so that there is no bidding, and every choice is tried.
"""

from random import Random
from statistics import fmean

from powergrid.bots.search.rollout import making
from powergrid.bots.search.trials import Trials
from powergrid.learning.motifs import Motif
from powergrid.rules import Action, Ask, Offer, Pass, Table
from powergrid.rules.phases.auction import plants_to_offer
from tools.puzzling.exact import Solution

#: Rounds that a trial lasts, trials, and the lead in the chance to win that must then show.
_HEATS = ((1, 2, 0.06), (1, 10, 0.10), (2, 24, 0.11))
_PROOF = 2, 80, 0.08
_ERRORS = 3


def is_promising(table: Table) -> bool:
    if table.ask is not Ask.AUCTION or len(table.waiting) > 1 or table.round < 3:
        return False
    early = table.most_cities <= table.rules.end_cities - 4
    return early and len(plants_to_offer(table, table.seat)) >= 3


def survives_heats(table: Table) -> bool:
    return all(_leader(table, "heat", *heat, errors=0) for heat in _HEATS)


def solve(table: Table) -> Solution | None:
    """By trials that had no part in finding the position."""
    return _leader(table, "proof", *_PROOF, errors=_ERRORS)


def _leader(
    table: Table, luck: str, rounds: int, count: int, lead: float, errors: float
) -> Solution | None:
    """The move that leads by so much, unless it is simply the one most powerful plant."""
    plants, cards = plants_to_offer(table, table.seat), table.rules.cards
    moves: list[Action] = [Pass(), *(Offer(plant, table.minimum_bid(plant)) for plant in plants)]
    trials = Trials(table, Random(f"{luck} {count}"), rounds=rounds)
    lines = [trials.add(making(move)) for move in moves]
    trials.run(lines, count)
    chances = [fmean(seats[table.seat] for seats in line) for line in trials.outcomes]
    best, second, *_ = sorted(lines, key=lambda line: -chances[line])
    gains = [trials.gain(best, line) for line in lines if line != best]
    if chances[best] - chances[second] < lead or any(g.mean < errors * g.error for g in gains):
        return None
    powers = [0, *(cards[plant].powers for plant in plants)]
    if powers[best] > max(powers[:best] + powers[best + 1 :]):
        return None
    first, then = (round(100 * chances[line]) for line in (best, second))
    numbers = [0, *plants]
    motif = Motif("choice", plant=numbers[best], other=numbers[second], chances=(first, then))
    return Solution((moves[best],), (motif,))
