"""Players' pieces, fuel tokens, houses and coins."""

from powergrid.history.schema import Player
from powergrid.rules import TRUST, Fuel
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.wording.phrases import Span

_TRUST_PAINT = "#C4B9A5"


def named(player: Player) -> Span:
    """A player's name within a sentence."""
    return Span(player.name, bold=True, player=player.color)


def short_name(canvas: Canvas, name: str, style: theme.TextStyle, width: float) -> str:
    """The name, or its first word, or as much of that as fits with a full stop."""
    first = name.split()[0] if name.strip() else name
    forms = [name, first, *(first[:n] + "." for n in range(min(12, len(first) - 2), 0, -1))]
    return next((form for form in forms if canvas.fits(form, style, width)), forms[-1])


def paint(color: int) -> str:
    """`TRUST` serves as a colour too, here and for every piece."""
    return _TRUST_PAINT if color == TRUST else theme.PLAYER_COLORS[color]


def piece(canvas: Canvas, color: int, at: Point, size: float = 14, alpha: int = 255) -> None:
    canvas.sprite(f"piece-{_shape(color)}", at, size, paint(color), alpha)


def player_house(canvas: Canvas, color: int, at: Point, size: float, alpha: int = 255) -> None:
    """A house in a player's colour, with that player's shape on its front."""
    if color == TRUST:
        piece(canvas, color, at, size * 0.86, alpha)
    else:
        canvas.sprite(f"house-{_shape(color)}", at, size, paint(color), alpha)


def silhouette(canvas: Canvas, color: int, at: Point, size: float, ink: str) -> None:
    """A player's shape in another colour."""
    canvas.sprite(f"shape-{_shape(color)}", at, size, ink)


def _shape(color: int) -> str:
    return "trust" if color == TRUST else theme.PLAYER_SHAPES[color]


def medallion(canvas: Canvas, color: int, at: Point, size: float) -> None:
    """A piece on a dark disc, which shows on any ground."""
    canvas.sprite("dot", at, size * 1.1, theme.INK)
    piece(canvas, color, at, size * 0.62)


def token(canvas: Canvas, fuel: Fuel, at: Point, size: float = 14, alpha: int = 255) -> None:
    canvas.sprite(f"token-{fuel.key}", at, size, alpha=alpha)


def house(canvas: Canvas, cities: int, at: Point, size: float) -> None:
    canvas.sprite("house", at, size, theme.INK)
    style = theme.TextStyle(max(11, round(size * 0.66)), "Bold", fixed=True)
    canvas.text(cities, (at[0], at[1] + size * 0.08), style, theme.PAPER, CENTER)


def money(canvas: Canvas, amount: int | None, right: Point, color: str = theme.MONEY) -> float:
    """A coin and an amount, or dots for a hidden one, ending at `right`. Returns its left end."""
    left = canvas.text("•••" if amount is None else amount, right, theme.AMOUNT, color, RIGHT).x
    canvas.sprite("coin", (left - 9, right[1]), 15)
    return left - 17
