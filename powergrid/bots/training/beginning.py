"""Where training begins: with the first release's networks, and with habit for the rest."""

from pathlib import Path

import numpy as np

from powergrid.bots.learned.inputs import INPUTS, Inputs
from powergrid.bots.learned.network import Array, Network, Networks, read

_FOLDER = Path(__file__).parent / "start"
#: First guesses at the scores for place and lead, from that for the chance to win.
_HEADS = np.array([1, 0.7, 0.3])


def first_networks() -> Networks:
    chances, auctions = _inherited("chances"), _inherited("auctions")
    chances = chances._replace(score=chances.score * _HEADS)
    networks = chances, auctions, _habitual(INPUTS["fuel"]), _habitual(INPUTS["cities"])
    return Networks(*(Network(*(w.astype(np.float32) for w in network)) for network in networks))


def _inherited(name: str) -> Network:
    """Inputs are matched by name. A new one counts for nothing at first."""
    network, known = read(_FOLDER / f"{name}.npz")

    def rows(weights: Array, old: tuple[str, ...], new: tuple[str, ...]) -> Array:
        by_name = dict(zip(old, weights, strict=True))
        return np.array([by_name.get(name, 0 * weights[0]) for name in new])

    return network._replace(
        shared=rows(network.shared, known.shared, INPUTS[name].shared),
        own=rows(network.own, known.own, INPUTS[name].own),
    )


def _habitual(inputs: Inputs) -> Network:
    """One unit wide, it scores the option that the rules of thumb would take."""
    one, none, bias = np.ones((1, 1)), np.zeros((1, 1)), np.zeros(1)
    own = np.array([[name == "is_habit"] for name in inputs.own])
    return Network(
        np.zeros((len(inputs.shared), 1)), own, bias, one, none, none, bias, one, bias, one
    )
