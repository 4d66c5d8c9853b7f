"""The bots' characters, in words."""

from powergrid.bots import LEVELS
from powergrid.bots.cast import CAST, Trait
from powergrid.wording.language import _


def style_of(seat: int, bot: str) -> str:
    """How the bot in a seat likes to play, in a line."""
    if bot not in LEVELS:
        return _("An outside program.")
    return {
        Trait.STOCKS_FUEL: _("Stocks up on fuel."),
        Trait.BIDS_BOLDLY: _("Bids boldly, in big jumps."),
        Trait.BUILDS_EARLY: _("Builds early and often."),
        Trait.HANGS_BACK: _("Hangs back, to buy and build first."),
        Trait.LIKES_NUCLEAR: _("Has a weakness for nuclear plants."),
        Trait.LIKES_CLEAN: _("Loves plants that need no fuel."),
    }[CAST[seat].trait]
