"""A map at dusk, slate panels, and one bright sheet of paper: the decision."""

from functools import lru_cache
from typing import Literal, NamedTuple

DESIGN_SIZE = (1280, 720)
SMALLEST_SIZE = (1152, 640)

GROUND = "#0B141C"
PANEL = "#1B2A37"
PANEL_LOW = "#14202A"
RAISED = "#27394A"
WELL = "#0C151D"
LINE = "#2E4252"
RIM = "#667B8C"
FAINT = "#4B6072"
TEXT = "#F5EFE0"
MUTED = "#9FB1BF"
BRASS = "#C9A662"
MONEY = "#FFDD8A"
ALERT = "#FF9A85"
WHITE = "#FFFFFF"
BLACK = "#000000"

PAPER = "#F6EEDB"
SHADE = "#E6D9BC"
CARD = "#FFFCF3"
CREASE = "#CDBE9C"
TAN = "#9C8D6A"
INK = "#1A222B"
SOFT_INK = "#62594A"
GOOD = "#1B6B3C"
WARNING = "#A8321F"
#: Marks only the main button and what is being decided.
AMBER = "#FFB52E"
AMBER_LIGHT = "#FFD067"
AMBER_DARK = "#B9770E"
GLEAM = "#FFFBEA"

#: A player's colour never appears without its shape.
PLAYER_COLORS = ("#FF6259", "#4DB5FF", "#FFD93D", "#4FDC86", "#E592FF", "#F4F4F0")
PLAYER_SHAPES = ("circle", "square", "triangle", "diamond", "star", "cross")

MARGIN = 8
GAP = 6
PADDING = 10
PANEL_RADIUS = 8
SHEET_RADIUS = 10
CARD_RADIUS = 6
CHIP_RADIUS = 4


class TextStyle(NamedTuple):
    size: float
    weight: Literal["Medium", "SemiBold", "Bold"] = "Medium"
    condensed: bool = False
    #: Spaced capitals.
    caps: bool = False
    #: Part of a game piece, so it does not grow with the larger-text setting.
    fixed: bool = False


def figure(size: float) -> TextStyle:
    """For a number on a piece."""
    return TextStyle(size, "Bold", condensed=True, fixed=True)


HEADING = TextStyle(11, "Bold", caps=True)
SMALL = TextStyle(12)
SMALL_BOLD = TextStyle(12, "Bold")
BODY = TextStyle(13)
BODY_BOLD = TextStyle(13, "Bold")
PROSE = TextStyle(15)
NAME = TextStyle(15, "Bold")
BUTTON = TextStyle(15, "SemiBold")
MAIN_BUTTON = TextStyle(19, "Bold")
MAP_LABEL = TextStyle(13, "SemiBold", condensed=True, fixed=True)
PRICE = figure(15)
AMOUNT = figure(19)
TITLE = figure(24)
BID = figure(35)


class Tone(NamedTuple):
    """The colours of what is drawn on a dark panel, or on paper."""

    text: str
    muted: str
    heading: str
    face: str
    face_low: str
    edge: str
    off: str
    chosen: str
    on_chosen: str


DARK = Tone(TEXT, MUTED, BRASS, RAISED, PANEL, FAINT, PANEL_LOW, PAPER, INK)
LIGHT = Tone(INK, SOFT_INK, SOFT_INK, WHITE, PAPER, TAN, SHADE, INK, PAPER)


@lru_cache(maxsize=2048)
def mix(a: str, b: str, share: float) -> str:
    """The colour `share` of the way from `a` to `b`."""
    pairs = zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]), strict=True)
    return "#" + bytes(round(x + (y - x) * share) for x, y in pairs).hex()


def scale_for(size: tuple[int, int], larger_text: bool, density: float = 1) -> float:
    """Device pixels per design pixel. A large window gets a fifth more room as well as size.

    Whether a window is large is judged in points, of `density` device pixels each.
    """
    fit = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
    return fit if fit <= density or larger_text else max(density, fit / 1.2)
