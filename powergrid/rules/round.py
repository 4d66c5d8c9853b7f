"""What happens between the players' decisions, as lists of stages that a rule may rearrange."""

from collections.abc import Callable
from typing import TypeAlias

from powergrid.rules import steps
from powergrid.rules.game import Game
from powergrid.rules.phases import auction, building, bureaucracy, buying, order
from powergrid.rules.table import Ask

Stage: TypeAlias = Callable[[Game], None]


class Round:
    def __init__(self) -> None:
        #: By the decision that everyone has now made, or None at the start: what comes next.
        self.after: dict[Ask | None, list[Stage]] = {
            None: [auction.announce, auction.begin],
            Ask.PLACE: [auction.announce, auction.begin],
            Ask.AUCTION: [auction.finish, order.set_first_order, steps.begin_due, buying.begin],
            Ask.BUY: [building.begin],
            Ask.BUILD: [
                building.end_if_last_round,
                steps.begin_step2_by_count,
                steps.begin_due,
                bureaucracy.begin,
            ],
            Ask.POWER: [
                bureaucracy.refill,
                bureaucracy.renew_plants,
                steps.begin_due,
                bureaucracy.next_round,
                auction.announce,
                order.set_order,
                auction.begin,
            ],
        }

    def replace(self, stage: Stage, *new: Stage) -> None:
        """Put these stages, or none, wherever that one is."""
        for stages in self.after.values():
            if stage in stages:
                at = stages.index(stage)
                stages[at : at + 1] = new

    def add_before(self, stage: Stage, new: Stage) -> None:
        self.replace(stage, new, stage)

    def add_after(self, stage: Stage, new: Stage) -> None:
        self.replace(stage, stage, new)
