"""The ranking, and what each player spent."""

from collections.abc import Mapping

from powergrid.history.statistics import Criterion, margins
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.kit.widgets.frames import panel
from powergrid.ui.pieces.faces import portrait
from powergrid.ui.pieces.tokens import piece, player_house
from powergrid.ui.screens.results.ending import Ending
from powergrid.wording.durations import on_a_clock
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase
from powergrid.wording.terms import level_name

HOUSES, LINKS = "#6FA3CC", "#B5CFC4"
_SPENDING = {"plants": "#F6EEDB", "fuel": "#C08A58", "houses": HOUSES, "links": LINKS}
#: The least room for a figure in a bar.
_FIGURE = 26


def draw_ranking(canvas: Canvas, box: Box, ending: Ending, notes: Mapping[int, Phrase]) -> None:
    panel(canvas, box)
    result, times = ending.result, ending.record.times
    head, body = box.inset(theme.PADDING, 6).cut_top(22)
    criteria = Criterion.POWERED, Criterion.MONEY, Criterion.CITIES
    titles = [_("Powered"), _("Money"), _("Cities")] + [_("Time")] * bool(
        times and any(times.seats)
    )
    width = 64 * len(titles) + 4
    canvas.text(_("Ranking"), (head.x, head.cy), theme.HEADING, theme.BRASS)
    for cell, title in zip(head.cut_right(width)[0].columns(len(titles)), titles, strict=True):
        canvas.text(title, cell.center, theme.SMALL, theme.MUTED, CENTER, cell.w - 4)
    foot, body = body.cut_bottom(18, 2)
    text = _("A ring marks what puts a player ahead of the next.")
    canvas.text(text, (foot.right, foot.cy), theme.SMALL, theme.MUTED, RIGHT, foot.w)
    decided = {margin.ahead: margin.criterion for margin in margins(result)}
    for row, seat in zip(_rows(body, len(result.ranking), 120), result.ranking, strict=True):
        first = result.places[seat] == 1
        paint = theme.PLAYER_COLORS[ending.color(seat)]
        fill, edge = (theme.mix(theme.WELL, paint, share * first) for share in (0.14, 0.55))
        canvas.plate(row, fill, theme.CARD_RADIUS, edge)
        color = theme.MONEY if first else theme.MUTED
        canvas.text(result.places[seat], (row.x + 16, row.cy), theme.TITLE, color, CENTER)
        figures, name = row.cut_left(30)[1].cut_right(width)
        _draw_player(canvas, name, ending, seat, notes.get(seat))
        cells = figures.columns(len(titles))
        for cell, criterion in zip(cells, criteria, strict=False):
            if decides := decided.get(seat) is criterion:
                canvas.plate(Box.around(cell.center, 52, 28), None, 14, theme.BRASS)
            color = theme.MONEY if decides else theme.TEXT
            canvas.text(getattr(result, criterion)[seat], cell.center, theme.TITLE, color, CENTER)
        if times and times.seats[seat]:
            taken = on_a_clock(times.seats[seat])
            canvas.text(taken, cells[-1].center, theme.AMOUNT, theme.MUTED, CENTER, cells[-1].w)


def _draw_player(canvas: Canvas, box: Box, ending: Ending, seat: int, note: Phrase | None) -> None:
    if bot := ending.record.players[seat].bot:
        portrait(canvas, seat, bot, Box.around((box.x + 12, box.cy - 1), 30, 30))
        player_house(canvas, ending.color(seat), (box.x + 25, box.cy + 9), 14)
    else:
        player_house(canvas, ending.color(seat), (box.x + 14, box.cy - 1), 25)
    box = box.cut_left(37)[1]
    remark = note or (bot and level_name(bot))
    y, style = (box.cy - 7, theme.TextStyle(17, "Bold")) if remark else (box.cy, theme.MAIN_BUTTON)
    canvas.text(ending.name(seat), (box.x, y), style, width=box.w)
    if remark:
        canvas.text(remark, (box.x, y + 16), theme.SMALL, theme.MUTED, width=box.w)


def draw_spending(canvas: Canvas, box: Box, ending: Ending) -> None:
    panel(canvas, box)
    head, body = box.inset(theme.PADDING, 6).cut_top(22)
    labels = _("on plants"), _("on fuel"), _("on houses"), _("on links")
    left = draw_key(canvas, head, dict(zip(labels, _SPENDING.values(), strict=True)), 130)
    canvas.text(
        _("Elektro spent"), (head.x, head.cy), theme.HEADING, theme.BRASS, width=left - head.x
    )
    ranking, most = ending.result.ranking, max(1, *(a.spent.total() for a in ending.accounts))
    for row, seat in zip(_rows(body, len(ranking), 56), ranking, strict=True):
        spent, bar = ending.accounts[seat].spent, row.inset(0, 2).cut_left(28)[1].cut_right(44)[1]
        piece(canvas, ending.color(seat), (row.x + 11, row.cy), 18)
        canvas.text(spent.total(), (row.right, row.cy), theme.AMOUNT, theme.MONEY, RIGHT)
        x, spare = bar.x, bar.w - len(_SPENDING) * (_FIGURE + 2)
        for name, color in _SPENDING.items():
            part = Box(x, bar.y, _FIGURE + spare * spent[name] / most, bar.h)
            canvas.plate(part, color, 3)
            canvas.text(spent[name], part.center, theme.PRICE, theme.INK, CENTER)
            x = part.right + 2


def draw_key(canvas: Canvas, box: Box, colors: Mapping[str, str], spared: float) -> float:
    """What colours mean, at the right of a box of which so much is spared. Returns its left end."""
    wants = [canvas.measure(label, theme.SMALL) for label in colors]
    share = min(1, (box.w - spared - 24 * len(wants)) / sum(wants))
    x = left = box.right - sum(wants) * share - 24 * len(wants)
    for (label, color), want in zip(colors.items(), wants, strict=True):
        canvas.plate(Box(x + 10, box.cy - 5, 10, 10), color, 2)
        canvas.text(label, (x + 24, box.cy), theme.SMALL, theme.MUTED, width=want * share + 1)
        x += 24 + want * share
    return left


def _rows(box: Box, count: int, tallest: float) -> list[Box]:
    return box._replace(h=min(box.h, count * tallest)).rows(count, 3)
