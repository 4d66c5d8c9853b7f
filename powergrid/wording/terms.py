"""The names of the game's things."""

from collections.abc import Iterable

from powergrid.rules import FUELS, Fuel, Fuels, Kind, Phase, Rules
from powergrid.rules.special.fuel_alias import FuelAlias
from powergrid.wording.language import _, ngettext, pgettext


def fuel_name(fuel: Fuel, rules: Rules | None = None) -> str:
    """As a heading. A game's rules may call it something else."""
    if alias := _alias(fuel.key, rules):
        return _("Biogas") if alias == "biogas" else _("Natural gas")
    return (_("Coal"), _("Oil"), _("Garbage"), _("Uranium"))[fuel]


def fuel_word(fuel: Fuel, rules: Rules | None = None) -> str:
    """Within a sentence."""
    if alias := _alias(fuel.key, rules):
        return _("biogas") if alias == "biogas" else _("natural gas")
    return (_("coal"), _("oil"), _("garbage"), _("uranium"))[fuel]


def fuel_list(fuel: Fuels, rules: Rules | None = None) -> str:
    """Such as "3 coal, 1 oil"."""
    return ", ".join(f"{fuel[kind]} {fuel_word(kind, rules)}" for kind in FUELS if fuel[kind])


def kind_name(kind: Kind, rules: Rules | None = None) -> str:
    if alias := _alias(kind, rules):
        return _("Biogas plant") if alias == "biogas" else _("Gas plant")
    return {
        Kind.COAL: _("Coal plant"),
        Kind.OIL: _("Oil plant"),
        Kind.GARBAGE: _("Garbage plant"),
        Kind.URANIUM: _("Nuclear plant"),
        Kind.HYBRID: _("Hybrid plant"),
        Kind.ECO: _("Wind farm"),
        Kind.FUSION: _("Fusion plant"),
        Kind.MINE: _("Mine"),
    }[kind]


def market_name(market: str) -> str:
    """One of two fuel markets. Where there is only one, it has no name."""
    return {
        "": "",
        "north": pgettext("market", "North"),
        "east": pgettext("market", "East"),
        "south": pgettext("market", "South"),
        "west": pgettext("market", "West"),
    }[market]


def phase_name(phase: Phase) -> str:
    return {
        Phase.SET_UP: pgettext("phase", "Set-up"),
        Phase.AUCTION: _("Auction"),
        Phase.FUEL: _("Fuel"),
        Phase.BUILDING: pgettext("phase", "Build"),
        Phase.BUREAUCRACY: _("Bureaucracy"),
        Phase.OVER: _("Game over"),
    }[phase]


def edition_name(edition: str) -> str:
    names = {"classic": _("Classic"), "beginner": _("First game"), "recharged": _("Recharged")}
    return names[edition]


def level_name(level: str) -> str:
    names = {
        "easy": _("Easy"),
        "normal": _("Normal"),
        "hard": _("Hard"),
        "expert": _("Expert"),
        "master": _("Master"),
    }
    return names.get(level) or _("Program")


def city_count(n: int) -> str:
    return ngettext("{n} city", "{n} cities", n).format(n=n)


def listed(items: Iterable[object]) -> str:
    """Such as "4, 9 and 13"."""
    *first, last = map(str, items)
    return _("{first} and {last}").format(first=", ".join(first), last=last) if first else last


def _alias(fuel: str, rules: Rules | None) -> str | None:
    special = rules.special if rules else ()
    return next((r.alias for r in special if isinstance(r, FuelAlias) and r.fuel.key == fuel), None)
