"""What the seats to act could do at many tables, and what each option is worth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from powergrid.bots.learned.evaluation import MERIT
from powergrid.bots.learned.evaluation.positions import Positions
from powergrid.bots.learned.network import Array
from powergrid.rules import Action


class Options(NamedTuple):
    """The arrays are by option, those of one table together."""

    #: Its table, and the place in the queue of the seat to act there.
    table: Array
    place: Array
    #: The tokens, cities or plants that it is for.
    amount: Array
    #: By place in the queue.
    estimates: Array
    move: Callable[[int], Action]
    #: The tables, the positions judged, and the one that it leads to; -1 if bidding decides that.
    before: Positions
    after: Positions
    row: Array

    @property
    def merits(self) -> Array:
        merits: Array = self.estimates[np.arange(len(self.place)), self.place] @ MERIT
        return merits

    def best(self, merits: Array) -> Array:
        """By table, the first option with the most."""
        return np.lexsort((-merits, self.table))[np.flatnonzero(np.diff(self.table, prepend=-1))]
