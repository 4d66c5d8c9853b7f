"""A puzzle of one move, which can be made at any time from any game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from powergrid.history.record import Record
from powergrid.history.timeline import Entry
from powergrid.learning.exercise import Exercise, Verdict
from powergrid.rules import Action, Bid, Build, Buy, Offer, Power, Table
from powergrid.rules.phases.buying import market_number
from powergrid.rules.sites import building_price
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, as_phrase, phrase
from powergrid.wording.review import moment, move_words

#: Bids that differ by no more than this are the same idea.
_NEAR = 2


@dataclass
class BetterMove(Exercise):
    game: Record
    #: The number of moves made before it.
    at: int
    best: Action
    #: The move that was made in the game.
    played: Action
    explanation: str | Phrase
    #: Whether some third move is good enough too. It is asked in a thread, and may take seconds.
    accepts: Callable[[Table, Action], bool] | None = None

    def load(self) -> Record:
        return replace(self.game, moves=self.game.moves[: self.at], undone=())

    def solution(self) -> Sequence[Action]:
        return [self.best]

    def title(self) -> str:
        return moment(self.start)

    def goal(self) -> Phrase:
        played = move_words(self.start, self.played)
        return phrase(_("Find a better move than this: {move}."), move=played)

    def reason(self) -> Phrase:
        return as_phrase(self.explanation)

    def verdict(self, table: Table, moves: Sequence[Entry]) -> Verdict:
        move, start = moves[0].action, self.start
        if move != self.played and is_alike(start, move, self.best):
            return Verdict(True, phrase(_("That is the best move.")))
        if is_alike(start, move, self.played):
            return Verdict(False, phrase(_("That is the move that was made in the game.")))
        if self.accepts and self.accepts(start, move):
            text = _("That is good too. The move that we had in mind: {move}.")
            return Verdict(True, phrase(text, move=move_words(start, self.best)))
        return Verdict(False, phrase(_("There is a better move.")))


def is_alike(table: Table, move: Action, model: Action) -> bool:
    """Whether a legal move does what the model does, however it is spelt or ordered."""
    match move, model:
        case Build(), Build():
            mine, other = (
                building_price(table, table.seat, build.cities, build.new_network)
                for build in (move, model)
            )
            return set(move.cities) == set(model.cities) and mine <= other
        case Buy(), Buy():
            markets = {market_number(table, buy.market) for buy in (move, model)}
            return move.fuel == model.fuel and (len(markets) == 1 or not any(move.fuel))
        case Power(), Power():
            return set(move.plants) == set(model.plants) and move.fuel == model.fuel
        case Offer(), Offer():
            return move.plant == model.plant and abs(move.bid - model.bid) <= _NEAR
        case Bid(), Bid():
            return abs(move.bid - model.bid) <= _NEAR
    return move == model
