"""A player that has learned from the search what to offer, bid, buy and build."""

from powergrid.bots.heuristic import Heuristic, between_bids
from powergrid.bots.heuristic.cities import building, calculated_build, how_many, next_cities
from powergrid.bots.heuristic.outlook import is_dear
from powergrid.bots.heuristic.style import Style
from powergrid.bots.learned.network import Network, Networks
from powergrid.bots.learned.policy.cities import city_features
from powergrid.bots.learned.policy.fuel import baskets, fuel_features
from powergrid.bots.learned.policy.plants import Buyers
from powergrid.rules import Build, Buy, Offer, Pass, Table
from powergrid.rules.phases.auction import must_buy, plants_to_offer
from powergrid.rules.phases.buying import market_number

#: The Elektro above a plant's price that one unit of the network's first score stands for.
PREMIUM_UNIT = 10


class Policy:
    """The networks, with their opinions of plants kept for a phase. Any players may share it."""

    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        self._buyers = Buyers()
        self._opinions: dict[object, dict[int, list[list[float]]]] = {}

    def opinions(self, table: Table, seat: int) -> list[list[float]]:
        """By plant on show: the premium to pay, and how much better offering it is than passing."""
        if self._buyers.enter(table):
            self._opinions.clear()
        key = (between_bids(table), *table.plants, *table.money, *table.fuel)
        if (found := self._opinions.get(key)) is None:
            scores = self.networks.auctions.scores(self._buyers.features(table)).tolist()
            found = self._opinions[key] = dict(zip(table.waiting, scores, strict=True))
        return found[seat]


class Bidder(Heuristic):
    """Has learned only the auctions. Dear boards and mines go by habit.

    `boldness` scales what it pays above a plant's price.
    """

    __slots__ = ("_boldness", "_policy")

    def __init__(
        self, policy: Policy, style: Style, seed: int = 0, work: int = 0, boldness: float = 1.0
    ) -> None:
        super().__init__(style, seed, work)
        self._policy = policy
        self._boldness = boldness

    def opening(self, table: Table) -> Offer | Pass:
        seat, cards = table.waiting[0], table.rules.cards
        allowed = plants_to_offer(table, seat)
        plants = cards.power_plants(tuple(allowed))
        if is_dear(table.area) or len(plants) < len(allowed):
            usual = super().opening(table)
            if (
                is_dear(table.area)
                or not plants
                or (isinstance(usual, Offer) and usual.plant not in plants)
            ):
                return usual
        choices = [
            (opinion[1], plant)
            for plant, opinion in zip(table.offer, self._policy.opinions(table, seat), strict=False)
            if plant in plants
        ]
        if not choices or (max(choices)[0] < 0 and not must_buy(table, seat)):
            return Pass()
        plant = max(choices)[1]
        return Offer(plant, table.minimum_bid(plant))

    def worth(self, table: Table, seat: int, plant: int) -> float:
        opinions, place = self._policy.opinions(table, seat), table.market.index(plant)
        if is_dear(table.area) or table.rules.cards[plant].yields or place >= len(opinions):
            return super().worth(table, seat, plant)
        return table.minimum_bid(plant) + 0.5 + self._boldness * PREMIUM_UNIT * opinions[place][0]


class Pupil(Bidder):
    """Has learned fuel and building too. Each `options` comes with its network's inputs."""

    __slots__ = ()

    def fuel(self, table: Table) -> Buy:
        moves, numbers = self.fuel_options(table)
        return moves[_best(self._policy.networks.fuel, numbers)]

    def cities(self, table: Table) -> Build:
        moves, numbers = self.city_options(table)
        return moves[_best(self._policy.networks.cities, numbers)]

    def fuel_options(self, table: Table) -> tuple[list[Buy], list[float]]:
        """Where a turn is one token, it goes by habit: there are too many turns to weigh."""
        usual = super().fuel(table)
        if table.rules.token_turns or is_dear(table.area):
            return [usual], []
        market = market_number(table, usual.market) or 0
        options = baskets(table, usual.fuel, market)
        moves = [Buy(basket, usual.market if any(basket) else None) for basket in options]
        return moves, fuel_features(table, options, market) if len(moves) > 1 else []

    def city_options(self, table: Table) -> tuple[list[Build], list[float]]:
        seat = table.waiting[0]
        if is_dear(table.area):
            return [super().cities(table)], []
        power = table.fuelled(seat)
        if (build := calculated_build(table, power, self.work)) is not None:
            return [build], []
        additions = next_cities(table, self.style, power, dark=2 + table.money[seat] // 60)
        moves = [building(table, additions[:count]) for count in range(len(additions) + 1)]
        usual = how_many(table, self.style, power, additions)
        return moves, city_features(table, power, additions, usual) if additions else []


def _best(network: Network, numbers: list[float]) -> int:
    return int(network.scores([numbers]).argmax()) if numbers else 0
