"""The rulebook's paragraphs, each in the form that is true of the rules in force."""

from collections.abc import Iterator

from powergrid.rules import PLANTS, Rules
from powergrid.rules.declaration import Topic, slashed
from powergrid.rules.special import trust
from powergrid.rules.special.blackout import Blackout
from powergrid.rules.special.discount import Discount
from powergrid.rules.special.mines import ExportMarket
from powergrid.rules.special.order_after_auction import OrderAfterAuction
from powergrid.rules.special.restock import Restock
from powergrid.wording.cities import ordinary_site
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, as_phrase, phrase
from powergrid.wording.terms import market_name


def paragraphs(rules: Rules, topic: Topic) -> list[Phrase]:
    write = {
        "overview": _overview,
        "auction": _auction,
        "fuel": _fuel,
        "building": _building,
        "bureaucracy": _bureaucracy,
        "steps": _steps,
        "over": _end,
    }[topic]
    return [as_phrase(paragraph) for paragraph in write(rules)]


def _paragraph(*sentences: str, **values: int | str) -> Phrase:
    """Empty sentences are left out."""
    return phrase(" ".join(filter(None, sentences)), **values)


def _overview(rules: Rules) -> Iterator[str | Phrase]:
    yield _(
        "You run a power company. You buy plants, buy the fuel that they burn, and link "
        "cities to your network. Each round you are paid for the cities that you light."
    )
    yield _paragraph(
        _(
            "The game ends when someone has {n} cities. Whoever can then power the most "
            "cities wins, and that need not be the one who has the most."
        ),
        n=rules.end_cities,
    )
    yield _paragraph(
        _("A round has five phases: auction, order, fuel, building and bureaucracy.")
        if rules.find(OrderAfterAuction)
        else _("A round has five phases: order, auction, fuel, building and bureaucracy."),
        _("Everyone has finished one before the next begins."),
    )
    yield _(
        "The order goes by most cities, and on a tie by the highest plant. Leading has its "
        "price, as the leader offers a plant first but buys fuel and builds last."
    )
    if rules.find(trust.Trust):
        yield _(
            "Before round 1 you place the Trust’s houses: the first player one, the other two, "
            "the first two, the other one. After the first, each goes in an empty city with a "
            "link to one of the Trust’s, if there is any."
        )


def _auction(rules: Rules) -> Iterator[str | Phrase]:
    yield _paragraph(
        _("A plant’s number is its lowest price, unless it is discounted.")
        if rules.find(Discount)
        else _("A plant’s number is its lowest price."),
        _(
            "Its foot shows the fuel that one run burns and, in the house, the cities that it "
            "then powers."
        ),
        _("Every plant on show is for sale.")
        if rules.for_sale[0] >= rules.shown
        else _("Of the {shown} plants on show, the lowest {n} are for sale."),
        shown=rules.shown,
        n=rules.for_sale[0],
    )
    yield _(
        "In turn order, offer a plant with a first bid, or pass and buy none this round. "
        "The others then raise or drop out, clockwise, and the last one in pays their "
        "bid. Each player buys at most one plant a round; an opener who is outbid chooses "
        "again."
    )
    yield _("In the first round everyone must buy, and the order is then set again.")
    yield _paragraph(
        _(
            "You may own {n} plants. With one more, scrap an older one. Its fuel moves to "
            "your other plants, and only what no longer fits is lost."
        ),
        _("Mines do not count, and are never scrapped.") if rules.find(ExportMarket) else "",
        n=rules.plant_limit,
    )
    if rules.find(trust.Trust):
        yield _paragraph(
            _(
                "Once one of you has bought or passed, the Trust takes the highest plant for sale. "
                "With {n} plants it does so only if that is higher than its lowest, which leaves."
            ),
            n=trust.PLANT_LIMIT,
        )


def _fuel(rules: Rules) -> Iterator[str | Phrase]:
    yield _paragraph(
        _("In reverse order, take turns to buy one token, until everyone has taken none.")
        if rules.token_turns
        else _("In reverse order, buy fuel."),
        _(
            "Tokens are sold cheapest first, so each purchase raises the price for those who "
            "follow."
        ),
    )
    twice = all(card.stores == 2 * card.burns for card in map(rules.cards.__getitem__, PLANTS))
    yield _paragraph(
        _("A plant stores twice what it burns.")
        if twice
        else _("A plant stores twice what it burns, unless its card says otherwise."),
        _(
            "You can buy only what your plants can store, and fuel moves freely between them. A "
            "hybrid takes any mix of coal and oil. Wind farms and the fusion plant need nothing."
        ),
    )
    if rules.find(trust.Trust):
        yield _(
            "Between your two turns the Trust takes one run’s fuel for each of its plants, "
            "cheapest first. For hybrids it takes coal and oil by turns. All of it returns to "
            "the supply before the refill."
        )


def _building(rules: Rules) -> Iterator[str | Phrase]:
    land = rules.land
    ordinary = ordinary_site(rules.source.board, land)
    special = dict(land.special)
    sites = [special.get(city.name, land.usual) for city in rules.source.board.cities]
    if rules.second_network:
        first = _("Your first may be any starting city with room, and costs only its house.")
    elif all(site.start and site.open[0] for site in sites):
        first = _("Your first may be any empty city, and costs only its house.")
    else:
        first = _("Your first must be empty and open to a new network, and costs only its house.")
    yield _paragraph(
        _("In reverse order, add as many cities as you like and can pay for."),
        _("In round 1 you can only begin networks.") if rules.second_network else "",
        first,
    )
    yield _paragraph(
        _("A further city costs its house plus the cheapest way there, in links and tolls.")
        if any(site.toll for site in sites)
        else _("A further city costs its house plus the cheapest links from any city of yours."),
        "" if rules.link_cap is None else _("You never pay more than {cap} for the links."),
        "" if rules.island_fee is None else _("For a new island you pay {fee} instead."),
        _(
            "The way may lead through other cities, even full ones, but stays inside the "
            "regions in play."
        ),
        cap=rules.link_cap or 0,
        fee=rules.island_fee or 0,
    )
    room = [len(ordinary.open_slots(step)) for step in (1, 2, 3)]
    alike = all((site.slots, site.open) == (ordinary.slots, ordinary.open) for site in sites)
    yield _paragraph(
        _("A city holds as many players as the number of the Step, each only once.")
        if alike and room == [1, 2, 3]
        else _("In Steps 1/2/3 an ordinary city holds {room} players, each only once."),
        _("A network ends at {n} cities."),
        room=slashed(room),
        n=rules.most_cities,
    )
    if rules.find(trust.Trust):
        yield _paragraph(
            _(
                "When you build in an empty city, the Trust takes its second place, while its {n} "
                "houses last. They count neither for Step 2 nor for the end."
            ),
            n=trust.HOUSES,
        )


def _bureaucracy(rules: Rules) -> Iterator[str | Phrase]:
    yield _paragraph(
        _("In turn order, run enough plants to power all that you can.")
        if rules.full_output
        else _("In turn order, run whichever plants you like."),
        _(
            "Each runs once, on exactly its fuel. You are paid for the cities of yours that they "
            "power. Spare power is wasted, and burnt fuel returns to the supply."
        ),
    )
    if blackout := rules.find(Blackout):
        yield _paragraph(
            _("The grid bears {n} new houses a round. In a blackout no payout falls below 0."),
            n=blackout.limit * rules.players,
        )
    if not any(rules.going_under):
        under = ""
    elif rules.spared or rules.going_under != (1, 1):
        under = _("Until Step 3 high plants go under the pile, as said above, and are replaced.")
    elif rules.last_step == 1:
        under = _("The highest plant on show goes under the pile and is replaced.")
    else:
        under = _("Until Step 3 the highest plant on show goes under the pile and is replaced.")
    yield _paragraph(
        _("Then both markets are refilled from the supply while it lasts. {market} comes first.")
        if rules.markets[1:]
        else _("Then the fuel market is refilled from the supply, as far as that lasts."),
        under,
        market=market_name(rules.markets[-1].name),
    )


def _steps(rules: Rules) -> Iterator[str | Phrase]:
    restock = rules.find(Restock)
    yield _paragraph(
        _(
            "Step 2 begins after the building phase in which someone reaches {n} cities, or "
            "every place is taken. The lowest plant leaves the market, once."
        )
        if rules.step2_by_count
        else _("Step 2 begins with the phase after the Step 3 card is first drawn."),
        _("With each Step, cities have room for more players and the refill changes."),
        n=rules.step2_cities,
    )
    if restock:
        yield _(
            "Step 3 begins as soon as its card is drawn from the pile. The card leaves with "
            "the lowest plant, and from then on a plant that is sold is replaced."
        )
    else:
        yield _paragraph(
            _("Step 3 begins with the phase after its card is drawn from the pile.")
            if rules.step2_by_count
            else _("Step 3 begins with the phase after that card is drawn again."),
            _(
                "The card leaves with the lowest plant, and the plants that were put under the "
                "pile are shuffled and come back."
            ),
        )
    yield _paragraph(
        _(
            "In Step 3 there are {n} plants on show, all for sale, and each round the lowest "
            "leaves."
        ),
        n=restock.step3_size if restock else rules.shown - 2,
    )


def _end(rules: Rules) -> Iterator[str | Phrase]:
    yield _paragraph(
        _(
            "The game ends after the building phase in which someone reaches {n} cities, or "
            "no room is left in any city. Those who have yet to build still do."
        ),
        n=rules.end_cities,
    )
    yield _paragraph(
        _(
            "Whoever can power the most of their cities, with the plants and fuel that they "
            "hold, wins."
        ),
        "" if rules.hooks.last_accounts else _("Nobody is paid again."),
        _("Mines sell once more.") if rules.find(ExportMarket) else "",
        _("Only if the last round has a blackout is everyone paid again, less the fine.")
        if rules.find(Blackout)
        else "",
        _("On a tie the most money wins, and then the most cities."),
    )
    yield _("So buy fuel for the last round too, and do not end a game that you would lose.")
