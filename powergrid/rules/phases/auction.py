"""Phase 2: plants are auctioned, and scrapped by those who then own too many."""

from powergrid.rules import events, plant_market
from powergrid.rules import refusals as no
from powergrid.rules.actions import Bid, Offer, Pass, Scrap, is_fuel
from powergrid.rules.game import Game
from powergrid.rules.plant_market import without
from powergrid.rules.table import Ask, Bidding, Phase, Table

_AUCTION, _BID = Ask.AUCTION, Ask.BID  # looked up once, as half of all moves are these


def announce(game: Game) -> None:
    game.tell(events.PhaseBegan(game.table.round, Phase.AUCTION))


def begin(game: Game) -> None:
    table = game.table
    table.ask = _AUCTION
    table.bought = ()
    table.waiting = table.order if table.market else ()


def finish(game: Game) -> None:
    if game.table.step3_drawn and game.table.step < 3:
        plant_market.discard_step3_card(game)


def why_barred(table: Table, seat: int, plant: int) -> no.Refusal | None:
    """Why a seat may neither offer a plant nor bid on it, at any price."""
    for hook in table.rules.hooks.may_bid:
        if refusal := hook(table, seat, plant):
            return refusal
    return None


def plants_to_offer(table: Table, seat: int) -> list[int]:
    """Those for sale on which a seat may open, and can."""
    return [
        plant
        for plant in table.offer
        if table.minimum_bid(plant) <= table.money[seat] and not why_barred(table, seat, plant)
    ]


def must_buy(table: Table, seat: int) -> bool:
    """Everyone who can must buy in the first round."""
    return table.round == 1 and bool(plants_to_offer(table, seat))


def scrappable(table: Table, seat: int, new: int) -> tuple[int, ...]:
    """The plants of which one must go once the seat has this one; none while it has room."""
    cards = table.rules.cards
    older = tuple([plant for plant in cards.power_plants(table.plants[seat]) if plant != new])
    return older if len(older) + len(cards.power_plants((new,))) > table.rules.plant_limit else ()


def add_plant(table: Table, seat: int, plant: int, price: int) -> None:
    """Pay for a plant and own it. Draws no card, so previews may use it."""
    table.money[seat] -= price
    table.plants[seat] = tuple(sorted((*table.plants[seat], plant)))


def scrap_plant(table: Table, seat: int, action: Scrap) -> None:
    table.plants[seat] = without(table.plants[seat], action.plant)
    table.fuel[seat] = table.fuel[seat].minus(action.returned)
    table.gone += (action.plant,)


def check_offer(table: Table, action: Offer) -> no.Refusal | None:
    if type(action.plant) is not int:
        return no.Malformed()
    if action.plant not in table.offer:
        return no.NotForSale(action.plant)
    return _check_bid(
        table, table.waiting[0], action.plant, action.bid, table.minimum_bid(action.plant)
    )


def offer(game: Game, action: Offer) -> None:
    table = game.table
    seat = table.waiting[0]
    if game.events is not None:
        game.events.append(events.Offered(seat, action.plant, action.bid))
    seats = sorted(table.waiting)
    after = seats.index(seat) + 1
    _go_on(game, Bidding(action.plant, action.bid, (*seats[after:], *seats[:after])))


def check_bid(table: Table, action: Bid) -> no.Refusal | None:
    auction = table.auction
    assert auction is not None
    return _check_bid(table, auction.bidders[0], auction.plant, action.bid, auction.bid + 1)


def bid(game: Game, action: Bid) -> None:
    auction = game.table.auction
    assert auction is not None
    if game.events is not None:
        game.events.append(events.Raised(auction.bidders[0], action.bid))
    _go_on(game, Bidding(auction.plant, action.bid, auction.bidders[1:] + auction.bidders[:1]))


def check_drop_out(_table: Table, _action: Pass) -> None:
    return None


def drop_out(game: Game, _action: Pass) -> None:
    auction = game.table.auction
    assert auction is not None
    if game.events is not None:
        game.events.append(events.DroppedOut(auction.bidders[0]))
    _go_on(game, Bidding(auction.plant, auction.bid, auction.bidders[1:]))


def check_decline(table: Table, _action: Pass) -> no.Refusal | None:
    return no.MustBuyPlant() if must_buy(table, table.waiting[0]) else None


def decline(game: Game, _action: Pass) -> None:
    seat = game.table.waiting[0]
    if game.events is not None:
        game.events.append(events.Declined(seat))
    _end_turn(game, seat, bought=False)


def check_scrap(table: Table, action: Scrap) -> no.Refusal | None:
    assert table.auction is not None
    seat, cards = table.seat, table.rules.cards
    if type(action.plant) is not int or not is_fuel(action.returned):
        return no.Malformed()
    if action.plant == table.auction.plant:
        return no.JustBought(action.plant)
    if action.plant not in table.plants[seat]:
        return no.NotYourPlant(action.plant)
    if not cards.power_plants((action.plant,)):
        return no.IsAMine(action.plant)
    kept, held = without(table.plants[seat], action.plant), table.fuel[seat]
    least = cards.least_returns(kept, held)
    if action.returned in least or action.returned in cards.strict_returns(
        kept, action.plant, held
    ):
        return None
    return no.WrongReturn(tuple(least))


def scrap(game: Game, action: Scrap) -> None:
    seat = game.table.seat
    scrap_plant(game.table, seat, action)
    if game.events is not None:
        game.events.append(events.Scrapped(seat, action.plant, action.returned))
    _end_turn(game, seat, bought=True)


def replace_sold(game: Game) -> None:
    if game.table.rules.draws_after_sale[game.table.step - 1]:
        plant_market.draw(game)


def _check_bid(table: Table, seat: int, plant: int, amount: int, least: int) -> no.Refusal | None:
    if type(amount) is not int:
        return no.Malformed()
    if table.rules.hooks.may_bid and (refusal := why_barred(table, seat, plant)):
        return refusal
    if amount < least:
        return no.BidTooLow(least)
    return no.CannotAfford(amount - table.money[seat]) if amount > table.money[seat] else None


def _go_on(game: Game, auction: Bidding) -> None:
    game.table.auction = auction
    game.table.ask = _BID
    if len(auction.bidders) == 1:
        _sell(game, auction.bidders[0], auction.plant, auction.bid)


def _sell(game: Game, seat: int, plant: int, price: int) -> None:
    table = game.table
    plant_market.take_off(table, plant)
    add_plant(table, seat, plant, price)
    table.bought += (seat,)
    if game.events is not None:
        game.events.append(events.Sold(seat, plant, price))
    for hook in table.rules.hooks.after_sale:
        hook(game, plant)
    replace_sold(game)
    if len(table.rules.cards.power_plants(table.plants[seat])) > table.rules.plant_limit:
        table.ask = Ask.SCRAP
    else:
        _end_turn(game, seat, bought=True)


def _end_turn(game: Game, seat: int, bought: bool) -> None:
    table = game.table
    table.auction = None
    table.ask = _AUCTION
    table.waiting = without(table.waiting, seat)
    for hook in table.rules.hooks.after_auction_turn:
        hook(game, bought)
    if not table.market:
        table.waiting = ()
