"""Run with: pytest -s tests/benchmarks/test_deal.py"""

from time import process_time

import pytest

from powergrid.rules import IllegalSetup, deal, rules_for
from tests.rules.test_regions import patchwork


@pytest.mark.parametrize(
    ("regions", "in_play", "linked"),
    [
        (6, 5, True),
        (200, 100, True),
        (500, 5, True),
        (500, 250, True),
        (500, 500, True),
        (500, 250, False),
    ],
)
def test_the_deal(regions, in_play, linked):
    board = patchwork(regions, in_play, linked)
    board.islands()  # the import of networkx is no part of it
    began = process_time()
    try:
        dealt = len(deal(board, rules_for(board, 4), 0).regions)
    except IllegalSetup:
        dealt = 0
    print(f"\n{in_play} of {regions} regions: {dealt} dealt in {process_time() - began:.2f} s")
    assert dealt == in_play * linked
