"""The two or three sentences with which a review ends."""

from enum import Enum

from powergrid.bots.reasons.upshot import Upshot
from powergrid.host.review.findings import Review, Transcript
from powergrid.message import Message
from powergrid.rules import Action, Ask, Table, score
from powergrid.wording.language import _, ngettext, say
from powergrid.wording.terms import listed


class Habit(Enum):
    """What the better move did differently, and the advice that follows from it."""

    PAY_LESS = Message("Settle what a plant is worth before you bid, and pay no more")
    BUY_FEWER_PLANTS = Message("Pass more often in the auction, and wait for a plant that lasts")
    BID_ON = Message("Stay in the bidding longer for a plant that you need")
    BUY_PLANTS = Message("Take a useful plant while it is on offer, rather than pass")
    STRONGER_PLANT = Message("Go for the plant that powers more cities")
    THRIFTIER_PLANT = Message("Weigh each plant’s price and fuel before you choose one")
    SCRAP_WEAKEST = Message("Scrap the plant that powers the fewest cities")
    SCRAP_DEAREST = Message("Think of the fuel when you choose which plant to scrap")
    FUEL_MORE_CITIES = Message("Buy fuel for more cities, counting those that you will build")
    STOCK_UP = Message("Buy more fuel than one round needs, before your rivals can")
    BUY_LESS_FUEL = Message("Buy less fuel, and keep the money for cities and plants")
    OTHER_FUEL = Message("Compare the fuels’ prices, and what your rivals need, before you buy")
    END_THE_GAME = Message("Count who would power the most, and end the game when that suits you")
    PLAY_ON = Message("Count who would power the most before you end the game")
    BUILD_MORE = Message("Put your money into cities sooner")
    BUILD_LESS = Message("Build fewer cities at a time, and keep money in hand")
    BUILD_CHEAPER = Message("Look for the cheapest set of cities before you build")
    BUILD_ELSEWHERE = Message("Choose cities for where they lead, not only for their price")
    RUN_MORE = Message("Run every plant that powers a further city")
    BURN_LESS = Message("Keep the fuel that is worth more than it earns")


def debrief(game: Transcript, review: Review, seat: int) -> list[str]:
    """The one or two habits that cost the most, and then what the final position says."""
    costs: dict[Habit, int] = {}
    rounds: dict[Habit, set[int]] = {}
    for mistake in review.mistakes_of(seat):
        table = game.tables[mistake.at]
        if habit := habit_of(table, game.actions[mistake.at], mistake.other):
            costs[habit] = costs.get(habit, 0) + mistake.points
            rounds.setdefault(habit, set()).add(table.round)
    sentences = []
    for habit in sorted(costs, key=lambda habit: -costs[habit])[:2]:
        text = ngettext("{advice} (round {n}).", "{advice} (rounds {n}).", len(rounds[habit]))
        sentences.append(text.format(advice=say(habit.value), n=listed(sorted(rounds[habit]))))
    if not sentences:
        sentences.append(_("No move that was tried was clearly better than the one played."))
    return [*sentences, _ending(game.tables[-1], seat)]


def habit_of(table: Table, played: Action, better: Action) -> Habit | None:
    old, new = Upshot(table, played), Upshot(table, better)
    match table.ask:
        case Ask.AUCTION | Ask.BID:
            return _in_auction(old, new)
        case Ask.SCRAP:
            return Habit.SCRAP_WEAKEST if new.capacity > old.capacity else Habit.SCRAP_DEAREST
        case Ask.BUY:
            return _in_buying(old, new)
        case Ask.BUILD:
            return _in_building(old, new)
        case Ask.POWER:
            return Habit.RUN_MORE if new.income > old.income else Habit.BURN_LESS
    return None


def _in_auction(old: Upshot, new: Upshot) -> Habit:
    bidding = old.table.ask is Ask.BID
    if old.plant is None:
        return Habit.BID_ON if bidding else Habit.BUY_PLANTS
    if new.plant is None:
        return Habit.PAY_LESS if bidding else Habit.BUY_FEWER_PLANTS
    if new.plant == old.plant:
        return Habit.PAY_LESS
    return Habit.STRONGER_PLANT if new.capacity > old.capacity else Habit.THRIFTIER_PLANT


def _in_buying(old: Upshot, new: Upshot) -> Habit:
    if new.fuelled > old.fuelled:
        return Habit.FUEL_MORE_CITIES
    more = sum(new.after.fuel[new.seat]) - sum(old.after.fuel[old.seat])
    return Habit.STOCK_UP if more > 0 else Habit.BUY_LESS_FUEL if more else Habit.OTHER_FUEL


def _in_building(old: Upshot, new: Upshot) -> Habit:
    if new.ends_game != old.ends_game:
        return Habit.END_THE_GAME if new.ends_game else Habit.PLAY_ON
    if new.cities != old.cities:
        return Habit.BUILD_MORE if new.cities > old.cities else Habit.BUILD_LESS
    return Habit.BUILD_CHEAPER if new.paid < old.paid else Habit.BUILD_ELSEWHERE


def _ending(table: Table, seat: int) -> str:
    """What held the seat back when the game ended."""
    result = score(table)
    winner = result.ranking[0]
    powered, cities, capacity = result.powered[seat], result.cities[seat], table.capacity(seat)
    needed, money = result.powered[winner], result.money[winner] - result.money[seat]
    if seat in result.winners:
        text = _("It was enough to win: cities {cities}, capacity {capacity}, powered {powered}.")
    elif powered == needed and not money:
        text = _("Own more cities at the end: they broke the tie.")
    elif powered == needed:
        text = _("Keep more money in the last round: the tie was lost by {money} Elektro.")
    elif powered < min(cities, capacity):
        text = _(
            "Secure the last round’s fuel: it was enough for only {powered}, and the winner "
            "powered {needed}."
        )
    elif capacity < needed <= cities or capacity + 1 < cities:
        text = _(
            "Get large plants before the end: capacity was {capacity}, and the winner powered "
            "{needed}."
        )
    elif cities < needed <= capacity or cities + 1 < capacity:
        text = _(
            "Save more for the last cities: the network had {cities} with capacity {capacity}, "
            "and the winner powered {needed}."
        )
    else:
        text = _(
            "Grow plants and network faster: they powered {powered} at the end, and the winner’s "
            "{needed}."
        )
    return text.format(
        powered=powered, cities=cities, capacity=capacity, needed=needed, money=money
    )
