"""Names that are data in maps and saves, but that we chose, and so can translate."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from powergrid.history.record import Player
from powergrid.maps.letters import can_draw
from powergrid.wording.language import CATALOGUES, _, pgettext

#: Bots are named after units.
BOT_NAMES = ("Joule", "Volt", "Ampere", "Ohm", "Watt", "Hertz")


def default_name(seat: int, bot: str | None) -> str:
    return BOT_NAMES[seat] if bot else _("Player {n}").format(n=seat + 1)


def default_players(bots: Sequence[str | None]) -> list[Player]:
    return [Player(default_name(seat, bot), seat, bot) for seat, bot in enumerate(bots)]


def map_title(title: str) -> str:
    return {
        "Germany": pgettext("map", "Germany"),
        "Germany Recharged": pgettext("map", "Germany Recharged"),
        "USA": pgettext("map", "USA"),
    }.get(title, title)


def region_name(region: str) -> str:
    return {
        "north": pgettext("region", "North"),
        "northeast": pgettext("region", "Northeast"),
        "east": pgettext("region", "East"),
        "southeast": pgettext("region", "Southeast"),
        "south": pgettext("region", "South"),
        "southwest": pgettext("region", "Southwest"),
        "west": pgettext("region", "West"),
        "northwest": pgettext("region", "Northwest"),
        "centre": pgettext("region", "Centre"),
        "flanders": pgettext("region", "Flanders"),
        "ardennes": pgettext("region", "Ardennes"),
    }.get(region, region[:1].upper() + region[1:])


def as_shown(players: Iterable[Player]) -> tuple[Player, ...]:
    """The players, where a "Player 2" of any language is put into the one in use."""
    defaults = [catalogue.gettext("Player {n}") for catalogue in CATALOGUES.values()]
    return tuple(
        replace(player, name=_("Player {n}").format(n=n))
        if any(player.name == default.format(n=n) for default in defaults)
        else player
        for n, player in enumerate(players, 1)
    )


def warn_of_letters(names: Iterable[str]) -> str | None:
    if all(map(can_draw, names)):
        return None
    return _("Letters that cannot be drawn show as boxes. Names need Latin, Greek or Cyrillic.")
