"""Whether a game by some rules can be played to its end."""

from powergrid.message import Message
from powergrid.rules.income import payout
from powergrid.rules.regions import has_playable_regions
from powergrid.rules.ruleset import Rules
from powergrid.rules.special.numbers import RegionsInPlay

#: A game that lasts longer is given up.
LAST_ROUND = 60


def why_unplayable(rules: Rules) -> Message | None:
    """A map may be as slow as its maker likes, so only house rules are refused for their prices."""
    if conflicts := rules.conflicts():
        return conflicts[0]
    board = rules.source.board
    for clause in rules.house:
        if isinstance(clause.rule, RegionsInPlay) and clause.rule.regions > len(board.regions):
            return Message("The map has only {n} regions.", n=len(board.regions))
    if not has_playable_regions(board, rules):
        return Message(
            "No block of {regions} of the map’s regions has the {n} cities that end the game.",
            regions=rules.regions,
            n=rules.end_cities,
        )
    if rules.house and fewest_rounds(rules) > LAST_ROUND:
        return Message(
            "At these prices nobody could pay for {n} cities within {rounds} rounds.",
            n=rules.end_cities,
            rounds=LAST_ROUND,
        )
    return None


def idle_house_rules(rules: Rules) -> list[Message]:
    """A line for each house rule that will never matter in this game."""
    clauses = (clause for clause in rules.house if clause in rules.clauses)
    reasons = ((c.name, c.rule.why_idle(rules)) for c in clauses if c.rule)
    return [
        Message("The rule {name} has no effect. {why}", name=f'"{name}"', why=why)
        for name, why in reasons
        if why
    ]


def fewest_rounds(rules: Rules) -> int:
    """Until the end, for a player who pays only for the cheapest houses, and lights them all."""
    sites = [rules.land.usual, *(site for _, site in rules.land.special)]
    price = min(min(site.slots) for site in sites)
    money, cities, rounds = rules.start_money, 0, 1
    while rounds <= LAST_ROUND:
        built = money // price if price else rules.end_cities
        money, cities = money - built * price, cities + built
        if cities >= rules.end_cities:
            break
        money, rounds = money + payout(cities), rounds + 1
    return rounds
