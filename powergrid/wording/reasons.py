"""Why a move was made, in words that suit the log, a hint and the review alike."""

from powergrid.bots.reasons import Reason, Why
from powergrid.rules import FUELS, Action, Bid, Build, Buy, Offer, Power, Rules, Scrap
from powergrid.wording.language import _, ngettext
from powergrid.wording.terms import fuel_list, fuel_word, listed, market_name

_ABOUT_PLACES = Why.SAME_FOR_LESS, Why.ROOM_TO_GROW, Why.HEMS_RIVAL_IN


def explain_reason(reason: object, rules: Rules | None = None) -> str:
    """One short line; empty for a move that came with no reason."""
    if not isinstance(reason, Reason):
        return ""
    why, n, other = reason.why, reason.n, reason.other
    than = _with(reason.than, rules)
    if why in _ABOUT_PLACES and isinstance(reason.than, Build) and reason.than.cities[1:]:
        than = _("otherwise")  # their number would not tell the two moves apart
    if claim := _claim(why, n):
        # Translators: such as "Earns 64 (with no city: 54)."
        text = _("{claim} ({other_move}: {n}).")
        return text.format(claim=claim.format(n=n), other_move=than, n=other)
    fuel = next((fuel_word(kind, rules) for kind in FUELS if kind == reason.about), "")
    return _sentence(why, n).format(n=n, other=other, other_move=than, fuel=fuel)


def _claim(why: Why, n: int) -> str | None:
    """For a reason that sets its figure against that of the other move."""
    return {
        Why.MORE_CAPACITY: ngettext("Capacity for {n} city", "Capacity for {n} cities", n),
        Why.MORE_FUELLED: ngettext("Fuel for {n} city", "Fuel for {n} cities", n),
        Why.TOWARDS_A_RUN: ngettext("{n} token still to buy", "{n} tokens still to buy", n),
        Why.MORE_POWERED: _("Can power {n} this round"),
        Why.KEEPS_MONEY: _("Keeps {n} Elektro"),
        Why.SAME_FOR_LESS: _("Does as much for {n}"),
        Why.CHEAPER_TO_RUN: _("A round’s fuel costs {n}"),
        Why.MINE_EARNS: _("Exports {n} a round"),
        Why.EARNS_MORE: _("Earns {n}"),
        Why.SAVES_FUEL: _("Uses up fuel worth {n}"),
        Why.BUILDS_EARLIER: _("So far no. {n} to build next round"),
        Why.ROOM_TO_GROW: _("The next 3 cities cost {n}"),
        Why.LEAVE_RIVAL_SHORT: _("Leaves a rival fuel for {n}"),
        Why.DEARER_FUEL: _("A rival’s fuel costs {n}"),
        Why.HEMS_RIVAL_IN: _("A rival’s next 3 cities cost {n}"),
        Why.LAST_BUILD: _("Powers {n} at the end"),
        Why.KEEP_FOR_TIE: _("Keeps {n} for a tie"),
    }.get(why)


def _sentence(why: Why, n: int) -> str:
    return {
        Why.NO_PERMIT: _("No permit for this plant."),
        Why.NO_MONEY_TO_BID: _("Too little money to bid."),
        Why.NO_CITY_IN_REACH: _("No free city is affordable."),
        Why.NO_GAIN: _("No more capacity {other_move}."),
        Why.SPARE_CAPACITY: _("Capacity {n} is ahead of the cities owned: {other}."),
        Why.WOULD_STAY_DARK: _("Saves {n}: further cities would stay dark."),
        Why.AS_GOOD_ON_SALE: _("Plant {n} is no weaker, and opens at {other}."),
        Why.TOO_DEAR: _("Saves {n} Elektro, and forgoes {other} capacity."),
        Why.ENOUGH_FUEL: ngettext(
            "Saves {other}: fuel for {n} city will do.",
            "Saves {other}: fuel for {n} cities will do.",
            n,
        ),
        Why.STOCK_UP: _("Stores {fuel}: {n} burn each round, {other} come in."),
        Why.DENIES_PLANT: _("It would raise a rival’s capacity from {n} to {other}."),
        Why.START_STEP_2: _("Starts Step 2, which opens up the cities."),
        Why.HOLD_OFF_STEP_2: _("Step 2 would start {other_move}."),
        Why.END_GAME: ngettext(
            "Ends the game with {n} city powered.", "Ends the game with {n} cities powered.", n
        ),
        Why.HOLD_OFF_END: _("Building more would end the game with {n} powered."),
    }[why]


def _with(move: Action | None, rules: Rules | None) -> str:
    """The other move in a few words."""
    match move:
        case Offer(plant):
            return _("with plant {plant}").format(plant=plant)
        case Bid():
            return _("with this plant")
        case Scrap(plant):
            return _("scrapping {plant}").format(plant=plant)
        case Buy(fuel, market) if any(fuel):
            words = _("with {what}").format(what=fuel_list(fuel, rules))
            if sum(map(bool, fuel)) + bool(market) > 2:
                words = ngettext("with {n} token", "with {n} tokens", sum(fuel)).format(n=sum(fuel))
            named = market and rules and market in [known.name for known in rules.markets]
            return f"{words}, {market_name(market)}" if market and named else words
        case Buy():
            return _("buying none")
        case Build((city,)):
            return _("with {what}").format(what=city)
        case Build(cities) if cities:
            return ngettext("with {n} city", "with {n} cities", len(cities)).format(n=len(cities))
        case Build():
            return _("building none")
        case Power(plants) if plants:
            return _("running {plants}").format(plants=listed(sorted(plants)))
        case Power():
            return _("running none")
        case _:
            return _("with no plant")
