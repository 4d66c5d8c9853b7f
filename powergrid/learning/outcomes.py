"""The verdict on an attempt to win the game."""

from collections.abc import Sequence

from powergrid.learning.exercise import Verdict
from powergrid.rules import Ask, Table, score
from powergrid.rules.scoring import is_last_round
from powergrid.wording.language import _
from powergrid.wording.phrases import Span, phrase


def of_ending(table: Table, seat: int, who: Sequence[Span]) -> Verdict | None:
    """None while the seat may still end the game in this round, or the rivals have yet to build."""
    if table.over:
        return of_result(table, seat, who)
    has_built = table.ask is Ask.POWER or (table.ask is Ask.BUILD and seat not in table.waiting)
    if has_built and not is_last_round(table):
        text = _("The game ends only when someone has {end} cities, and you have {n}.")
        return Verdict(False, phrase(text, end=table.rules.end_cities, n=len(table.cities[seat])))
    return None


def of_result(table: Table, seat: int, who: Sequence[Span]) -> Verdict:
    result = score(table)
    rival = next(other for other in result.ranking if other != seat)
    won = result.winners == (seat,)
    mine, theirs = result.powered[seat], result.powered[rival]
    if mine != theirs:
        text = _("You win by powering {n} cities. {name} comes next, with {other}.")
        if not won:
            text = _("{name} wins by powering {other} cities to your {n}.")
        return Verdict(won, phrase(text, n=mine, other=theirs, name=who[rival]))
    text = _(
        "You and {name} both power {n} cities. You win the tie with {money} Elektro to {other}."
    )
    if not won:
        text = _(
            "You and {name} both power {n} cities, and your {money} Elektro do not beat {other}."
        )
    money, other = result.money[seat], result.money[rival]
    return Verdict(won, phrase(text, n=mine, money=money, other=other, name=who[rival]))
