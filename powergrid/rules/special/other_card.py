"""Another card in place of the printed one of that number."""

from typing import Annotated, Literal

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import PlantNumber, SpecialRule, fuel_word
from powergrid.rules.fuel import Fuel
from powergrid.rules.plants import Kind, Plant
from powergrid.rules.ruleset import Rules


class OtherCard(SpecialRule, frozen=True):
    name = "card_{plant}"
    topic = "auction"
    minor = True
    plant: PlantNumber
    kind: Literal["coal", "oil", "garbage", "uranium", "hybrid", "eco", "fusion"]
    burns: Annotated[int, Meta(ge=0, le=4)]
    powers: Annotated[int, Meta(ge=1, le=9)]
    #: With 0, twice what it burns.
    stores: Annotated[int, Meta(ge=0, le=8)] = 0

    @property
    def card(self) -> Plant:
        return Plant(self.plant, Kind(self.kind), self.burns, self.powers, self.stores)

    def shape(self, rules: Rules) -> None:
        rules.cards = rules.cards.replacing(self.card)

    def describe(self) -> Message:
        if not self.burns:
            return Message(
                "Plant {plant} powers {n} with no fuel.", plant=self.plant, n=self.powers
            )
        hybrid = self.kind == "hybrid"
        return Message(
            "Plant {plant} powers {n} on {burns} {fuel}, and stores {stores}.",
            plant=self.plant,
            n=self.powers,
            burns=self.burns,
            fuel=Message("coal or oil") if hybrid else fuel_word(Fuel[self.kind.upper()]),
            stores=self.card.stores,
        )

    def conflict(self, rules: Rules) -> Message | None:
        clean = self.kind in ("eco", "fusion")
        if (
            clean == bool(self.card.stores)
            or clean == bool(self.burns)
            or self.card.stores < self.burns
        ):
            return Message(
                "Plant {plant} must store what it burns, and burn fuel unless it is eco or fusion.",
                plant=self.plant,
            )
        return None
