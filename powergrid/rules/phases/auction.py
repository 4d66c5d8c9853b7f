"""Phase 2: plants are auctioned, and scrapped by those who then own too many."""

from typing import TYPE_CHECKING

from powergrid.rules import events, plant_market
from powergrid.rules import refusals as no
from powergrid.rules.actions import Bid, Offer, Pass, Scrap
from powergrid.rules.events import Exit
from powergrid.rules.phases.order import set_order
from powergrid.rules.plant_market import without
from powergrid.rules.stores import return_options
from powergrid.rules.table import Ask, Bidding, Table

if TYPE_CHECKING:
    from powergrid.rules.game import Game

_BID = Ask.BID  # looked up once, as a third of all moves are bids


def begin(game: "Game") -> None:
    table = game.table
    table.ask = Ask.AUCTION
    table.bought = ()
    table.waiting = table.order if table.market else ()
    if table.rules.discount and table.market:
        table.discount = table.market[0]
        if game.events is not None:
            game.events.append(events.Discounted(table.discount))


def finish(game: "Game") -> None:
    table = game.table
    if table.discount is not None:
        plant, table.discount = table.discount, None
        plant_market.remove(game, plant, Exit.DISCOUNT_UNSOLD)
        plant_market.draw(game)
    elif not table.bought and not table.rules.discount:
        plant_market.replace_lowest(game, Exit.NO_SALE)
    if table.step3_drawn and table.step < 3:
        plant_market.discard_step3_card(game)
    if table.round == 1:
        set_order(game)


def check_offer(table: Table, action: Offer) -> no.Refusal | None:
    if action.plant not in table.offer:
        return no.NotForSale(action.plant)
    return _check_amount(action.bid, table.minimum_bid(action.plant), table.money[table.seat])


def offer(game: "Game", action: Offer) -> None:
    table = game.table
    seat = table.waiting[0]
    if game.events is not None:
        game.events.append(events.Offered(seat, action.plant, action.bid))
    seats = sorted(table.waiting)
    after = seats.index(seat) + 1
    _go_on(game, Bidding(action.plant, action.bid, (*seats[after:], *seats[:after])))


def check_bid(table: Table, action: Bid) -> no.Refusal | None:
    assert table.auction is not None
    return _check_amount(action.bid, table.auction.bid + 1, table.money[table.auction.bidders[0]])


def bid(game: "Game", action: Bid) -> None:
    auction = game.table.auction
    assert auction is not None
    if game.events is not None:
        game.events.append(events.Raised(auction.bidders[0], action.bid))
    _go_on(game, Bidding(auction.plant, action.bid, auction.bidders[1:] + auction.bidders[:1]))


def check_drop_out(_table: Table, _action: Pass) -> None:
    return None


def drop_out(game: "Game", _action: Pass) -> None:
    auction = game.table.auction
    assert auction is not None
    if game.events is not None:
        game.events.append(events.DroppedOut(auction.bidders[0]))
    _go_on(game, Bidding(auction.plant, auction.bid, auction.bidders[1:]))


def check_decline(table: Table, _action: Pass) -> no.Refusal | None:
    return no.MustBuyPlant() if table.round == 1 else None


def decline(game: "Game", _action: Pass) -> None:
    table = game.table
    if game.events is not None:
        game.events.append(events.Declined(table.waiting[0]))
    table.waiting = table.waiting[1:]


def check_scrap(table: Table, action: Scrap) -> no.Refusal | None:
    assert table.auction is not None
    seat = table.seat
    if action.plant == table.auction.plant:
        return no.JustBought(action.plant)
    if action.plant not in table.plants[seat]:
        return no.NotYourPlant(action.plant)
    options = return_options(without(table.plants[seat], action.plant), table.fuel[seat])
    return None if action.returned in options else no.WrongReturn(tuple(options))


def scrap(game: "Game", action: Scrap) -> None:
    table = game.table
    seat = table.seat
    table.plants[seat] = without(table.plants[seat], action.plant)
    table.fuel[seat] = table.fuel[seat].minus(action.returned)
    table.gone += (action.plant,)
    if game.events is not None:
        game.events.append(events.Scrapped(seat, action.plant, action.returned))
    _close(table, seat)


def _check_amount(amount: int, minimum: int, money: int) -> no.Refusal | None:
    if amount < minimum:
        return no.BidTooLow(minimum)
    return no.CannotAfford(amount - money) if amount > money else None


def _go_on(game: "Game", auction: Bidding) -> None:
    game.table.auction = auction
    game.table.ask = _BID
    if len(auction.bidders) == 1:
        _sell(game, auction.bidders[0], auction.plant, auction.bid)


def _sell(game: "Game", seat: int, plant: int, price: int) -> None:
    table = game.table
    table.money[seat] -= price
    table.plants[seat] = tuple(sorted((*table.plants[seat], plant)))
    table.market = without(table.market, plant)
    table.bought += (seat,)
    if game.events is not None:
        game.events.append(events.Sold(seat, plant, price))
    if plant == table.discount:
        table.discount = None
    if plant == table.rules.last_uranium_plant:
        table.uranium_stopped = True
        if game.events is not None:
            game.events.append(events.UraniumStopped(plant))
    plant_market.draw(game)
    if len(table.plants[seat]) > table.rules.plant_limit:
        table.ask = Ask.SCRAP
    else:
        _close(table, seat)


def _close(table: Table, buyer: int) -> None:
    table.auction = None
    table.ask = Ask.AUCTION
    table.waiting = without(table.waiting, buyer) if table.market else ()
