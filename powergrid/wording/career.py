"""Ratings, records and the marks of a game, in words."""

from collections import Counter
from collections.abc import Iterable, Mapping

from powergrid.history.marks import Mark
from powergrid.wording.language import _, ngettext
from powergrid.wording.terms import level_name, listed

#: So near to a level's rating, a person is said to be at that level.
_NEAR = 50


def rating_text(rating: float, provisional: bool) -> str:
    return f"{round(rating)}{'?' * provisional}"


def change_text(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def tally_text(wins: int, games: int) -> str:
    played = ngettext("{n} game", "{n} games", games).format(n=games)
    return played + " · " + ngettext("{n} win", "{n} wins", wins).format(n=wins)


def standing(rating: float, levels: Mapping[str, int]) -> str:
    """Among the levels, which are given weakest first."""
    nearest = min(levels, key=lambda level: abs(levels[level] - rating))
    below = [level_name(level) for level in levels if levels[level] < rating]
    above = [level_name(level) for level in levels if levels[level] > rating]
    if abs(levels[nearest] - rating) <= _NEAR:
        return _("Level with {level}").format(level=level_name(nearest))
    if below and above:
        return _("Between {low} and {high}").format(low=below[-1], high=above[0])
    return (_("Above {level}") if below else _("Below {level}")).format(level=level_name(nearest))


def mark_names(marks: Iterable[Mark]) -> str:
    names = {
        Mark.REWOUND: _("rewound"),
        Mark.HINTED: _("hinted"),
        Mark.HANDED_OVER: _("handed over"),
        Mark.BRANCHED: _("branched off"),
    }
    return ", ".join(names[mark] for mark in marks)


def why_unrated(marks: Iterable[Mark]) -> str:
    return mark_names(marks) or _("only programs to play against")


def opponents(names: Iterable[str]) -> str:
    """Such as "against Ann and 2 × Hard"."""
    counted = (name if n == 1 else f"{n} × {name}" for name, n in Counter(names).items())
    return _("against {name}").format(name=listed(counted))
