"""A player that tries its options out before it chooses."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from powergrid.bots.cast import Character
from powergrid.bots.heuristic import Heuristic, ending
from powergrid.bots.heuristic.cities import PATIENCE
from powergrid.bots.heuristic.outlook import usual_rate
from powergrid.bots.heuristic.raising import raises
from powergrid.bots.heuristic.style import Style
from powergrid.bots.learned.network import Networks, trained
from powergrid.bots.learned.policy.pupil import Policy, Pupil
from powergrid.bots.search.candidates import WORK, candidates, variations
from powergrid.bots.search.race import race
from powergrid.bots.search.rollout import Skill, buying, making, offering
from powergrid.bots.search.trials import Trials
from powergrid.rules import Action, Ask, Bid, Bidding, Build, Offer, Pass, Table, must_pass
from powergrid.rules.phases.auction import why_barred

#: The merit of an Elektro's worth of what a character likes.
_LIKING = 0.001
#: The share of its expected premium that a rival is taken to be sure to pay.
_SURE = 0.7
#: Cities that cost two thirds more than usual; and the cities from the end that are near to it.
_LEAST_RATE, _NEAR_END = 0.6, 3


class Depth(NamedTuple):
    """The most trials that a move gets, by kind of decision; with none it is left to habit."""

    skill: Skill
    offer: int
    bid: int
    fuel: int
    build: int
    other: int
    #: A bid that is further than this from the habit's limit is not tried out.
    doubt: int = 999


DEPTHS = {
    "hard": Depth(Skill.HABIT, offer=0, bid=0, fuel=4, build=4, other=2),
    "expert": Depth(Skill.OWN, offer=4, bid=6, fuel=2, build=3, other=2, doubt=6),
    "master": Depth(Skill.BIDS, offer=48, bid=64, fuel=12, build=16, other=12),
}


class Choice(NamedTuple):
    action: Action
    #: None if no other move was tried.
    next_best: Action | None = None


class Searcher:
    """Plays as its habit would, except where trials show a better move."""

    def __init__(
        self,
        style: Style,
        seed: int,
        depth: Depth,
        effort: float = 1.0,
        stop: Callable[[], bool] | None = None,
        character: Character | None = None,
        networks: Networks | None = None,
    ) -> None:
        self._policy = Policy(networks or trained())
        self._habit = (
            Heuristic(style, seed, ending.THOROUGH)
            if depth.skill is Skill.HABIT
            else Pupil(self._policy, style, seed, ending.THOROUGH)
        )
        self._depth, self._effort, self._character = depth, effort, character
        self._stop = stop or (lambda: False)

    def move(self, table: Table) -> Action:
        return self.choose(table).action

    def choose(self, table: Table) -> Choice:
        usual, most = self._habit.move(table), self._most_trials(table)
        if not most or table.round >= PATIENCE or must_pass(table) or _wins_outright(table, usual):
            return Choice(usual)
        if _is_beyond_judgement(table):
            return Choice(usual)
        if table.ask is Ask.BID:
            return self._bid(table)
        moves = candidates(table, usual)
        if table.ask is Ask.BUILD and (last := ending.conceding_build(table, WORK)) is not None:
            moves = [Build(last), *(move for move in moves if _keeps_hope(table, move))]
            if len(moves) == 1:
                return Choice(moves[0])
        trials = self._trials(table)
        if table.ask is Ask.AUCTION:
            ranked = self._offers(trials, moves, most)
        else:
            ranked = self._moves(trials, moves, most)
        return Choice(*list(dict.fromkeys(ranked))[:2])

    def worth(self, table: Table, move: Action) -> int | None:
        """The most that it would pay for the plant that is bid for, or that this move offers."""
        if isinstance(move, Offer):
            plant, paid, refused = move.plant, move.bid, table.money[table.seat] + 1
        elif table.ask is Ask.BID and table.auction is not None and not must_pass(table):
            plant, paid = table.auction.plant, table.minimum_bid(table.auction.plant) - 1
            refused = table.auction.bid + 1
            if isinstance(move, Bid):
                paid, refused = move.bid, table.money[table.seat] + 1
        else:
            return None
        price = int(self._habit.worth(table, table.seat, plant))
        step = 2 + price // 8
        while refused - paid > 1:
            price = price if paid < price < refused else (paid + refused) // 2
            if (duel := _outbid(table, plant, price)) is None:
                refused = price
            elif self._first_paid(duel, [price]):
                paid, price = price, price + step
            else:
                refused, price = price, price - step
            step *= 2
        return paid if paid >= table.minimum_bid(plant) else None

    def _most_trials(self, table: Table) -> int:
        depth = self._depth
        by_ask = {
            Ask.AUCTION: depth.offer,
            Ask.BID: depth.bid,
            Ask.BUY: depth.fuel,
            Ask.BUILD: depth.build,
        }
        trials = by_ask.get(table.ask, depth.other)
        crowding = max(1, table.players / 4) ** 2  # more seats make longer trials, and more sales
        return trials and max(2, round(trials * self._effort / crowding))

    def _trials(self, table: Table) -> Trials:
        # All bids for one plant share their luck: fresh noise each time would end in giving up.
        moment = (len(table.waiting), table.auction.plant) if table.auction else table.moves
        rng = Random(f"search {self._habit.seed} {table.round} {moment}")
        return Trials(table, rng, self._habit.style, 1, self._depth.skill, self._policy)

    def _liking(self, table: Table, plant: int) -> float:
        character = self._character
        return _LIKING * character.liking_for(table.rules.cards[plant]) if character else 0

    def _moves(self, trials: Trials, moves: list[Action], most: int) -> list[Action]:
        """Moves of different purpose first, and then small changes to the best of them."""
        lines = [trials.add(making(move)) for move in moves]
        best, *rest = race(trials, lines, most, self._stop, self._likings(moves))
        near = [move for move in variations(trials.table, moves[best]) if move not in moves]
        moves = moves + near
        lines = [best, *(trials.add(making(move)) for move in near)]
        lines = race(trials, lines, most, self._stop, self._likings(moves))
        return [moves[line] for line in dict.fromkeys([lines[0], best, *rest, *lines])]

    def _likings(self, moves: list[Action]) -> dict[int, float]:
        if self._character is None:
            return {}
        return {line: _LIKING * self._character.liking(move) for line, move in enumerate(moves)}

    def _offers(self, trials: Trials, moves: list[Action], most: int) -> list[Action]:
        """An offer is tried twice: bidding on by habit, and being ready to pay well above that."""
        table = trials.table
        lines = [trials.add(making(move)) for move in moves]
        if len(table.waiting) > 1 and self._depth.skill is Skill.BIDS:
            for offer in [move for move in moves if isinstance(move, Offer)]:
                limit = self._habit.limit(table, table.seat, offer.plant)
                if limit >= offer.bid - 4:
                    limit = min(max(limit, offer.bid) * 5 // 4 + 3, table.money[table.seat])
                    lines.append(trials.add(offering(offer, table.seat, limit)))
                    moves.append(offer)
        bonus = {
            line: self._liking(table, move.plant)
            for line, move in enumerate(moves)
            if isinstance(move, Offer)
        }
        return [moves[line] for line in race(trials, lines, most, self._stop, bonus)]

    def _bid(self, table: Table) -> Choice:
        """The largest of its jumps at which getting the plant is better than leaving."""
        assert table.auction is not None
        plant, habit = table.auction.plant, self._habit
        least = table.minimum_bid(plant)
        expected = max(habit.limit(table, rival, plant) for rival in table.auction.bidders[1:])
        sure = int(least + _SURE * (expected - least))
        bids = raises(table, habit.seed, habit.style.flourish // 3, sure)
        bid = self._first_paid(table, bids)
        return Choice(Bid(bid), Pass()) if bid else Choice(Pass(), Bid(bids[-1]))

    def _first_paid(self, table: Table, prices: list[int]) -> int | None:
        """Of these falling prices, the first that it would pay rather than pass."""
        assert table.auction is not None
        seat, plant, most = table.seat, table.auction.plant, self._most_trials(table)
        limit = self._habit.limit(table, seat, plant)
        trials = self._trials(table)
        passing = trials.add(making(Pass()))

        def pays(price: int) -> bool:
            if abs(price - limit) > self._depth.doubt + max(0, limit - plant) // 2:
                return price < limit
            line = trials.add(buying(seat, price))
            lines = [line, passing] if price <= limit else [passing, line]
            bonus = {line: self._liking(table, plant)}
            return race(trials, lines, most, self._stop, bonus)[0] == line

        if prices[-1] > limit:  # it will most likely pass, which one race can tell
            return next(filter(pays, prices[:-1]), prices[-1]) if pays(prices[-1]) else None
        return next(filter(pays, prices), None)


def _outbid(table: Table, plant: int, price: int) -> Table | None:
    """The auction for a plant when `price` is the seat's next bid; None if nobody can force it."""
    seat = table.seat
    bidders = table.auction.bidders if table.auction else table.waiting
    rivals = [
        rival
        for rival in bidders
        if rival != seat and table.money[rival] >= price - 1 and not why_barred(table, rival, plant)
    ]
    if not rivals:
        return None
    duel = table.copy()
    duel.ask, duel.auction = Ask.BID, Bidding(plant, price - 1, (seat, *rivals))
    return duel


def _is_beyond_judgement(table: Table) -> bool:
    """Where cities cost this much the evaluation would never build, and only the end is tried."""
    far_from_end = table.most_cities < table.rules.end_cities - _NEAR_END
    return far_from_end and usual_rate(table.area, 1) < _LEAST_RATE


def _keeps_hope(table: Table, move: Action) -> bool:
    return isinstance(move, Build) and not (
        move.new_network or ending.loses_after(table, move.cities, WORK)
    )


def _wins_outright(table: Table, usual: Action) -> bool:
    return (
        isinstance(usual, Build)
        and usual.new_network is None
        and len(usual.cities) >= ending.cities_to_end(table, table.seat) > 0
        and ending.wins_with(table, table.seat, usual.cities, WORK)
    )
