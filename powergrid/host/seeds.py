"""A seed as friends pass it on: `4711`, or `4711-1-2-5` with regions other than the seed's own."""

import re
import secrets
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from powergrid.message import BadInput
from powergrid.rules import Board, Rules, deal

LONGEST = 2000
#: Nine digits or so, which can be read out.
_BITS = 30
#: As many as eighteen digits hold.
_MOST_BITS = 59
_SPELT = re.compile(r"(-?[0-9]{1,18})((?:-[0-9]{1,3})*)-?")


class Seed(NamedTuple):
    number: int
    #: By their places on the board, from 1. None of them means those that the number draws.
    regions: tuple[int, ...] = ()

    @classmethod
    def fresh(cls) -> "Seed":
        return cls(secrets.randbits(_BITS))

    @classmethod
    def read(cls, text: str) -> "Seed":
        """Also with the spaces, quotes and dashes that a chat adds. Raises `BadInput`."""
        bare = re.sub(r"""[\s"'`“”„‘’\u200b]|\.\s*$""", "", unicodedata.normalize("NFKC", text))
        found = _SPELT.fullmatch(re.sub("[‐-―−]", "-", bare))
        if found is None:
            raise BadInput("A seed is a number of up to 18 digits, such as 4711 or 4711-1-2-5.")
        return cls(int(found[1]), tuple(map(int, found[2].split("-")[1:])))

    def __str__(self) -> str:
        return "-".join(map(str, (self.number, *self.regions)))

    def having(self, board: Board, regions: Collection[str]) -> "Seed":
        places = (n for n, region in enumerate(board.regions, 1) if region in regions)
        return Seed(self.number, tuple(places))

    def regions_in(self, rules: Rules) -> list[str]:
        """Raises `BadInput` if it names one that the board does not have."""
        board = rules.source.board
        if not self.regions:
            return list(deal(board, rules, self.number).regions)
        if not all(1 <= n <= len(board.regions) for n in self.regions):
            raise BadInput("This seed is for a map with other regions.")
        return [board.regions[n - 1] for n in sorted(set(self.regions))]


def unguessable(rules: Rules, regions: Collection[str], order: tuple[int, ...] | None) -> int:
    """For a game with guests, who could try every short seed against the cards that they see.

    After a draft, the turn `order` is settled.
    """
    while True:
        number = secrets.randbits(_MOST_BITS)
        if order is None or deal(rules.source.board, rules, number, regions).order == order:
            return number
