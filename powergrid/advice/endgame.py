"""How far each player could get in this round, once anyone could end the game with it.

Each is taken alone, and at today's prices.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from powergrid.advice.budget import after_scrapping, purchases, with_plant
from powergrid.planning import best_firing, cheapest_build
from powergrid.planning.city_search import WORK
from powergrid.rules import CLOSED, Ask, Phase, Table
from powergrid.rules.income import income, payout
from powergrid.rules.markets import refills, set_stock
from powergrid.rules.phases.auction import why_barred
from powergrid.rules.scoring import cities_to_end, is_last_round
from powergrid.rules.sites import building_price, house_prices
from powergrid.rules.special.mines import ore_income
from powergrid.rules.steps import building_step

#: A player whose money is hidden is taken to have the income of so many rounds.
_ROUNDS_SAVED = 1.5
#: The search for more cities than this is cut short, so that it does not hold up a frame.
_MOST_EXACT, _SHORT_WORK = 7, 2500


class Reach(NamedTuple):
    """One way to play the rest of the round."""

    #: Those owned already among them.
    cities: int
    powers: int
    building: int
    fuel: int
    ends: bool

    @property
    def price(self) -> int:
        return self.building + self.fuel


class Upgrade(NamedTuple):
    """A plant for sale with which a player could power more, if it went for its lowest bid."""

    powers: int
    plant: int


class Threat(NamedTuple):
    """With the plants that a player owns."""

    #: The way that powers most, and of those has the most cities, up to the end of the game.
    best: Reach
    #: The best of those that end the game, if any does.
    ending: Reach | None
    #: What there is to spend; None if it is hidden.
    money: int | None
    has_built: bool
    upgrade: Upgrade | None


def may_end(table: Table, money: Sequence[int | None]) -> bool:
    """Whether this may be the last round. `money` is by seat, and None where it is hidden."""
    table, money = _before_building(table, money)
    if is_last_round(table):
        return True
    for seat in _yet_to_build(table):
        count, purse = cities_to_end(table, seat), _purse(table, seat, money[seat])
        least = count * min(house_prices(table, seat, table.step))
        if least <= purse and _cheapest(table, seat, count, purse) <= purse:
            return True
    return False


class Endgame:
    """Finds the threats of one position after another, a little at a time."""

    def __init__(self) -> None:
        #: By seat, of the last position that was finished. Empty while nobody could end the game.
        self.threats: dict[int, Threat] = {}
        self._board: object = None
        #: By seat and count, what the cheapest cities cost on that board.
        self._prices: dict[tuple[int, int], int] = {}

    def reckon(self, table: Table, money: Sequence[int | None]) -> Iterator[None]:
        """Pauses after each search, and sets `threats` at its end."""
        found = {}
        if not table.over and may_end(table, money):
            for_sale = table
            table, money = _before_building(table, money)
            board = table.houses, table.step, table.round, table.second_networks
            if board != self._board:
                self._board, self._prices = board, {}
            for seat in table.order:
                yield
                bids = _within_reach(for_sale, seat, money[seat])
                found[seat] = yield from self._threat(table, seat, money[seat], bids)
        self.threats = found

    def _threat(
        self, table: Table, seat: int, money: int | None, bids: dict[int, int]
    ) -> Generator[None, None, Threat]:
        ways = yield from self._ways(table, seat, money)
        ending, upgrade = next((way for way in ways if way.ends), None), None
        for plant, bid in bids.items():
            yield
            left = None if money is None else money - bid
            best, *_ = yield from self._ways(with_plant(table, seat, plant), seat, left)
            if best.powers > (upgrade or ways[0]).powers:
                upgrade = Upgrade(best.powers, plant)
        return Threat(ways[0], ending, money, seat not in _yet_to_build(table), upgrade)

    def _ways(
        self, table: Table, seat: int, money: int | None
    ) -> Generator[None, None, list[Reach]]:
        """The best first."""
        owned, purse = len(table.cities[seat]), _purse(table, seat, money)
        fuels = _fuel_prices(table, seat)
        to_end, to_power = cities_to_end(table, seat), max(fuels) - owned
        prices = [0]
        for count in range(1, max(to_end, to_power) + 1) if seat in _yet_to_build(table) else ():
            if (seat, count) not in self._prices:
                self._prices[seat, count] = _cheapest(table, seat, count)
                yield
            price = self._prices[seat, count]
            # Hidden money may be more than is guessed, so it never limits the cities powered.
            if price >= CLOSED or (price > purse and (money is not None or count > to_power)):
                break
            prices.append(price)
        ways = [
            Reach(owned + n, min(power, owned + n), price, fuel, n >= to_end and price <= purse)
            for n, price in enumerate(prices)
            for power, fuel in fuels.items()
            if money is None or price + fuel <= money
        ]
        ways.sort(key=lambda way: (-way.powers, -min(way.cities, owned + to_end), way.price))
        return ways


def _within_reach(table: Table, seat: int, money: int | None) -> dict[int, int]:
    """The plants that a seat may yet buy in this round, with the least that it would pay."""
    if table.phase is not Phase.AUCTION or seat not in table.waiting or seat in table.bought:
        return {}
    bids = {plant: table.minimum_bid(plant) for plant in table.offer}
    if table.ask is Ask.BID and (auction := table.auction):
        bids.pop(auction.plant, None)
        if seat in auction.bidders:
            bids[auction.plant] = auction.bid + (seat != auction.bidders[-1])
    return {
        plant: bid
        for plant, bid in bids.items()
        if (money is None or bid <= money) and not why_barred(table, seat, plant)
    }


def _before_building(
    table: Table, money: Sequence[int | None]
) -> tuple[Table, Sequence[int | None]]:
    """With all that is settled before the next houses are built: the Step, and any payout."""
    table, money = after_scrapping(table).copy(), list(money)
    if table.phase is Phase.BUREAUCRACY:
        for seat, amount in enumerate(money):
            earned = ore_income(table, seat)
            if seat in table.waiting:
                firing = best_firing(table, seat)
                lit = min(len(table.cities[seat]), table.rules.cards.needs[firing.plants].powers)
                earned += income(table, seat, lit)
                table.fuel[seat] = table.fuel[seat].minus(firing.fuel)
            money[seat] = None if amount is None else amount + earned
        for market, tokens in enumerate(refills(table, table.step)):
            set_stock(table, market, table.stocks[market].plus(tokens))
        table.round += 1
    table.step = building_step(table)
    return table, money


def _yet_to_build(table: Table) -> tuple[int, ...]:
    return table.waiting if table.phase is Phase.BUILDING else table.order


def _purse(table: Table, seat: int, money: int | None) -> int:
    return int(_ROUNDS_SAVED * payout(len(table.cities[seat]))) if money is None else money


def _fuel_prices(table: Table, seat: int) -> dict[int, int]:
    """By the cities that a seat's plants then power, the least that it must yet pay for fuel."""
    prices = {table.fuelled(seat): 0}
    if table.phase is Phase.BUILDING or (table.phase is Phase.FUEL and seat not in table.waiting):
        return prices
    for buy, price in purchases(table, seat).items():
        power = table.rules.cards.most_power(table.plants[seat], table.fuel[seat].plus(buy.fuel))
        prices[power] = min(price, prices.get(power, price))
    return prices


def _cheapest(table: Table, seat: int, count: int, budget: int = CLOSED) -> int:
    """What so many cities cost; `CLOSED` if they cannot be built, or not within the budget."""
    work = WORK if count <= _MOST_EXACT else _SHORT_WORK
    build = cheapest_build(table, seat, count, work, budget)
    return building_price(table, seat, build.cities, build.new_network) if build else CLOSED
