"""How every seat is likely to finish, from any moment of the game."""

from collections.abc import Sequence

import numpy as np

from powergrid.bots.learned.evaluation.expansion import surveyed
from powergrid.bots.learned.evaluation.features import features
from powergrid.bots.learned.evaluation.positions import Positions
from powergrid.bots.learned.network import Array, Inputs, Network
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
    """By table and seat. The tables are of one game, and in none is a plant being sold."""
    found = np.empty((len(tables), tables[0].players, len(MERIT)))
    going = [at for at, table in enumerate(tables) if not table.over]
    for at, table in enumerate(tables):
        if table.over:
            found[at] = outcome(table)
    if going:
        positions = surveyed([tables[at] for at in going])
        found[going] = positions.by_seat(judge(network, positions))
    return found


def judge(network: Network, at: Positions) -> Array:
    """The estimates by position and place in the queue."""
    found = from_scores(network.weights.scores(inputs(network, at))).swapaxes(0, 1)
    rounded: Array = np.rint(found / _GRAIN) * _GRAIN
    return rounded


def inputs(network: Network, at: Positions) -> Inputs:
    """The network asks for its inputs by name."""
    shared, own = features(at)
    return Inputs(
        np.array([shared[name] for name in network.shared], np.float32).T,
        np.array([own[name] for name in network.own], np.float32).transpose(1, 2, 0),
    )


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
    """By seat and position. The chance to beat a rival follows from the difference in scores."""
    win, rank, lead = np.moveaxis(scores, -1, 0).copy()
    beaten = 0.5 + np.tanh((rank[:, None] - rank) / 2).sum(1) / (2 * len(rank) - 2)
    return np.stack([softmax(win), beaten, LEAD_UNIT * (lead - lead.mean(0))], axis=-1)


def softmax(scores: Array) -> Array:
    """Along the first axis."""
    odds = np.exp(scores - scores.max(0))
    shares: Array = odds / odds.sum(0)
    return shares
