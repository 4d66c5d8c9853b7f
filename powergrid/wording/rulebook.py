"""The rules in our own words, with the numbers of the game in hand."""

from typing import NamedTuple

from powergrid.rules import FUELS, Phase, Rules, payout
from powergrid.rules.catalogue import mechanisms
from powergrid.rules.income import PAYOUT
from powergrid.wording.language import _, pgettext, say
from powergrid.wording.phrases import Phrase, as_phrase, phrase
from powergrid.wording.terms import fuel_list, fuel_name, phase_name


class Chapter(NamedTuple):
    key: str
    title: str
    paragraphs: list[Phrase]
    #: Rows, each with its heading first.
    table: list[list[str]]


def chapters(rules: Rules) -> list[Chapter]:
    """A phase's chapter has the phase as its key."""
    found = [
        _overview(rules),
        _auction(rules),
        _fuel(rules),
        _building(rules),
        _bureaucracy(rules),
        *([_steps(rules)] if rules.last_step > 1 else []),
        _end(rules),
    ]
    by_key = {chapter.key: chapter for chapter in found}
    for sentence in mechanisms(rules):
        by_key.get(sentence.topic, found[0]).paragraphs.append(as_phrase(say(sentence.text)))
    return found


def _overview(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "You run a power company. You buy plants, buy the fuel that they burn, and link "
                "cities to your network. Each round you are paid for the cities that you light."
            )
        ),
        phrase(
            _(
                "The game ends when someone has {n} cities. Whoever can then power the most "
                "cities wins, and that need not be the one who has the most."
            ),
            n=rules.end_cities,
        ),
        phrase(
            _(
                "A round has five phases: order, auction, fuel, building and bureaucracy. "
                "Everyone takes a turn in one phase before the next begins."
            )
        ),
        phrase(
            _(
                "The order is set at the start of each round: most cities first, and on a tie the "
                "highest plant. Leading has its price, as the leader offers a plant first but "
                "buys fuel and builds last."
            )
        ),
    ]
    table = [
        [
            _("Players"),
            _("Regions"),
            _("Elektro at the start"),
            _("Plants each"),
            _("Cities to end"),
        ],
        [
            str(n)
            for n in (
                rules.players,
                rules.regions,
                rules.start_money,
                rules.plant_limit,
                rules.end_cities,
            )
        ],
    ]
    return Chapter("overview", _("The game"), paragraphs, table)


def _auction(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "A plant’s number is its lowest price. Its foot shows the fuel that one run burns "
                "and, in the house, the cities that it then powers. The four lowest plants on "
                "show are for sale."
            )
        ),
        phrase(
            _(
                "In turn order, offer a plant with a first bid, or pass and buy none this round. "
                "The others then raise or drop out, clockwise, and the last one in pays their "
                "bid. Each player buys at most one plant a round; an opener who is outbid chooses "
                "again."
            )
        ),
        phrase(_("In the first round everyone must buy, and the order is then set again.")),
        phrase(
            _(
                "You may own {n} plants. With one more, scrap an older one. Its fuel moves to "
                "your other plants, and only what no longer fits is lost."
            ),
            n=rules.plant_limit,
        ),
    ]
    return Chapter(Phase.AUCTION, phase_name(Phase.AUCTION), paragraphs, [])


def _fuel(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "In reverse order, buy fuel. Tokens are sold cheapest first, so each purchase "
                "raises the price for those who follow, and what is sold out is gone for this "
                "round."
            )
        ),
        phrase(
            _(
                "A plant stores twice what it burns, and you can buy only what your plants can "
                "store. A hybrid takes any mix of coal and oil. Wind farms and the fusion plant "
                "need nothing."
            )
        ),
        phrase(
            _(
                "Fuel moves freely between your plants, so it is one stock. The market starts "
                "with {fuel}."
            ),
            fuel=fuel_list(rules.start_fuel),
        ),
    ]
    steps = range(rules.last_step)
    table = [[_("Refill"), *map(fuel_name, FUELS)]]
    table += [[_("Step {n}").format(n=step + 1), *map(str, rules.refill[step])] for step in steps]
    return Chapter(Phase.FUEL, phase_name(Phase.FUEL), paragraphs, table)


def _building(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "In reverse order, add as many cities as you like and can pay for. Your first may "
                "be any empty city, and costs only its house."
            )
        ),
        phrase(
            _(
                "A further city costs its house plus the cheapest links from any city of yours. "
                "The way may lead through other cities, even full ones, but stays inside the "
                "regions in play."
            )
        ),
        phrase(
            _(
                "A city holds as many players as the number of the Step, each only once. A "
                "network ends at {n} cities."
            ),
            n=rules.most_cities,
        ),
    ]
    houses = [_("First house"), _("Second house"), _("Third house")][: rules.last_step]
    table = [houses, [str(price) for price in rules.house_prices[: rules.last_step]]]
    return Chapter(Phase.BUILDING, pgettext("chapter", "Building"), paragraphs, table)


def _bureaucracy(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "In turn order, run whichever plants you like, each once and on exactly its fuel. "
                "You are paid for the cities of yours that they power. Spare power is wasted, and "
                "burnt fuel returns to the supply."
            )
        ),
        phrase(
            _(
                "Then the fuel market is refilled from the supply, as far as that lasts, and the "
                "highest plant on show goes under the pile and is replaced."
            )
        ),
    ]
    counts = range(min(len(PAYOUT) - 1, rules.most_cities) + 1)
    table = []
    for part in filter(None, (counts[:11], counts[11:])):
        table += [[_("Cities"), *map(str, part)], [_("Income"), *(str(payout(n)) for n in part)]]
    return Chapter(Phase.BUREAUCRACY, phase_name(Phase.BUREAUCRACY), paragraphs, table)


def _steps(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "Step 2 begins after the building phase in which someone reaches {n} cities. From "
                "then on a city holds two players, and the refill changes. The lowest plant "
                "leaves the market, once."
            ),
            n=rules.step2_cities,
        ),
        phrase(
            _(
                "Step 3 begins with the phase after its card is drawn from the pile. The card "
                "leaves with the lowest plant, and the plants that were put under the pile are "
                "shuffled and come back."
            )
        ),
        phrase(
            _(
                "In Step 3 a city holds three players. Six plants are on show, all for sale, and "
                "each round the lowest leaves, where earlier the highest went under the pile."
            )
        ),
    ]
    return Chapter("steps", _("The Steps"), paragraphs, [])


def _end(rules: Rules) -> Chapter:
    paragraphs = [
        phrase(
            _(
                "The game ends after the building phase in which someone reaches {n} cities, or "
                "no room is left in any city. Those who have yet to build still do."
            ),
            n=rules.end_cities,
        ),
        phrase(
            _(
                "Whoever can power the most of their cities, with the plants and fuel that they "
                "hold, wins. Nobody is paid again. On a tie the most money wins, and then the "
                "most cities."
            )
        ),
        phrase(_("So buy fuel for the last round too, and do not end a game that you would lose.")),
    ]
    return Chapter(Phase.OVER, _("The end"), paragraphs, [])
