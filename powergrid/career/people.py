"""Each person's games, and what they add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from powergrid.bots import LEVELS
from powergrid.career.games import PastGame, PastSeat, name_key, tidy_name
from powergrid.career.ledger import load_games
from powergrid.career.ratings import NEWCOMER, Strength
from powergrid.host.daily import DailyDeal
from powergrid.message import Message
from powergrid.text import plain


class Outing(NamedTuple):
    """One person's part in one game."""

    game: PastGame
    seat: PastSeat
    #: Of the rating, between its rounded values; None if the game was not rated.
    change: int | None

    @property
    def won(self) -> bool:
        return self.seat.place == 1


class WinCount(NamedTuple):
    wins: int
    games: int

    @classmethod
    def of(cls, outings: Sequence[Outing]) -> "WinCount":
        return cls(sum(outing.won for outing in outings), len(outings))


@dataclass(eq=False)
class Person:
    #: As it was first spelt. A name that nobody typed is in English.
    name: str
    skill: Strength = NEWCOMER
    #: Earliest first.
    outings: list[Outing] = field(default_factory=list)
    #: A newcomer's, and then that after each rated game.
    ratings: list[float] = field(default_factory=lambda: [NEWCOMER.rating])
    wins: int = 0

    @property
    def rating(self) -> int:
        return round(self.skill.rating)

    @property
    def rated_games(self) -> int:
        return len(self.ratings) - 1

    def add(self, game: PastGame, seat: PastSeat) -> None:
        change = None
        if seat.rating is not None:
            change = round(seat.rating) - self.rating
            self.skill = Strength(seat.rating, seat.spread)
            self.ratings.append(seat.rating)
        self.outings.append(Outing(game, seat, change))
        self.wins += seat.place == 1

    def by_board(self) -> dict[str, list[Outing]]:
        """By title, the most played first."""
        boards: dict[str, list[Outing]] = {}
        for outing in self.outings:
            boards.setdefault(outing.game.board, []).append(outing)
        return {
            plain(title): boards[title] for title in sorted(boards, key=lambda t: -len(boards[t]))
        }

    def tour(self) -> dict[str, str]:
        """By bundled map, the strongest level at a table where they won, by the board's rules."""
        best: dict[str, int] = {}
        for outing in self.outings:
            game = outing.game
            if outing.won and game.map and not (game.marks or game.house_rules):
                for seat in game.seats:
                    if seat.bot in LEVELS and seat.place > 1:
                        best[game.map] = max(best.get(game.map, 0), LEVELS.index(seat.bot))
        return {name: LEVELS[level] for name, level in best.items()}

    def against(self, rival: "Person") -> tuple[int, int]:
        """In how many of their games together this one finished ahead, and in how many behind."""
        theirs = {outing.game.id: outing.seat.place for outing in rival.outings}
        gaps = [theirs[o.game.id] - o.seat.place for o in self.outings if o.game.id in theirs]
        return sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)

    def first_try(self, day: date) -> Outing | None:
        """At that day's deal."""
        deal = DailyDeal(day)
        return next((outing for outing in self.outings if _is_deal(outing.game, deal)), None)


class Household:
    """Everyone who has finished a game here."""

    def __init__(self, games: Iterable[PastGame], warnings: Sequence[Message] = ()) -> None:
        self.warnings = warnings
        self._people: dict[str | int, Person] = {}
        #: Who finished a game last.
        self.latest: Person | None = None
        for game in games:
            for seat in reversed(game.seats):
                if seat.name and (key := seat.person):
                    if key not in self._people:
                        self._people[key] = Person(tidy_name(seat.name))
                    self.latest = self._people[key]
                    self.latest.add(game, seat)
        #: Best first, and those without a rated game last.
        self.people = sorted(
            self._people.values(), key=lambda p: (not p.rated_games, -p.skill.rating, p.name)
        )

    @classmethod
    def load(cls) -> "Household":
        """It may have to read many saves, so the window calls it in a thread."""
        return cls(*load_games())

    def find(self, name: str) -> Person | None:
        return self._people.get(name_key(name))

    def outings_in(self, game_id: str) -> list[Outing]:
        return [o for person in self.people for o in person.outings if o.game.id == game_id]

    def rating_of(self, name: str) -> float:
        person = self.find(name)
        return (person.skill if person else NEWCOMER).rating


def _is_deal(game: PastGame, deal: DailyDeal) -> bool:
    if game.seed != deal.seed or game.house_rules:
        return False
    table = game.map, game.rules, tuple(seat.bot for seat in game.seats)
    return table == (deal.map, deal.edition, deal.bots)
