"""The shipped puzzles. `tools/puzzles.py` finds and proves them."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from powergrid.folders import ASSETS
from powergrid.history.record import Record, read_record
from powergrid.history.timeline import Entry
from powergrid.learning.endgame import defence
from powergrid.learning.exercise import Exercise, Verdict
from powergrid.learning.motifs import Motif
from powergrid.learning.outcomes import of_ending
from powergrid.learning.puzzle_words import explain_motif, other_choice
from powergrid.notation.moves import action_from_json
from powergrid.rules import Action, Table
from powergrid.wording.language import _
from powergrid.wording.names import map_title
from powergrid.wording.phrases import Phrase, joined, phrase

FOLDER = ASSETS / "puzzles"
INDEX = FOLDER / "index.json"


class Listing(Struct, frozen=True):
    """A puzzle in the index. Its position is the end of the record of that name."""

    name: str
    board: str
    players: int
    #: How hard it is, from 1 to 3.
    stars: int
    solution: tuple[dict[str, Any], ...]
    motifs: tuple[Motif, ...]


class Puzzle(Exercise):
    name: str

    def __init__(self, listing: Listing) -> None:
        self.listing, self.name = listing, listing.name

    def load(self) -> Record:
        return read_record(FOLDER / f"{self.name}.json")

    def solution(self) -> Sequence[Action]:
        return [action_from_json(move) for move in self.listing.solution]

    def title(self) -> str:
        return _("Puzzle: {board}").format(board=map_title(self.listing.board))

    def reason(self) -> Phrase:
        motifs = self.listing.motifs
        return joined(" ", [explain_motif(motif, self.start, self.who) for motif in motifs])


class LastRound(Puzzle):
    """It is played to the end against the best defence, so every way to win counts."""

    def goal(self) -> Phrase:
        return phrase(_("End the game in this round and win it, whatever the others do."))

    def reply(self, table: Table) -> Action:
        return defence(table, self.seat)

    def verdict(self, table: Table, moves: Sequence[Entry]) -> Verdict | None:
        return of_ending(table, self.seat, self.who)


class PlantChoice(Puzzle):
    def goal(self) -> Phrase:
        return phrase(_("Nobody can outbid you any more. Buy the best plant, or none."))

    def verdict(self, table: Table, moves: Sequence[Entry]) -> Verdict:
        chosen, best = (getattr(move, "plant", 0) for move in (moves[0].action, *self.solution()))
        if chosen == best:
            return Verdict(True, phrase(_("That is the best move.")))
        return Verdict(False, other_choice(self.start, chosen))


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """The easiest first."""
    listings = msgspec.json.decode(INDEX.read_bytes(), type=list[Listing])
    return tuple(
        (PlantChoice if listing.motifs[0].theme == "choice" else LastRound)(listing)
        for listing in listings
    )
