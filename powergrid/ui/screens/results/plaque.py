"""Who won, and why."""

from powergrid.history.statistics import Criterion, margins
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, LEFT, Canvas
from powergrid.ui.pieces.faces import face
from powergrid.ui.pieces.tokens import named, player_house
from powergrid.ui.screens.results.ending import Ending
from powergrid.wording.language import _, ngettext
from powergrid.wording.names import as_shown
from powergrid.wording.phrases import Phrase, phrase
from powergrid.wording.terms import listed

#: The heights for which it is made. A tall one has its badge above the words.
LOW, TALL = 124, 204


def draw_plaque(canvas: Canvas, box: Box, ending: Ending) -> None:
    winners = ending.result.winners
    color = ending.color(winners[0])
    canvas.plate(box, theme.PAPER, theme.SHEET_RADIUS, theme.PLAYER_COLORS[color], 3, theme.SHADE)
    if box.h >= TALL:
        _draw_badge(canvas, (box.cx, box.y + 50), ending)
        text, align = box.cut_top(82)[1].inset(12, 8), CENTER
    else:
        _draw_badge(canvas, (box.x + 54, box.cy), ending)
        text, align = box.cut_left(96)[1].inset(12, 9), LEFT
    title = ngettext("{names} wins", "{names} win together", len(winners))
    title = title.format(names=listed(map(ending.name, winners))).upper()
    x, why = text.x + text.w * align, _why(ending)
    large = canvas.fits(title, theme.BID, text.w)
    canvas.text(
        title, (x, text.y + 22), theme.BID if large else theme.PRICE, theme.INK, align, text.w
    )
    room = text.cut_top(42)[1].cut_bottom(14)[1]
    for style in theme.PROSE, theme.BODY, theme.TextStyle(13, condensed=True, fixed=True):
        if len(canvas.wrap(why, style, room.w)) * canvas.leading(style) <= room.h:
            break
    canvas.paragraph(why, room, style, theme.INK, align)
    facts = " · ".join(ending.facts())
    canvas.text(facts, (x, text.bottom - 8), theme.SMALL, theme.SOFT_INK, align, text.w)


def _draw_badge(canvas: Canvas, at: Point, ending: Ending) -> None:
    (x, y), seat = at, ending.result.winners[0]
    color = ending.color(seat)
    canvas.sprite("dot", at, 86, theme.INK)
    canvas.sprite("halo", at, 82, theme.PLAYER_COLORS[color], 150)
    if bot := ending.record.players[seat].bot:
        face(canvas, seat, bot, (x, y - 3), 56)
    else:
        player_house(canvas, color, (x, y - 3), 48)
    canvas.sprite("dot", (x + 29, y + 24), 34, theme.AMBER)
    canvas.sprite("trophy", (x + 29, y + 24), 20, theme.INK)


def _why(ending: Ending) -> Phrase:
    margin = margins(ending.result)[0]
    text = {
        Criterion.POWERED: _("Cities powered: {ahead}, against {behind} for {name}."),
        Criterion.MONEY: _(
            "Level with {name} at {powered} powered, but richer: {ahead} to {behind}."
        ),
        Criterion.CITIES: _(
            "Level with {name} on power and money, but with more cities: {ahead} to {behind}."
        ),
        Criterion.TIE: _("Level on cities powered, money and cities."),
    }[margin.criterion]
    name, (ahead, behind) = named(as_shown(ending.record.players)[margin.behind]), margin.values
    powered = ending.result.powered[margin.ahead]
    return phrase(text, ahead=ahead, behind=behind, name=name, powered=powered)
