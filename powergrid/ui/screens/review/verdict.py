"""A mistake as a badge and as a row of a list, and any move on a sheet of paper."""

from powergrid.history.record import Player
from powergrid.host.review.findings import Grade, Mistake, Review, Transcript
from powergrid.ui.kit import theme
from powergrid.ui.kit.controls import Control
from powergrid.ui.kit.geometry import Box, Point
from powergrid.ui.kit.paint.canvas import CENTER, RIGHT, Canvas
from powergrid.ui.pieces.tokens import medallion
from powergrid.wording.language import _, ngettext
from powergrid.wording.phrases import Phrase, Span
from powergrid.wording.reasons import explain_reason
from powergrid.wording.review import moment, move_words, percent

#: As chess players write them, so that a grade does not rest on its colour.
_BADGES = {
    Grade.INACCURACY: ("?!", "#F2DC8F"),
    Grade.MISTAKE: ("?", "#FFA45C"),
    Grade.BLUNDER: ("??", "#FF7D6E"),
}


def grade_name(grade: Grade) -> str:
    return {
        Grade.INACCURACY: _("Inaccuracy"),
        Grade.MISTAKE: _("Mistake"),
        Grade.BLUNDER: _("Blunder"),
    }[grade]


def badge(canvas: Canvas, grade: Grade, at: Point, size: float) -> None:
    sign, color = _BADGES[grade]
    canvas.plate(Box.around(at, size, size), color, size / 4, theme.INK)
    canvas.text(sign, at, theme.figure(round(size * 0.72)), theme.INK, CENTER)


def choice(canvas: Canvas, control: Control, chosen: bool) -> None:
    """The ground of a row that can be picked."""
    control.takes_enter = not chosen
    look = canvas.add(control)
    edge = theme.PAPER if chosen else theme.RIM if look.hover else None
    canvas.plate(control.box, theme.RAISED if chosen else theme.WELL, theme.CARD_RADIUS, edge)


def one_line(canvas: Canvas, words: Phrase, width: float) -> Phrase:
    """As many whole words as fit, for a move that the sheet gives in full."""
    first, *more = canvas.wrap(words, theme.BODY, width - 16)
    return (*first, Span("…")) if more else first


def draw_row(canvas: Canvas, box: Box, game: Transcript, mistake: Mistake) -> None:
    table = game.tables[mistake.at]
    badge(canvas, mistake.grade, (box.x + 22, box.cy), 26)
    cost, text = box.cut_left(44)[1].cut_right(62)
    title = f"{grade_name(mistake.grade)} · {moment(table)}"
    canvas.text(title, (text.x, box.cy - 9), theme.SMALL, theme.MUTED, width=text.w)
    words = one_line(canvas, move_words(table, game.actions[mistake.at]), text.w)
    canvas.text(words, (text.x, box.cy + 8), theme.BODY, width=text.w)
    color = _BADGES[mistake.grade][1]
    canvas.text(f"−{mistake.points}", (cost.right - 12, box.cy), theme.TITLE, color, RIGHT)


def draw_move(
    canvas: Canvas, box: Box, game: Transcript, review: Review, at: int, player: Player
) -> None:
    """The move that `player` made in position `at`, and the better one if it was a mistake."""
    table, mistake = game.tables[at], review.mistake_at(at)
    edge = theme.PLAYER_COLORS[player.color]
    canvas.plate(box, theme.PAPER, theme.SHEET_RADIUS, edge, 3, theme.SHADE)
    head, body = box.inset(16, 12).cut_top(46, 6)
    _draw_head(canvas, head, player, _place(game, at), mistake)
    foot, body = body.cut_bottom(20, 4)
    before, body = body.cut_top(30, 4)
    seat = table.seat
    canvas.text(
        _("Chance to win before the move"),
        (before.x + 12, before.cy),
        theme.BODY,
        theme.SOFT_INK,
        width=before.w - 230,
    )
    _draw_chance(canvas, before, review.chances[at][seat], theme.SOFT_INK)
    played, better = body.cut_top(body.h * 0.44, 6)
    after = (mistake.after_played if mistake else review.chances[at + 1])[seat]
    words = move_words(table, game.actions[at])
    _draw_option(canvas, played, _("Played"), words, after, theme.WARNING if mistake else theme.INK)
    if mistake:
        words, after = move_words(table, mistake.better), mistake.after_better[seat]
        _draw_option(
            canvas, better, _("Better"), words, after, theme.GOOD, explain_reason(mistake.reason)
        )
        note = _("Judged on what was known at the time, not on the cards that came.")
    else:
        text = _("This is not one of the player’s costliest decisions.")
        canvas.paragraph(text, better.inset(12, 10), theme.PROSE, theme.SOFT_INK)
        note = _("Chances also move when a new plant is drawn.")
    canvas.text(note, (foot.x + 12, foot.cy + 2), theme.SMALL, theme.SOFT_INK, width=foot.w - 24)


def _place(game: Transcript, at: int) -> str:
    number = _("Move {n} of {count}").format(n=at + 1, count=len(game.actions))
    return f"{moment(game.tables[at])} · {number}"


def _draw_head(
    canvas: Canvas, box: Box, player: Player, place: str, mistake: Mistake | None
) -> None:
    medallion(canvas, player.color, (box.x + 22, box.cy), 40)
    verdict, text = box.cut_left(54)[1].cut_right(250, 8)
    canvas.text(player.name, (text.x, box.y + 13), theme.TITLE, theme.INK, width=text.w)
    canvas.text(place, (text.x, box.y + 36), theme.BODY, theme.SOFT_INK, width=text.w)
    if mistake:
        badge(canvas, mistake.grade, (box.right - 20, box.cy), 40)
        end, room = box.right - 50, verdict.w - 50
        canvas.text(
            grade_name(mistake.grade), (end, box.y + 13), theme.TITLE, theme.INK, RIGHT, room
        )
        cost = ngettext(
            "cost {n} percentage point", "cost {n} percentage points", mistake.points
        ).format(n=mistake.points)
        canvas.text(cost, (end, box.y + 36), theme.BODY, theme.SOFT_INK, RIGHT, room)


def _draw_option(
    canvas: Canvas, box: Box, title: str, words: Phrase, chance: float, color: str, why: str = ""
) -> None:
    canvas.plate(box, theme.CARD, theme.CARD_RADIUS, theme.CREASE)
    text = box.inset(12, 4).cut_right(196)[1]
    for style in theme.PROSE, theme.BODY, theme.SMALL:
        lines = canvas.wrap(words, style, text.w)
        height = 18 + len(lines) * canvas.leading(style) + 18 * bool(why)
        if height <= text.h:
            break
    top = box.cy - height / 2
    canvas.text(title, (text.x, top + 9), theme.HEADING, color, width=text.w)
    end = canvas.paragraph(words, text._replace(y=top + 18), style, theme.INK)
    if why:
        canvas.text(why, (text.x, end + 9), theme.BODY, theme.SOFT_INK, width=text.w)
    _draw_chance(canvas, box, chance, color)


def _draw_chance(canvas: Canvas, row: Box, chance: float, color: str) -> None:
    """A bar and a figure at the row's right end."""
    track = Box(row.right - 196, row.cy - 5, 120, 10)
    canvas.plate(track, theme.SHADE, 3, theme.CREASE)
    canvas.plate(track._replace(w=track.w * chance), color, 3)
    canvas.text(percent(chance), (row.right - 12, row.cy), theme.TITLE, color, RIGHT, 58)
