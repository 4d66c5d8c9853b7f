"""Which plants are in the game, and how they are dealt."""

from typing import Annotated, ClassVar

from msgspec import Meta

from powergrid.message import Message, listed
from powergrid.rules.declaration import LATE, PlantNumber, Plants, SpecialRule, Topic
from powergrid.rules.plants import STEP_3_CARD
from powergrid.rules.ruleset import Rules
from powergrid.rules.table import Table

Count = Annotated[int, Meta(ge=0, le=30)]


class Dealing(SpecialRule, frozen=True):
    topic: ClassVar[Topic] = "auction"
    minor = True


class Without(Dealing, frozen=True):
    name = "without"
    plants: Plants = (3,)

    def shape(self, rules: Rules) -> None:
        rules.deck.without = self.plants

    def describe(self) -> Message:
        return Message("Plants left out of the game: {plants}.", plants=listed(sorted(self.plants)))


class Kept(Dealing, frozen=True):
    name = "kept"
    text = Message("Plants that are never removed unseen: {plants}.")
    plants: Plants = (13,)

    def shape(self, rules: Rules) -> None:
        rules.deck.kept = self.plants


class OnTop(Dealing, frozen=True):
    name = "on_top"
    absence = Message("No particular plant tops the pile.")
    text = Message("At the top of the pile, in this order: {plants}.")
    plants: Plants = (13,)

    def shape(self, rules: Rules) -> None:
        rules.deck.on_top = self.plants


class NearTop(Dealing, frozen=True):
    name = "near_top"
    text = Message("Shuffled among the {cards} cards below the top of the pile: {plants}.")
    cards: Annotated[int, Meta(ge=1, le=30)] = 5
    plants: Plants = (11,)

    def shape(self, rules: Rules) -> None:
        rules.deck.near_top, rules.deck.near_top_cards = self.plants, self.cards


class InMarket(Dealing, frozen=True):
    name = "in_market"
    text = Message("Always in the first market: {plants}.")
    plants: Plants = (11,)

    def shape(self, rules: Rules) -> None:
        rules.deck.in_market = self.plants


class LowOnTop(Dealing, frozen=True):
    name = "low_on_top"
    absence = Message("The first market is the lowest plants, and all cards have the same back.")
    text = Message(
        "The first market is dealt from the low plants, up to 15, and so is the top of the "
        "pile to card {n}. The back of the top card shows whether it is a low one."
    )
    cards: Annotated[int, Meta(ge=1, le=12)] = 1

    def shape(self, rules: Rules) -> None:
        rules.deck.low_on_top = self.cards


class Unseen(Dealing, frozen=True):
    name = "unseen"
    optional = False
    text = Message("Plants removed unseen: {n}.")
    plants: Count = 0

    def shape(self, rules: Rules) -> None:
        rules.deck.unseen = self.plants


class UnseenLow(Dealing, frozen=True):
    name = "unseen_low"
    optional = False
    text = Message("Low plants removed unseen: {n}.")
    plants: Count = 0

    def shape(self, rules: Rules) -> None:
        rules.deck.unseen_low = self.plants

    def why_idle(self, rules: Rules) -> Message | None:
        if self.plants and not rules.deck.low_on_top:
            return Message("Low plants are not dealt apart in this game.")
        return None


class Step3Above(Dealing, frozen=True):
    name = "step3_above"
    topic = "steps"
    minor = False
    text = Message("Step 3 comes early. Plants beneath its card from the start: {n}.")
    plants: Annotated[int, Meta(ge=1, le=12)] = 2

    def shape(self, rules: Rules) -> None:
        rules.deck.beneath = self.plants


class HeldBack(Dealing, frozen=True):
    name = "held_back"
    minor = False
    needs_later_steps = True
    text = Message("Set aside until Step 2, and then put on top of the pile: {plants}.")
    plants: Plants = (18,)

    def shape(self, rules: Rules) -> None:
        rules.deck.held_back = tuple(dict.fromkeys(self.plants))


class RisingDeal(Dealing, frozen=True):
    name = "rising_deal"
    rank = LATE  # it overrules the edition's deal
    minor = False
    text = Message(
        "The plants up to {in_order} come in rising order. Those up to {with_step3} follow, "
        "shuffled with the Step 3 card, and then the rest."
    )
    #: The last plant that comes in order, and the last that is shuffled with the Step 3 card.
    in_order: PlantNumber = 30
    with_step3: PlantNumber = 35

    def shape(self, rules: Rules) -> None:
        rules.deck.arrange = self._place
        rules.deck.low_on_top, rules.deck.on_top = 0, ()
        rules.deck.beneath = sum(plant > self.with_step3 for plant in rules.deck.dealt)

    def conflict(self, rules: Rules) -> Message | None:
        if (
            sum(plant <= self.in_order for plant in rules.deck.dealt)
            < rules.shown + rules.deck.unseen
        ):
            return Message("Too few plants come in order to fill the first market.")
        return None

    def next_in_order(self, table: Table) -> list[int]:
        """The plants that are known to top the pile: none if some were removed unseen."""
        if table.rules.deck.unseen or table.above:
            return []
        return [plant for plant in table.unseen if plant <= self.in_order]

    def _place(self, card: int) -> int:
        if card <= self.in_order:
            return card
        return STEP_3_CARD if card <= self.with_step3 or card == STEP_3_CARD else STEP_3_CARD + 1
