"""How much of each fuel there is, where it starts, what it costs and how it is refilled."""

from typing import Annotated, ClassVar

from msgspec import Meta

from powergrid.message import Message
from powergrid.rules.declaration import SpecialRule, Tokens, fuel_word, slashed
from powergrid.rules.fuel import Fuel
from powergrid.rules.markets import FuelMarket
from powergrid.rules.ruleset import Rules

#: A price or a run of prices, and the spaces at each: `8x3`, `1-4x2`. A bare price has one space.
Spaces = Annotated[
    str, Meta(pattern=r"^[1-9][0-9]?(-[1-9][0-9]?)?([x×][1-9])?$", examples=["1-8x3"])
]
_MOST_SPACES = 48


class FuelNumber(SpecialRule, frozen=True):
    topic = "fuel"
    optional: ClassVar[bool] = False
    minor = True
    #: The market that it is about, from 0.
    market: ClassVar[int] = 0
    fuel: Fuel

    def shape(self, rules: Rules) -> None:
        if self.market < len(rules.markets):
            self.shape_market(rules.markets[self.market])

    def shape_market(self, market: FuelMarket) -> None:
        raise NotImplementedError

    def why_idle(self, rules: Rules) -> Message | None:
        return None if self.market < len(rules.markets) else Message("There is no second market.")


class StartFuel(FuelNumber, frozen=True):
    name = "start_{fuel}"
    label: ClassVar[Message | None] = Message("Fuel at the start")
    text = Message("The market starts with {n} {fuel}.")
    tokens: Tokens = 0

    def shape_market(self, market: FuelMarket) -> None:
        market.start = market.start.having(self.fuel, self.tokens)

    def conflict(self, rules: Rules) -> Message | None:
        if self.market >= len(rules.markets):
            return None
        elsewhere = sum(market.start[self.fuel] for market in rules.markets) - self.tokens
        spaces = len(rules.markets[self.market].tracks[self.fuel])
        most = max(0, min(spaces, rules.tokens[self.fuel] - elsewhere))
        if self.tokens <= most:
            return None
        return Message(
            "{name} is {n}, but the market can start with 0 to {most}.",
            name=f'"{self.spelt}"',
            n=f'"{self.tokens}"',
            most=most,
        )


class Refill(FuelNumber, frozen=True):
    name = "refill_{fuel}"
    label: ClassVar[Message | None] = Message("Refill in Steps 1, 2 and 3")
    by_step: tuple[Tokens, Tokens, Tokens] = (0, 0, 0)

    def shape_market(self, market: FuelMarket) -> None:
        pairs = zip(market.refill, self.by_step, strict=True)
        market.refill = [tokens.having(self.fuel, count) for tokens, count in pairs]

    def describe(self) -> Message:
        first, second, third = self.by_step
        fuel = fuel_word(self.fuel)
        if not first and not second and third:
            return Message(
                "No {fuel} is refilled before Step 3; then {n} a round.", fuel=fuel, n=third
            )
        return Message("The refill of {fuel} is {n}.", fuel=fuel, n=slashed(self.by_step))


class FuelTrack(FuelNumber, frozen=True):
    name = "track_{fuel}"
    #: Empty where the market does not sell the fuel.
    spaces: Annotated[tuple[Spaces, ...], Meta(max_length=_MOST_SPACES)]

    @property
    def track(self) -> tuple[int, ...]:
        prices: list[int] = []
        for word in self.spaces:
            run, _, count = word.replace("×", "x").partition("x")
            low, *_, high = sorted(map(int, run.split("-") * 2))
            prices += [*range(low, high + 1)] * int(count or 1)
        return tuple(sorted(prices, reverse=True))

    def shape_market(self, market: FuelMarket) -> None:
        market.set_track(self.fuel, self.track[-_MOST_SPACES:])

    def describe(self) -> Message:
        fuel, track = fuel_word(self.fuel), self.track
        if not track:
            return Message("The market sells no {fuel}.", fuel=fuel)
        return Message(
            "The market has {n} spaces for {fuel}, from {low} to {high}.",
            n=len(track),
            fuel=fuel,
            low=track[-1],
            high=track[0],
        )

    def conflict(self, rules: Rules) -> Message | None:
        if len(self.track) > _MOST_SPACES:
            return Message("{name} has more than {n} spaces.", name=self.spelt, n=_MOST_SPACES)
        return None


class FuelTokens(FuelNumber, frozen=True):
    name = "tokens_{fuel}"
    tokens: Tokens

    def shape(self, rules: Rules) -> None:
        rules.tokens = rules.tokens.having(self.fuel, self.tokens)

    def describe(self) -> Message:
        if not self.tokens:
            return Message("There is no {fuel} in this game.", fuel=fuel_word(self.fuel))
        return Message("There are {n} {fuel} in all.", n=self.tokens, fuel=fuel_word(self.fuel))
