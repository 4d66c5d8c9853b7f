"""The sheet of paper that says what there is to say of the move on show."""

from collections.abc import Sequence
from typing import NamedTuple

from powergrid.advice.debrief import debrief
from powergrid.bots.reasons import advantage
from powergrid.bots.reasons.differences import differences
from powergrid.host.review.course import TurningPoint
from powergrid.host.review.findings import Comparison, Forecast, Forecasts, Grade, Luck
from powergrid.host.review.remarks import Remark, Topic, round_around
from powergrid.rules import Action, Bid, Offer, Scrap, score
from powergrid.ui.kit import theme
from powergrid.ui.kit.geometry import Box
from powergrid.ui.kit.paint.canvas import RIGHT, Canvas
from powergrid.ui.pieces.tokens import medallion, named, short_name
from powergrid.ui.screens.review.remarks import badge, gist, title
from powergrid.ui.screens.review.study import Study
from powergrid.wording.language import _
from powergrid.wording.phrases import Phrase, as_phrase, phrase
from powergrid.wording.reasons import explain_reason
from powergrid.wording.review import decimal, measure_name, moment, move_words, percent

_COLUMN, _ROW = 70, 24


class _Row(NamedTuple):
    name: str | Phrase
    first: int | str
    second: int | str
    #: Above 0 if the second is the better, below if the first is.
    leaning: float = 0


def draw_sheet(canvas: Canvas, box: Box, study: Study) -> None:
    remark, table = study.remark, study.game.tables[study.at]
    about = remark and remark.about
    seat = table.seat if remark is None or isinstance(about, Comparison) else study.seat
    seat = about.seat if isinstance(about, TurningPoint) else seat
    edge = theme.PLAYER_COLORS[study.players[seat].color]
    canvas.plate(box, theme.PAPER, theme.SHEET_RADIUS, edge, 3, theme.SHADE)
    head, body = box.inset(14, 10).cut_top(44, 6)
    _draw_head(canvas, head, study, seat)
    if remark is None:
        _draw_any_move(canvas, body, study)
    elif isinstance(about, Comparison):
        _draw_comparison(canvas, body, study, about, remark.topic is Topic.STRONG_MOVE)
    elif isinstance(about, Luck):
        rest = _draw_words(canvas, body, "", gist(study, remark))
        columns = _("Average"), _("As drawn")
        rest = _draw_note(
            canvas, rest, _("The average is over all the cards that could have come.")
        )
        _draw_chances(canvas, rest, study, columns, about.expected, about.actual)
    elif isinstance(about, TurningPoint):
        _draw_turning_point(canvas, body, study, remark)
    elif remark.topic is Topic.SOUND_ROUND:
        _draw_round(canvas, body, study)
    else:
        _draw_advice(canvas, body, study)


def _draw_head(canvas: Canvas, box: Box, study: Study, seat: int) -> None:
    player, remark, table = study.players[seat], study.remark, study.game.tables[study.at]
    medallion(canvas, player.color, (box.x + 19, box.cy), 34)
    text = box.cut_left(46)[1].cut_right(42 * bool(remark))[1]
    number = _("Move {n} of {count}").format(n=study.at + 1, count=len(study.game.actions))
    above, below = player.name, f"{moment(table)} · {number}"
    if remark:
        badge(canvas, remark, (box.right - 18, box.cy), 36)
        when = {
            Topic.ADVICE: "",
            Topic.SOUND_ROUND: " · " + _("Round {n}").format(n=table.round),
        }.get(remark.topic, f" · {moment(table)}")
        above, below = title(study, remark), player.name + when
    canvas.text(above, (text.x, box.y + 12), theme.TITLE, theme.INK, width=text.w)
    canvas.text(below, (text.x, box.y + 35), theme.BODY, theme.SOFT_INK, width=text.w)


def _draw_comparison(
    canvas: Canvas, box: Box, study: Study, found: Comparison, strong: bool
) -> None:
    table, played = study.game.tables[found.at], study.game.actions[found.at]
    columns = _("Played"), _("Usual") if strong else _("Better")
    better, worse = (played, found.other) if strong else (found.other, played)
    why = explain_reason(advantage(table, better, worse), table.rules)
    for name, move in zip(columns, (played, found.other), strict=True):
        color = theme.GOOD if move is better else theme.WARNING
        box = _draw_words(canvas, box, name, move_words(table, move), color, why * (move is better))
    rows = [
        _Row(
            phrase(measure_name(d.measure), name=named(study.players[d.rival or 0])),
            d.first,
            d.second,
            -1 if d.favours_first else 1,
        )
        for d in differences(table, played, found.other)
    ]
    rows += _forecast_rows(found.after_played[found.seat], found.after_other[found.seat])
    _draw_table(
        canvas, _draw_note(canvas, box, _basis(found, played)), _("What differs"), columns, rows
    )


def _basis(found: Comparison, played: Action) -> str:
    if found.points < Grade.INACCURACY and isinstance(played, Scrap):
        return _("It made little difference in this game, but it gave capacity away.")
    if found.beaten:
        return _("The win was nearly gone, so place and margin count.")
    if any(isinstance(move, Offer | Bid) for move in (played, found.other)):
        return _("Money and capacity are as if the bid won the plant.")
    return _("Judged on what was known at the time, not on the cards that came.")


def _draw_any_move(canvas: Canvas, box: Box, study: Study) -> None:
    table, at = study.game.tables[study.at], study.at
    rest = _draw_words(canvas, box, _("Played"), move_words(table, study.game.actions[at]))
    rest = _draw_note(canvas, rest, _("Chances also move when a new plant is drawn."))
    before, after = (study.forecasts[position][table.seat] for position in (at, at + 1))
    _draw_table(canvas, rest, "", (_("Before"), _("After")), _forecast_rows(before, after))


def _draw_turning_point(canvas: Canvas, box: Box, study: Study, remark: Remark) -> None:
    game, at = study.game, remark.at
    mover = study.players[game.tables[at].seat].name
    rest = _draw_words(canvas, box, "", gist(study, remark))
    rest = _draw_words(canvas, rest, mover, move_words(game.tables[at], game.actions[at]))
    rest = _draw_note(canvas, rest, _("From the start of the round to just after this move."))
    before, after = study.forecasts[round_around(game, at)[0]], study.forecasts[at + 1]
    _draw_chances(canvas, rest, study, (_("Before"), _("After")), before, after)


def _draw_round(canvas: Canvas, box: Box, study: Study) -> None:
    seat, ends = study.seat, round_around(study.game, study.at)
    before, after = (study.game.tables[position] for position in ends)
    text = _("No move that was tried in this round proved clearly better than the one played.")
    rows = [
        _Row(_("Cities"), len(before.cities[seat]), len(after.cities[seat])),
        _Row(_("Capacity"), before.capacity(seat), after.capacity(seat)),
        _Row(_("Money"), before.money[seat], after.money[seat]),
        *_forecast_rows(*(study.forecasts[position][seat] for position in ends)),
    ]
    rest = _draw_words(canvas, box, "", as_phrase(text))
    _draw_table(canvas, rest, _("This round"), (_("Before"), _("After")), rows)


def _draw_advice(canvas: Canvas, box: Box, study: Study) -> None:
    assert study.review is not None
    for sentence in debrief(study.game, study.review, study.seat):
        box = _draw_words(canvas, box, "", as_phrase(sentence))
    table = study.game.tables[-1]
    result = score(table)
    seat, best = study.seat, next(rival for rival in result.ranking if rival != study.seat)
    figures = {
        _("Cities"): result.cities,
        _("Capacity"): [*map(table.capacity, range(table.players))],
        _("Cities powered"): result.powered,
        _("Money"): result.money,
    }
    rows = [_Row(name, by[seat], by[best], by[best] - by[seat]) for name, by in figures.items()]
    own, other = (
        short_name(canvas, study.players[n].name, theme.SMALL_BOLD, _COLUMN - 4)
        for n in (seat, best)
    )
    _draw_table(canvas, box, _("At the end"), (own, other), rows)


def _forecast_rows(first: Forecast, second: Forecast) -> list[_Row]:
    margins = (decimal(forecast.margin, 2, signed=True) for forecast in (first, second))
    rows = [
        _Row(_("Chance to win"), percent(first.chance), percent(second.chance)),
        _Row(_("Expected place"), decimal(first.place, 2), decimal(second.place, 2)),
        _Row(_("Expected lead at the end, in cities"), next(margins), next(margins)),
    ]
    gains = second.chance - first.chance, first.place - second.place, second.margin - first.margin
    return [row._replace(leaning=gain) for row, gain in zip(rows, gains, strict=True)]


def _draw_chances(
    canvas: Canvas,
    box: Box,
    study: Study,
    columns: tuple[str, str],
    first: Forecasts,
    second: Forecasts,
) -> None:
    rows = [
        _Row((named(player),), percent(a.chance), percent(b.chance), b.chance - a.chance)
        for player, a, b in zip(study.players, first, second, strict=True)
    ]
    _draw_table(canvas, box, _("Chance to win"), columns, rows)


def _draw_words(
    canvas: Canvas, box: Box, name: str, words: Phrase, color: str = theme.SOFT_INK, why: str = ""
) -> Box:
    """A card as tall as its words. Returns the room under it."""
    width = box.w - 20
    style = theme.PROSE
    if name and len(canvas.wrap(words, style, width)) > 1:
        style = theme.BODY
    height = 18 * bool(name) + len(canvas.wrap(words, style, width)) * canvas.leading(style)
    height += len(canvas.wrap(why, theme.BODY, width)) * canvas.leading(theme.BODY) * bool(why)
    card, rest = box.cut_top(height + 10, 5)
    canvas.plate(card, theme.CARD, theme.CARD_RADIUS, theme.CREASE)
    text = card.inset(10, 5)
    canvas.text(name, (text.x, text.y + 9), theme.HEADING, color, width=width)
    end = canvas.paragraph(words, text.moved(0, 18 * bool(name)), style, theme.INK)
    canvas.paragraph(why, text._replace(y=end), theme.BODY, color)
    return rest


def _draw_note(canvas: Canvas, box: Box, note: str) -> Box:
    """At the foot. Returns the room above it."""
    height = len(canvas.wrap(note, theme.SMALL, box.w - 20)) * canvas.leading(theme.SMALL)
    foot, rest = box.cut_bottom(height, 2)
    canvas.paragraph(note, foot.inset(10, 0), theme.SMALL, theme.SOFT_INK)
    return rest


def _draw_table(
    canvas: Canvas, box: Box, name: str, columns: tuple[str, str], rows: Sequence[_Row]
) -> None:
    """Of each pair of figures, the better is bold."""
    lines = box.cut_top(min(box.h, _ROW * (len(rows) + 1)))[0].inset(10, 0).rows(len(rows) + 1)
    room, ends = lines[0].w - 2 * _COLUMN, (lines[0].right - _COLUMN, lines[0].right)
    canvas.text(name, (lines[0].x, lines[0].cy), theme.HEADING, theme.SOFT_INK, width=room)
    for end, column in zip(ends, columns, strict=True):
        canvas.text(
            column, (end, lines[0].cy), theme.SMALL_BOLD, theme.SOFT_INK, RIGHT, _COLUMN - 4
        )
    for line, row in zip(lines[1:], rows, strict=True):
        canvas.rule(line.x, line.y, line.w, 0, theme.CREASE)
        canvas.text(as_phrase(row.name), (line.x, line.cy), theme.BODY, theme.INK, width=room + 24)
        for end, figure, side in zip(ends, (row.first, row.second), (-1, 1), strict=True):
            best = row.leaning * side > 0 and row.first != row.second
            style, color = (theme.NAME, theme.GOOD) if best else (theme.PROSE, theme.INK)
            canvas.text(figure, (end, line.cy), style, color, RIGHT, _COLUMN - 26)
