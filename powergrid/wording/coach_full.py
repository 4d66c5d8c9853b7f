"""What the coach adds in a full game: the Steps, the end, and advice when it comes to matter."""

from powergrid.rules import Ask, Fuel, Table
from powergrid.wording.coach import Page, page

#: A fuel is running low with no more than so many tokens on sale.
_LOW = {Fuel.COAL: 7, Fuel.OIL: 7, Fuel.GARBAGE: 4}


def full_topics(table: Table) -> list[str]:
    """Those that suit a person's decision."""
    rules, seat, ask, most = table.rules, table.seat, table.ask, table.most_cities
    choosing, building = ask is Ask.AUCTION, ask is Ask.BUILD
    needs = rules.cards.needs[table.plants[seat]]
    low = any(needs[f] and sum(stock[f] for stock in table.stocks) <= n for f, n in _LOW.items())
    has_future = len(table.offer) < len(table.market) and rules.draws_after_sale[table.step - 1]
    near_step2 = table.step == 1 and rules.step2_by_count and most >= rules.step2_cities - 2
    suits = {
        "future": choosing and table.round > 1 and has_future,
        "weak": choosing and table.round > 2 and table.capacity(seat) <= len(table.cities[seat]),
        "scarce": ask is Ask.BUY and low,
        "leading": building and table.round > 2 and table.order[0] == seat,
        "before step 2": building and near_step2,
        "step 2": building and table.step == 2,
        "step 3": choosing and table.step == 3,
        "last plants": choosing and most >= rules.end_cities - 7,
        "last fuel": ask is Ask.BUY and most >= rules.end_cities - 5,
        "last cities": building and most >= rules.end_cities - 5,
    }
    return [name for name, due in suits.items() if due]


def full_pages(table: Table) -> dict[str, Page]:
    """By topic."""
    end, step2 = table.rules.end_cities, table.rules.step2_cities
    return {
        "full game": page(
            "status",
            "The full game",
            "This game goes on until someone has {n} cities, and passes through three "
            "Steps on the way. The coach will speak up when something new comes, and "
            "the light bulb still gives hints.",
            n=end,
        ),
        "future": page(
            "plants",
            "Plants to come",
            "The lower row is not for sale yet. Each sale brings a new plant and the "
            "market is sorted again, so a better one may move up for whoever chooses "
            "next. Do not buy a weak plant just to buy one.",
        ),
        "weak": page(
            "player",
            "Out of power",
            "Your plants cannot power more cities than you already have, so a new "
            "city would earn nothing. Look for a plant that powers several more, and "
            "that you can keep to the end.",
        ),
        "scarce": page(
            "fuel",
            "Running low",
            "A fuel that you burn is running low, and it can sell out. Have enough in "
            "store for the next round, and let your next plant burn something else.",
        ),
        "leading": page(
            "players",
            "Leading is dear",
            "You are first in the order, so you buy fuel and build last. A city that "
            "you cannot power earns nothing and keeps you there. Cities that you can "
            "power are still worth it.",
        ),
        "before step 2": page(
            "status",
            "Step 2 is near",
            "It begins after the building phase in which someone reaches {n} cities, "
            "and then cities have room for more players. If you are hemmed in, save "
            "for it instead of paying for long links.",
            n=step2,
        ),
        "step 2": page(
            "board",
            "Room to grow",
            "In Step 2 you may build in cities that hold a rival’s house, and they in "
            "yours. The house costs more, but the way is often short. The cheap "
            "places go quickly.",
        ),
        "step 3": page(
            "plants",
            "All for sale",
            "In Step 3 every plant on show is for sale, and cities have room once "
            "more. The end is seldom more than two rounds away.",
        ),
        "last plants": page(
            "player",
            "Your last plants",
            "The winner usually powers close to {n} cities. Compare that with the "
            "bolt in your panel: you can buy only one plant a round, and few rounds "
            "are left.",
            n=end,
        ),
        "threats": page(
            "players",
            "Who could end it",
            "The line under a player’s plants says how many cities they could have this "
            "round, at what price, and how many they would power. It turns gold when "
            "they could end the game. Point at it for more.",
        ),
        "last fuel": page(
            "fuel",
            "Any round now",
            "A player with savings can add five cities at once. From now on buy fuel "
            "for all the cities that you could have: in the end only those that you "
            "can power count.",
        ),
        "last cities": page(
            "players",
            "Count first",
            "Reach {n} cities only if you would power the most, counting what those "
            "who build after you can still add. If someone else ends the game, build "
            "all that you can power. Money only breaks a tie.",
            n=end,
        ),
    }
