"""The lessons, each of one or two parts. A part's position is a record in `assets/lessons/`."""

from collections.abc import Sequence
from functools import partial

from powergrid.folders import ASSETS
from powergrid.history.record import Record, read_record
from powergrid.history.timeline import Entry
from powergrid.learning import goals
from powergrid.learning.exercise import Exercise, Verdict
from powergrid.learning.goals import Goal, Situation
from powergrid.learning.replies import plain_move
from powergrid.rules import Action, Ask, Bid, Build, Buy, Fuels, Offer, Pass, Power, Scrap, Table
from powergrid.wording.coach import Page
from powergrid.wording.language import say
from powergrid.wording.lessons import SCRIPTS
from powergrid.wording.phrases import Phrase, phrase


class LessonPart(Exercise):
    name: str
    warns = True

    def __init__(self, name: str, goal: Goal, *solution: Action) -> None:
        self.name, self._goal, self._solution = name, goal, solution
        self._script = SCRIPTS[name]

    def load(self) -> Record:
        return read_record(ASSETS / "lessons" / f"{self.name}.json")

    def solution(self) -> Sequence[Action]:
        return self._solution

    def title(self) -> str:
        return say(self._script.title)

    def goal(self) -> Phrase:
        return phrase(say(self._script.goal))

    def reason(self) -> Phrase:
        return phrase(say(self._script.moral))

    def pages(self, table: Table) -> list[Page]:
        pages = self._script.pages if table.round == self.start.round else self._script.next_round
        return list(pages.get(table.ask, ()))

    def verdict(self, table: Table, moves: Sequence[Entry]) -> Verdict | None:
        own = [entry.action for entry in moves if entry.seat == self.seat]
        return self._goal(Situation(self.start, table, own, self.who))


class BiddingWar(LessonPart):
    """The rival pays far too much."""

    _RAISE, _LIMIT = 5, 45

    def reply(self, table: Table) -> Action:
        if table.ask is Ask.BID and table.auction and table.auction.bid < self._LIMIT:
            return Bid(table.auction.bid + self._RAISE)
        return plain_move(table)


#: By topic.
LESSONS = {
    "order": (
        LessonPart(
            "order",
            goals.grow_and_stay_last,
            Build(("Dresden",)),
            Power((26,), Fuels(oil=2)),
        ),
    ),
    "plants": (
        LessonPart("worth", partial(goals.power_within, 4, 20), Offer(15, 15), Buy(Fuels(coal=1))),
        BiddingWar(
            "bidding",
            partial(goals.power_within, 5, 50),
            *(Bid(17), Bid(23), Bid(29), Pass()),
            Offer(19, 19),
            Buy(Fuels(oil=3, garbage=2)),
        ),
    ),
    "fuel": (
        LessonPart(
            "stock",
            partial(goals.stock_coal_and_grow, 6),
            Buy(Fuels(coal=6, oil=3)),
            Build(("Hannover",)),
        ),
        LessonPart("shortage", partial(goals.starve, 1, 31), Buy(Fuels(coal=7))),
    ),
    "steps": (
        LessonPart(
            "step2",
            goals.open_step2_and_share,
            Build(("Dresden",)),
            Power((13, 16, 27), Fuels(oil=2)),
            Offer(15, 15),
            Scrap(13),
            Buy(Fuels(coal=2, oil=2)),
            Build(("Kassel",)),
        ),
        LessonPart(
            "step3",
            partial(goals.light, 15),
            Offer(34, 34),
            Scrap(27),
            Buy(Fuels(coal=3, uranium=2)),
            Build(("Wiesbaden", "Fulda")),
        ),
    ),
    "end": (
        LessonPart("patience", partial(goals.light_without_ending, 14), Build(("Hannover",))),
        LessonPart("ending", goals.win, Build(("Schwerin", "Lübeck", "Rostock"))),
    ),
}
