"""Names that are data in maps and saves, but that we chose, and so can translate."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec.structs import replace

from powergrid.bots.cast import CAST
from powergrid.history.schema import COLORS, Player
from powergrid.maps.letters import can_draw
from powergrid.wording.language import CATALOGUES, _, translated

BOT_NAMES = tuple(character.name for character in CAST)
#: Of those typed in the window.
LONGEST_NAME = 16


def default_name(seat: int, bot: str | None) -> str:
    return BOT_NAMES[seat] if bot else _("Player {n}").format(n=seat + 1)


def default_players(bots: Sequence[str | None]) -> list[Player]:
    return [Player(default_name(seat, bot), seat, bot) for seat, bot in enumerate(bots)]


def map_title(title: str) -> str:
    return translated(title, "map")


def map_description(text: str) -> str:
    """That of a bundled map in the language in use, and any other as it was written."""
    return translated(text, "about a map")


def as_shown(players: Iterable[Player]) -> tuple[Player, ...]:
    """The players, where a "Player 2" of any language is put into the one in use."""
    defaults = [catalogue.gettext("Player {n}") for catalogue in CATALOGUES.values()]
    return tuple(
        replace(player, name=_("Player {n}").format(n=n))
        if any(player.name == default.format(n=n) for default in defaults)
        else player
        for n, player in enumerate(players, 1)
    )


def in_english(name: str) -> str:
    """A "Player 2" of any language, as the same person in all."""
    return _default_numbers().get(name.casefold(), (name, 0))[0]


def shown_name(name: str) -> str:
    """The other way: into the language in use."""
    number = _default_numbers().get(name.casefold(), (name, 0))[1]
    return default_name(number - 1, None) if number else name


@cache
def _default_numbers() -> dict[str, tuple[str, int]]:
    return {
        catalogue.gettext("Player {n}").format(n=n).casefold(): (f"Player {n}", n)
        for catalogue in CATALOGUES.values()
        for n in range(1, COLORS + 1)
    }


def warn_of_letters(names: Iterable[str]) -> str | None:
    if all(map(can_draw, names)):
        return None
    return _("Letters that cannot be drawn show as boxes. Names need Latin, Greek or Cyrillic.")
