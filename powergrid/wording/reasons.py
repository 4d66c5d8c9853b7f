"""Why a bot made its move, in words that suit the log and a hint alike."""

from powergrid.bots.reasons import Reason, Why
from powergrid.wording.language import _, ngettext


def explain_reason(reason: object) -> str:
    """One short line; empty for a move that came with no reason."""
    if not isinstance(reason, Reason):
        return ""
    n = reason.n
    return {
        Why.FIRST_PLANT: _("A good plant to start with."),
        Why.MORE_CAPACITY: ngettext(
            "Raises capacity to {n} city.", "Raises capacity to {n} cities.", n
        ),
        Why.CHEAPER_TO_RUN: _("Its fuel suits better than an old plant’s."),
        Why.NO_MONEY_TO_BID: _("Too little money to bid."),
        Why.TOO_DEAR: _("Not worth a higher bid."),
        Why.NO_GAIN: _("That plant would add no capacity."),
        Why.ENOUGH_CAPACITY: ngettext(
            "Capacity for {n} city is enough for now.",
            "Capacity for {n} cities is enough for now.",
            n,
        ),
        Why.WAIT_FOR_BETTER: _("No plant on offer is worth its price now."),
        Why.LEAST_USEFUL: ngettext(
            "The least useful plant; the rest power {n} city.",
            "The least useful plant; the rest power {n} cities.",
            n,
        ),
        Why.FUEL_TO_POWER: ngettext(
            "Just enough to power {n} city.", "Just enough to power {n} cities.", n
        ),
        Why.STOCK_UP: _("Stocks up before the price rises."),
        Why.LEAVE_RIVAL_SHORT: _("Leaves a rival short of fuel."),
        Why.FUEL_IN_STORE: ngettext(
            "The fuel in store powers {n} city.", "The fuel in store powers {n} cities.", n
        ),
        Why.NO_FUEL_WORTH_IT: _("No fuel to be had would pay for itself."),
        Why.FIRST_CITIES: _("A start with room to grow."),
        Why.MORE_INCOME: _("Earns {n} Elektro more each round."),
        Why.CLAIM_CITIES: _("Claims room before the rivals do."),
        Why.START_STEP_2: _("Starts Step 2, which opens up the cities."),
        Why.HOLD_OFF_STEP_2: _("One more city would start Step 2."),
        Why.END_GAME: ngettext(
            "Ends the game with {n} city powered.", "Ends the game with {n} cities powered.", n
        ),
        Why.HOLD_OFF_END: _("One more city would end the game too soon."),
        Why.LAST_BUILD: ngettext(
            "Powers {n} city in the last round.", "Powers {n} cities in the last round.", n
        ),
        Why.KEEP_FOR_TIE: _("Keeps the money, which breaks a tie."),
        Why.NO_CITY_IN_REACH: _("No free city is affordable."),
        Why.NO_POWER_FOR_MORE: _("Another city would stay dark."),
        Why.SAVE_MONEY: _("Saves money and stays back in the turn order."),
        Why.POWER_MOST: ngettext(
            "Powers {n} city, the most possible.", "Powers {n} cities, the most possible.", n
        ),
        Why.SAVE_FUEL: _("The fuel saved is worth more than it would earn."),
        Why.NOTHING_TO_POWER: _("No city can be powered."),
        Why.TOWARDS_A_RUN: _("One token towards running a plant."),
        Why.MINE_EARNS: _("A mine that exports {n} each round."),
        Why.NO_PERMIT: _("No permit for this plant."),
        Why.CLOSE_CITY: _("Closes that city to both players until Step 2."),
    }[reason.why].format(n=n)
