"""The counts and prices that every edition has, and a board or the house may change."""

from typing import Annotated, ClassVar

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import FIRST, LAST, Price, SpecialRule
from powergrid.rules.ruleset import Rules

Cities = Annotated[int, Meta(ge=1, le=100)]  # plants light only so many, and an evening ends


class Number(SpecialRule, frozen=True):
    rank = FIRST
    optional: ClassVar[bool] = False


class RegionsInPlay(Number, frozen=True):
    name = "regions_in_play"
    topic = "overview"
    label = Message("Regions in play")
    text = Message("Regions in play: {n}.")
    regions: Annotated[int, Meta(ge=1, le=500)] = 4

    def shape(self, rules: Rules) -> None:
        rules.regions = self.regions

    def why_idle(self, rules: Rules) -> Message | None:
        if self.regions > rules.regions:
            return Message("The map has only {n}, so all are used.", n=rules.regions)
        return None


class StartMoney(Number, frozen=True):
    name = "start_money"
    topic = "overview"
    label = Message("Starting money")
    text = Message("Everyone starts with {n} Elektro.")
    money: Annotated[int, Meta(ge=10, le=9999)] = 50

    def shape(self, rules: Rules) -> None:
        rules.start_money = self.money


class PlantLimit(Number, frozen=True):
    name = "plant_limit"
    topic = "auction"
    label = Message("Plants each")
    text = Message("The plant limit is {n}.")
    plants: Annotated[int, Meta(ge=1, le=6)] = 3

    def shape(self, rules: Rules) -> None:
        rules.plant_limit = self.plants


class Step2Cities(Number, frozen=True):
    name = "step2_cities"
    topic = "steps"
    label = Message("Cities for Step 2")
    text = Message("Step 2 begins at city {n}.")
    cities: Cities = 7

    def shape(self, rules: Rules) -> None:
        rules.step2_cities = self.cities

    def why_idle(self, rules: Rules) -> Message | None:
        if rules.last_step == 1 or not rules.step2_by_count:
            return Message("No count of cities starts Step 2 in this game.")
        if self.cities >= rules.end_cities:
            return Message("The game ends at city {n}, before Step 2 begins.", n=rules.end_cities)
        return None


class EndCities(Number, frozen=True):
    name = "end_cities"
    topic = "over"
    label = Message("Cities to end")
    text = Message("The game ends at city {n}.")
    cities: Cities = 17

    def shape(self, rules: Rules) -> None:
        rules.end_cities = self.cities


class MostCities(Number, frozen=True):
    name = "most_cities"
    topic = "building"
    rank = LAST + 1  # after the first game has set its own
    text = Message("A network ends at city {n}.")
    cities: Cities = 21

    def shape(self, rules: Rules) -> None:
        rules.most_cities = self.cities

    def why_idle(self, rules: Rules) -> Message | None:
        if self.cities < rules.end_cities:
            return Message("A network must be able to reach city {n}.", n=rules.end_cities)
        return None


class HousePrices(Number, frozen=True):
    name = "house_prices"
    topic = "building"
    label = Message("House prices")
    text = Message("Houses cost {prices}.")
    prices: tuple[Price, Price, Price] = (10, 15, 20)

    def shape(self, rules: Rules) -> None:
        rules.house_prices = self.prices
