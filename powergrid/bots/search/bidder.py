"""A heuristic player that has learned from the search what to offer and how far to bid."""

from powergrid.bots.heuristic import Heuristic, between_bids
from powergrid.bots.heuristic.style import Style
from powergrid.bots.search.market_features import Buyers
from powergrid.bots.search.network import Network
from powergrid.bots.search.usual_prices import is_dear
from powergrid.rules import Offer, Pass, Table
from powergrid.rules.phases.auction import must_buy, plants_to_offer

#: The Elektro above a plant's price that one unit of the network's first score stands for.
PREMIUM_UNIT = 10


class Valuer:
    """The auction network's opinions, kept for a phase. Any number of bidders may share it."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._buyers = Buyers()
        self._opinions: dict[object, dict[int, list[list[float]]]] = {}

    def opinions(self, table: Table, seat: int) -> list[list[float]]:
        """By plant on show: the premium to pay, and how much better offering it is than passing."""
        if self._buyers.enter(table):
            self._opinions.clear()
        key = (between_bids(table), *table.plants, *table.money, *table.fuel)
        if (found := self._opinions.get(key)) is None:
            scores = self._network.scores(self._buyers.features(table)).tolist()
            found = self._opinions[key] = dict(zip(table.waiting, scores, strict=True))
        return found[seat]


def best_player(valuer: Valuer | None, style: Style, seed: int, work: int) -> Heuristic:
    """One that bids as taught, if there is anything to go by."""
    return Bidder(valuer, style, seed, work) if valuer else Heuristic(style, seed, work)


class Bidder(Heuristic):
    """`boldness` scales what it pays above a plant's price. Dear boards and mines go by habit."""

    __slots__ = ("_boldness", "_valuer")

    def __init__(
        self, valuer: Valuer, style: Style, seed: int = 0, work: int = 0, boldness: float = 1.0
    ) -> None:
        super().__init__(style, seed, work)
        self._valuer = valuer
        self._boldness = boldness

    def opening(self, table: Table) -> Offer | Pass:
        seat, cards = table.waiting[0], table.rules.cards
        allowed = plants_to_offer(table, seat)
        plants = cards.power_plants(tuple(allowed))
        if is_dear(table) or len(plants) < len(allowed):
            usual = super().opening(table)
            if (
                is_dear(table)
                or not plants
                or (isinstance(usual, Offer) and usual.plant not in plants)
            ):
                return usual
        choices = [
            (opinion[1], plant)
            for plant, opinion in zip(table.offer, self._valuer.opinions(table, seat), strict=False)
            if plant in plants
        ]
        if not choices or (max(choices)[0] < 0 and not must_buy(table, seat)):
            return Pass()
        plant = max(choices)[1]
        return Offer(plant, table.minimum_bid(plant))

    def worth(self, table: Table, seat: int, plant: int) -> float:
        if is_dear(table) or table.rules.cards[plant].yields:
            return super().worth(table, seat, plant)
        premium = self._valuer.opinions(table, seat)[table.market.index(plant)][0]
        return table.minimum_bid(plant) + 0.5 + self._boldness * PREMIUM_UNIT * premium
