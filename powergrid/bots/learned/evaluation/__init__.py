"""How every seat is likely to finish, from the start of a round."""

from collections.abc import Sequence

import numpy as np

from powergrid.bots.learned.evaluation.features import features
from powergrid.bots.learned.network import Array, Network, softmax
from powergrid.rules import Table, score

#: What is estimated of a seat: its chance to win, the share of its rivals that it beats, and the
#: cities by which it finishes above the table's mean.
CHANCE, BEATEN, LEAD = range(3)
#: What a bot plays for. The place and the lead decide once the chance no longer moves.
MERIT = np.array([1, 0.15, 0.01])
#: The cities that one unit of the network's third score stands for.
LEAD_UNIT = 2
#: Estimates are rounded to this, so that no machine's last bit can change a move.
_GRAIN = 2.0**-20
#: With so much money left, a tie is counted as half won.
_RICH = 60


def estimates(network: Network, tables: Sequence[Table]) -> Array:
    """By table and seat. The tables are of one game, and each is over or at a round's start."""
    found = np.empty((len(tables), tables[0].players, len(MERIT)))
    going = [at for at, table in enumerate(tables) if not table.over]
    for at, table in enumerate(tables):
        if table.over:
            found[at] = outcome(table)
    if going:
        scores = network.scores(features([tables[at] for at in going]))
        found[going] = np.round(from_scores(scores) / _GRAIN) * _GRAIN
    return found


def outcome(table: Table) -> list[tuple[float, float, float]]:
    """By seat, how a game that is over has ended."""
    result, rivals = score(table), table.players - 1
    winners, places = result.winners, result.places
    sizes = [p + m / (m + _RICH) for p, m in zip(result.powered, result.money, strict=True)]
    mean = sum(sizes) / len(sizes)
    return [
        (
            (seat in winners) / len(winners),
            (rivals + 1 - place - (places.count(place) - 1) / 2) / rivals,
            sizes[seat] - mean,
        )
        for seat, place in enumerate(places)
    ]


def from_scores(scores: Array) -> Array:
    """A seat beats another with a chance that follows from the difference of their scores."""
    rank, lead = scores[..., BEATEN], scores[..., LEAD]
    beats = 0.5 + 0.5 * np.tanh((rank[:, :, None] - rank[:, None]) / 2)
    beaten = (beats.sum(2) - 0.5) / (scores.shape[1] - 1)
    lead = LEAD_UNIT * (lead - lead.mean(1, keepdims=True))
    return np.stack([softmax(scores[..., CHANCE]), beaten, lead], axis=-1)
