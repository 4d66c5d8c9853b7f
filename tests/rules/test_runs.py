"""The quick tables of what plants can run agree with the plain answers."""

from random import Random

from powergrid.rules import PLANTS, Fuels
from powergrid.rules.cards import PRINTED_CARDS as CARDS


def test_runs_and_most_power_agree_with_selections_and_can_run():
    rng = Random(0)
    for _ in range(500):
        plants = tuple(sorted(rng.sample(sorted(PLANTS), rng.randrange(5))))
        fuel, choices = Fuels(*(rng.randrange(5) for _ in range(4))), CARDS.selections[plants]
        assert sorted(CARDS.runs[plants]) == sorted((run, *CARDS.needs[run]) for run in choices)
        powers = [CARDS.needs[run].powers for run in choices if CARDS.can_run(run, fuel)]
        assert CARDS.most_power(plants, fuel) == max(powers)
